// The tavern's boxes and the banners.

import {grouped, h, svg} from '/common/dom.js';
import {bar, callButton, chip, named, timer} from './parts.js';
import {boxes} from './types.js';

/** @import {Banner, Box, View} from './types.js' */

/** @param {View} view */
export function tavern(view) {
  return [...boxes.map(box => boxPanel(view, box)), ...view.info.banners.map(banner => bannerPanel(view, banner))];
}

/** @param {View} view @param {Box} box */
function boxPanel(view, box) {
  const {catalog, info} = view, offer = info.state.boxes[box];
  const rowsOf = {ITEM: catalog.items, CURRENCY: catalog.currencies, SOLDIER: catalog.soldiers, HERO: catalog.heroes};
  /** @param {'free' | 'key' | 'denar'} pay @param {number} count @param {string} label */
  const open = (pay, count, label) => {
    const body = {type: boxes.indexOf(box) + 1, free: pay === 'free', count, useDenar: pay === 'denar'};
    return callButton(view, `open ${box} ${pay} ${count}`, 'Build_Tavern', body, label);
  };
  /** @param {'key' | 'denar'} pay @param {string} price @param {number} held */
  const payment = (pay, price, held) => h('div', {class: 'way', role: 'group', 'aria-label': price},
    h('span', {}, price, h('small', 'soft', `you have ${grouped(held)}`)),
    open(pay, 1, '×1'), open(pay, catalog.boxBatch, `×${catalog.boxBatch}`));
  const denar = catalog.currencies.find(row => row.kind === 'denar')?.name ?? 'denar';
  return h('section', {class: `panel offer ${box}`, id: box},
    h('header', {}, chest(), h('div', {},
      h('h2', {}, box === 'gold' ? 'Gold box' : 'Silver box'),
      h('p', 'soft free', `${offer.free} free`, offer.free_in > 0 && [', next in ', timer(offer.free_in)]))),
    h('ul', {class: 'chips preview', 'aria-label': 'It may hold'},
      info.preview[box].map(row => chip(named(rowsOf[row.type], row.typeData)))),
    open('free', 1, 'Open one free'),
    payment('key', `${offer.keys} ${named(catalog.items, offer.key).name}`, info.state.items[offer.key] ?? 0),
    payment('denar', `${grouped(offer.denar)} ${denar}`, info.state.denar));
}

function chest() {
  return svg('svg', {class: 'emblem', viewBox: '0 0 64 56', 'aria-hidden': true},
    svg('path', {class: 'body', d: 'M4 52V22C4 11 11 5 20 5h24c9 0 16 6 16 17v30z'}),
    svg('path', {d: 'M4 26h56M16 6v46M48 6v46'}),
    svg('rect', {class: 'solid', x: 26, y: 20, width: 12, height: 15, rx: 3}));
}

/** @param {View} view @param {Banner} banner */
function bannerPanel(view, {bannerId, opensIn, endsIn, misses, chance}) {
  const row = view.catalog.banners.find(other => other.ID === bannerId);
  if (!row) return undefined;
  /** @param {number} count */
  const pull = count => callButton(view, `pull ${bannerId} ${count}`, 'Hero_PullBanner', {bannerId, count}, `×${count}`);
  const when = opensIn ? ['Opens in ', timer(opensIn)] : endsIn ? ['Ends in ', timer(endsIn)] : 'Ended';
  const price = `${row.ticketNum} ${named(view.catalog.items, row.ticket).name}`;
  return h('section', {class: `panel offer banner ${row.rare} ${opensIn || !endsIn ? 'closed' : ''}`, id: `banner-${bannerId}`},
    h('header', {}, flag(), h('div', {}, h('h2', {}, row.name), h('p', 'soft', when))),
    h('div', 'pity',
      h('p', {}, h('strong', {}, `${grouped(chance * 100)}%`), ` ${row.rare} on the next pull`),
      bar(misses, row.hard, 'Pulls since the last hit'),
      h('p', 'soft misses', `${misses} since the last ${row.rare}; pull ${row.hard} is sure.`),
      h('p', 'soft', `${row.batch} at once hold ${row.floorRare} or better.`)),
    h('div', {class: 'way', role: 'group', 'aria-label': price},
      h('span', {}, price, h('small', 'soft', `you have ${grouped(view.info.state.items[row.ticket] ?? 0)}`)),
      pull(1), pull(row.batch)));
}

function flag() {
  return svg('svg', {class: 'emblem', viewBox: '0 0 64 56', 'aria-hidden': true},
    svg('path', {class: 'body', d: 'M14 4h36v48L32 42 14 52z'}),
    svg('path', {d: 'M7 4h50'}),
    svg('path', {class: 'solid', d: 'm32 13 8 10-8 10-8-10z'}));
}
