// The Chest and the Forge.

/** @import {Scene} from './types.js' */
import {fill, h, svg} from '/common/dom.js';
import {move, pieceOf, popIn} from './art.js';

/** @returns {Scene} */
export function chest() {
  const lid = svg('g', 'lid',
    svg('path', {class: 'wood', d: 'M20 70V56q0-30 34-30h92q34 0 34 30v14z'}),
    svg('path', {class: 'brass', d: 'M48 26h14v44H48zM138 26h14v44h-14z'}));
  const box = svg('svg', {class: 'prop', viewBox: '0 0 200 150', 'aria-hidden': 'true'},
    svg('path', {class: 'wood', d: 'M20 73h160v64q0 8-8 8H28q-8 0-8-8z'}),
    svg('path', {class: 'brass', d: 'M48 73h14v72H48zM138 73h14v72h-14zM88 73h24v22l-12 8-12-8z'}), lid);
  const pieces = h('div', 'pieces');
  return {
    node: h('div', 'scene', pieces, box),
    async show(answer) {
      const stored = answer.state.event?.chest?.pieces;
      fill(pieces, (stored ?? answer.state.drops).map(piece => pieceOf(answer, piece)));
      if (!stored) return;
      await Promise.all([move(lid, {rotate: ['0deg', '-24deg']}, 400), popIn([...pieces.children], 900 / stored.length)]);
    },
  };
}

const swing = {rotate: ['20deg', '65deg', '-12deg', '20deg'], offset: [0, .65, .8, 1]};
const crumble = {opacity: [1, .3], rotate: ['0deg', '14deg'], filter: ['none', 'grayscale(1)']};

/** @returns {Scene} */
export function forge() {
  const hammer = svg('svg', {class: 'hammer', viewBox: '0 0 150 70', 'aria-hidden': 'true'},
    svg('rect', {class: 'wood', x: 30, y: 29, width: 120, height: 12, rx: 5}),
    svg('rect', {class: 'steel', width: 40, height: 70, rx: 6}));
  const anvil = svg('svg', {class: 'prop', viewBox: '0 0 200 100', 'aria-hidden': 'true'},
    svg('path', {class: 'steel', d: 'M0 0h190v22q-44 4-54 24v16l28 24v12H46V86l28-24V46Q20 40 0 0z'}));
  const held = h('div', 'pieces');
  return {
    node: h('div', 'scene forge', hammer, held, anvil),
    async show(answer) {
      const open = answer.state.event?.forge, told = answer.events.map(event => event.type);
      if (open) fill(held, pieceOf(answer, open.piece));
      if (open?.strike) await move(hammer, swing, 900);
      else if (told.includes('piece_destroyed')) await move(held, crumble, 450);
      else if (open) await popIn([...held.children]);
    },
  };
}
