// The hall of heroes: summoning and exchange.

import {grouped, h} from '/common/dom.js';
import {bar, callButton, named, portrait} from './parts.js';

/** @import {HeroRow, Listing, View} from './types.js' */

/** @param {View} view */
export function hall(view) {
  const list = view.info.state.list, owned = list.filter(line => line.status === 'owned').length;
  return [
    h('h2', {}, 'Hall ', h('span', 'soft', `${owned} of ${list.length}`)),
    h('ul', 'cards', list.map(line => {
      const row = view.catalog.heroes.find(other => other.ID === line.hero);
      return row && card(view, line, row);
    })),
  ];
}

/** @param {View} view @param {Listing} line @param {HeroRow} row */
function card(view, line, row) {
  const isOwned = line.status === 'owned' && row.ID in view.info.state.heroes;
  return h('li', {class: `card ${row.rare} ${line.status}`, id: `hero-${row.ID}`, tabindex: -1},
    h('header', {}, portrait(row), h('div', {},
      h('h3', {}, row.name),
      h('p', 'soft', `${row.rare}, power ${grouped(row.score)}`))),
    isOwned ? stars(view, line, row) : fragments(view, line, row),
    h('div', 'row', !isOwned && summon(view, line, row), exchange(view, row)));
}

/** @param {View} view @param {Listing} line @param {HeroRow} row */
function stars({catalog, info: {state}}, line, row) {
  const {star, skills} = state.heroes[row.ID];
  const title = Object.entries(skills).map(([id, level]) => `${named(catalog.skills, id).name} ${level}`).join(', ');
  return h('p', {title},
    h('span', {class: 'stars', role: 'img', 'aria-label': `Star ${star} of ${row.star}`}, '★'.repeat(Math.min(star, 10))),
    h('span', 'soft', state.garrison === row.ID ? ' in the garrison' : ' owned',
      line.fragments > 0 && `, ${grouped(line.fragments)} spare`));
}

/** @param {View} view @param {Listing} line @param {HeroRow} row */
function fragments({catalog}, line, row) {
  const {name} = named(catalog.items, row.getItem);
  return h('div', {class: 'fragments', title: name},
    bar(line.fragments, line.needed, name), `${grouped(line.fragments)}/${grouped(line.needed)}`);
}

/** @param {View} view @param {Listing} line @param {HeroRow} row */
function summon(view, line, row) {
  const label = line.days_left ? `In ${line.days_left} d` : 'Summon';
  const element = callButton(view, `summon ${row.ID}`, 'Hero_SummonHero', {heroId: row.ID}, label);
  element.setAttribute('aria-label', `Summon ${row.name}`);
  return element;
}

/** The server suggests how many statues to exchange, if any can be. @param {View} view @param {HeroRow} row */
function exchange(view, row) {
  const action = view.info.legal.find(text => text.startsWith(`exchange ${row.ID} `));
  if (!action || row.exchange === null) return undefined;
  const itemNum = Number(action.split(' ')[2]), statue = named(view.catalog.items, row.exchange).name;
  const element = callButton(view, action, 'Hero_ExchangeHeroItem', {heroId: row.ID, itemNum}, `Exchange ${grouped(itemNum)}`);
  element.id = `exchange-${row.ID}`;
  element.className = '';
  element.title = `Turn ${grouped(itemNum)} × ${statue} into fragments of ${row.name}`;
  return element;
}
