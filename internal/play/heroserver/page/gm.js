// What a designer may do on a server started with --gm.

import {button, h} from '/common/dom.js';

/** @import {Named, View} from './types.js' */

/** @param {string} id @param {string} label @param {Named[]} rows */
function choice(id, label, rows) {
  return h('select', {id, 'aria-label': label}, rows.map(row => h('option', {value: row.ID}, row.name)));
}

/** @param {string} id @param {string} label @param {number} [value] */
function amount(id, label, value) {
  return h('input', {id, type: 'number', min: 1, value, 'aria-label': label, placeholder: label});
}

/** @param {View} view */
export function gm({catalog, send}) {
  const item = choice('gm-item', 'Item', catalog.items), hero = choice('gm-hero', 'Hero', catalog.heroes);
  const count = amount('gm-count', 'Count', 10), level = amount('gm-level', 'Level', 2), group = amount('gm-package', 'Package');
  /** @param {string} label @param {string} name @param {() => object} body @param {string} id */
  const action = (label, name, body, id = name) => button({id}, () => send(name, body()), label);
  /** @param {string} label @param {number} seconds */
  const skip = (label, seconds) => action(label, 'GM_SkipTime', () => ({seconds}), `skip-${seconds}`);
  const ofHero = () => ({heroId: Number(hero.value)});
  const ofItem = () => ({itemId: Number(item.value), itemNum: Number(count.value)});
  return h('details', {class: 'panel', open: true}, h('summary', {}, 'Designer\'s tools'), h('div', 'tools',
    h('div', 'row', skip('Skip 5 minutes', 300), skip('an hour', 3600), skip('a day', 86400)),
    h('div', 'row', action('Give 10,000 denar', 'GM_AddDenar', () => ({denar: 10000}))),
    h('div', 'row', count, item, action('Give', 'GM_AddItem', ofItem)),
    h('div', 'row', hero, action('Give', 'GM_AddHero', ofHero), action('Raise skills', 'GM_RaiseSkills', ofHero),
      action('Give all', 'GM_AddAllHeroes', () => ({}))),
    h('div', 'row', level, action('Set the tavern', 'GM_SetTavern', () => ({level: Number(level.value)}))),
    h('div', 'row', group, action('Open', 'GM_Reward', () => ({groupId: Number(group.value)})))));
}
