// Small pieces that several parts of the page show.

import {button, grouped, h} from '/common/dom.js';

/** @import {Child} from '/common/dom.js' */
/** @import {Named, View} from './types.js' */

/**
 * A row may be missing for a moment, while new tables arrive.
 * @param {Named[]} rows @param {number | string} id @returns {Named}
 */
export function named(rows, id) {
  return rows.find(row => row.ID === Number(id)) ?? {ID: Number(id), name: `#${id}`};
}

/** @param {Named} row @param {number} [count] */
export function chip(row, count) {
  return h('li', `chip ${row.rare ?? ''}`, row.name, count !== undefined && h('strong', {}, ` ×${grouped(count)}`));
}

/** A hero's initials, in the colour of the rarity. @param {Named} row */
export function portrait(row) {
  const initials = row.name.split(/\s+/).slice(0, 2).map(word => Array.from(word)[0]).join('');
  return h('span', {class: `portrait ${row.rare ?? ''}`, 'aria-hidden': true}, initials);
}

/** @param {number} value @param {number} max @param {string} label */
export function bar(value, max, label) {
  return h('progress', {value, max, 'aria-label': label});
}

/**
 * A button for a call. One that the server would refuse is dimmed, and pressing it shows why.
 * @param {View} view @param {string} action as in the server's list of legal ones
 * @param {string} name @param {object} body @param {...Child} label
 */
export function callButton(view, action, name, body, ...label) {
  const attributes = {id: action.replaceAll(' ', '-'), class: view.info.legal.includes(action) ? 'primary' : 'dim'};
  return button(attributes, () => view.send(name, body), ...label);
}

/** A time that counts down. @param {number} seconds */
export function timer(seconds) {
  return h('time', {'data-ends': performance.now() + seconds * 1000}, clock(seconds));
}

/** Moves every timer on, and says whether one has just ended. */
export function tick() {
  let hasEnded = false;
  for (const element of document.querySelectorAll('time[data-ends]')) {
    const seconds = Math.max(0, Math.ceil((Number(element.getAttribute('data-ends')) - performance.now()) / 1000));
    element.textContent = clock(seconds);
    if (seconds > 0) continue;
    element.removeAttribute('data-ends');
    hasEnded = true;
  }
  return hasEnded;
}

/** @param {number} seconds */
function clock(seconds) {
  const days = Math.floor(seconds / 86400), time = new Date(seconds * 1000).toISOString().slice(11, 19);
  if (days > 9) return `${grouped(days)} days`;
  return days ? `${days}d ${time}` : time;
}
