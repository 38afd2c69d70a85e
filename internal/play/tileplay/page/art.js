/** @import {Answer, Kind, Piece} from './types.js' */
import {h, svg} from '/common/dom.js';
import {isStill} from '/common/game.js';

const outlines = {
  chest: 'M3 11h18v9H3zM3 11V9a5 5 0 0 1 5-5h8a5 5 0 0 1 5 5v2M10 11v4h4v-4',
  forge: 'M2 7h20c0 3-3 4-6 5v3l3 4H7l3-4v-3C6 12 3 10 2 7z',
  dice_battle: 'M3 9h12v12H3zM9 9V3h12v12h-6M7 13v.1M11 17v.1M17 7v.1',
  scratch: 'M2 5h20v14H2zM6 14l4-5-1 6 5-6-1 6 5-5',
  claw: 'M3 3h18M12 3v7M12 10l-6 5 3 6M12 10l6 5-3 6',
  dicereel: 'M2 6h20v12H2zM8.7 6v12M15.3 6v12M5.3 12v.1M12 12v.1M18.7 12v.1',
  gem: 'M7 4h10l5 6-10 11L2 10zM2 10h20M9 10l3 11 3-11',
};

/** @param {Kind | 'gem'} name */
export function icon(name) {
  return svg('svg', {class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': 'true'}, svg('path', {d: outlines[name]}));
}

const rarityColours = ['#b9c1d3', '#5fb0ff', '#c08bff', '#ffb340', '#ff6f9c', '#5fe3c8'];

/** @param {Answer} answer @param {string} rarity */
export function colourOf(answer, rarity) {
  return rarityColours[answer.rarities.indexOf(rarity) % rarityColours.length];
}

/** @param {Answer} answer @param {Piece} piece */
export function pieceOf(answer, piece) {
  return h('div', {class: 'piece', '--tone': colourOf(answer, piece.rarity)}, icon('gem'), h('b', {}, piece.rarity), piece.slot);
}

/** The places of each face's pips, on a grid of nine. */
const pips = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} face */
export function die(face) {
  const marks = pips[face]?.map(at => svg('circle', {cx: 6.5 + at % 3 * 5.5, cy: 6.5 + Math.floor(at / 3) * 5.5, r: 2}));
  return svg('svg', {class: 'die', viewBox: '0 0 24 24', role: 'img', 'aria-label': face},
    svg('rect', {width: 24, height: 24, rx: 5}), marks ?? svg('text', {x: 12, y: 16.5}, face));
}

/**
 * Plays an animation, which holds its last frame.
 * @param {Element} element @param {PropertyIndexedKeyframes} frames @param {number} duration @param {number} delay
 */
export async function move(element, frames, duration, delay = 0) {
  const pace = isStill() ? 0 : 1;
  await element.animate(frames, {duration: duration * pace, delay: delay * pace, easing: 'ease-in-out', fill: 'both'}).finished;
}

/** Brings elements in, one after another. @param {Element[]} elements @param {number} gap */
export async function popIn(elements, gap = 140) {
  const frames = {opacity: [0, 1, 1], scale: ['.3', '1.12', '1'], rotate: ['-70deg', '6deg', '0deg']};
  await Promise.all(elements.map((element, i) => move(element, frames, 380, i * gap)));
}
