// The player: who they are, what they hold, and what they have just won.

import {button, grouped, h} from '/common/dom.js';
import {chip, named, portrait, timer} from './parts.js';

/** @import {Answer, Catalog, View} from './types.js' */

/** @param {Catalog} catalog @param {(civilization: number) => unknown} create */
export function welcome(catalog, create) {
  return [
    h('h1', {}, 'Choose a civilization'),
    h('p', 'soft', 'Its hero joins you at once. The others come from the tavern.'),
    h('div', 'civilizations', catalog.civilizations.map(row => {
      const hero = named(catalog.heroes, row.initialHero);
      return button({id: `create-${row.ID}`, class: `panel ${hero.rare}`}, () => create(row.ID),
        portrait(hero), h('strong', {}, row.name), h('span', 'soft', hero.name));
    })),
  ];
}

/** @param {View} view @param {() => unknown} leave */
export function heading({catalog, info, send}, leave) {
  const {state, nextGuideStep: step} = info;
  return [
    h('div', {},
      h('h1', {}, named(catalog.civilizations, state.civilization).name),
      h('p', 'soft', `Day ${grouped(state.open_days)}, next in `, timer(info.nextDayIn),
        `. Tavern level ${state.tavern.level}.`)),
    h('dl', 'wallet',
      h('div', {id: 'power'}, h('dt', 'soft', 'Power'), h('dd', {}, grouped(state.power))),
      catalog.currencies.map(row => h('div', {id: `has-${row.kind}`},
        h('dt', 'soft', row.name), h('dd', {}, grouped(state[row.kind]))))),
    h('div', 'row',
      step > 0 && button({id: 'guide'}, () => send('Role_FinishGuide', {step}),
        `Finish guide step ${step} of ${catalog.guideSteps}`),
      button({id: 'leave'}, leave, 'New player')),
  ];
}

/** @param {View} view */
export function bag({catalog, info: {state}}) {
  const chips = [
    ...Object.entries(state.items).map(([id, count]) => chip(named(catalog.items, id), count)),
    ...Object.entries(state.soldiers).map(([id, count]) => chip(named(catalog.soldiers, id), count)),
  ];
  return [h('h2', {}, 'Bag'), chips.length ? h('ul', 'chips', chips) : h('p', 'soft', 'It is empty.')];
}

/** What a call won: a banner's pulls one by one, or else the merged reward. @param {Catalog} catalog @param {Answer} answer */
export function haul(catalog, {rewardInfo: reward, draws}) {
  if (!reward) return undefined;
  const pulls = draws?.map(({heroId, itemId = 0, num}) =>
    chip(heroId ? named(catalog.heroes, heroId) : named(catalog.items, itemId), num));
  const chips = pulls ?? [
    ...reward.heros.map(won => chip(named(catalog.heroes, won.heroId), won.num)),
    ...reward.items.map(won => chip(named(catalog.items, won.itemId), won.num)),
    ...reward.soldiers.map(won => chip(named(catalog.soldiers, won.soldierId), won.num)),
    ...catalog.currencies.filter(row => reward[row.kind] > 0).map(row => chip(row, reward[row.kind])),
  ];
  chips.forEach((element, i) => element.style.setProperty('--order', String(Math.min(i, 12))));
  return [h('h2', {}, 'You won'), h('ul', 'chips', chips)];
}
