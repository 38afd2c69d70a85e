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
  const {catalog, info} = view, heroId = row.ID, hero = line.status === 'owned' && info.state.heroes[heroId];
  const fragment = named(catalog.items, row.getItem).name;
  const summon = !hero && callButton(view, `summon ${heroId}`, 'Hero_SummonHero', {heroId}, line.days_left ? `In ${line.days_left} d` : 'Summon');
  if (summon) summon.setAttribute('aria-label', `Summon ${row.name}`);
  return h('li', {class: `card ${row.rare} ${line.status}`, id: `hero-${heroId}`, tabindex: -1},
    h('header', {}, portrait(row), h('div', {},
      h('h3', {}, row.name),
      h('p', 'soft', `${row.rare}, power ${grouped(row.score)}`))),
    hero
      ? h('p', {title: Object.entries(hero.skills).map(([id, level]) => `${named(catalog.skills, id).name} ${level}`).join(', ')},
        h('span', {class: 'stars', role: 'img', 'aria-label': `Star ${hero.star} of ${row.star}`}, '★'.repeat(Math.min(hero.star, 10))),
        h('span', 'soft', info.state.garrison === heroId ? ' in the garrison' : ' owned', line.fragments > 0 && `, ${grouped(line.fragments)} spare`))
      : h('div', {class: 'fragments', title: fragment}, bar(line.fragments, line.needed, fragment), `${grouped(line.fragments)}/${grouped(line.needed)}`),
    h('div', 'row', summon, exchange(view, row)));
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
