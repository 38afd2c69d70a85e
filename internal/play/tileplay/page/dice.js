// Dice Battle and the Dicereel. Both roll to the result that the server has stored.

/** @import {Scene} from './types.js' */
import {fill, h} from '/common/dom.js';
import {die, move, popIn} from './art.js';

/** @param {string} owner */
function hand(owner) {
  const dice = h('div', 'dice'), total = h('b', 'total');
  return {
    node: h('div', 'hand', h('span', 'soft', owner), dice, total),
    total,
    /** Rolls the dice that are new, and then shows their sum. @param {number[]} faces @param {number | undefined} sum */
    async show(faces, sum, isNewHand = false) {
      const kept = isNewHand ? 0 : dice.children.length;
      fill(dice, faces.map(die));
      await popIn([...dice.children].slice(kept), Math.min(260, 1600 / faces.length));
      fill(total, sum);
    },
  };
}

/** @returns {Scene} */
export function battle() {
  const dealer = hand('Dealer'), player = hand('You');
  return {
    node: h('div', 'scene felt', dealer.node, player.node),
    async show({state, events, dealer_total: dealerTotal}) {
      const open = state.event?.dice_battle;
      if (!open) {
        // A die that passes the limit ends the event, so only its own event has the sum.
        const added = events.find(event => event.type === 'die_added');
        if (added) fill(player.total, added.number);
        return;
      }
      const faces = open.rolled ? [...open.dice, open.rolled] : open.dice;
      await Promise.all([
        dealer.show(open.dealer ?? [], dealerTotal),
        player.show(faces, open.rolled ? undefined : state.event?.total, events.some(event => event.type === 'hand_dealt')),
      ]);
    },
  };
}

/** @returns {Scene} */
export function reels() {
  const strips = [0, 1, 2].map(() => h('div', 'strip', h('b', 'blank', '?')));
  return {
    node: h('div', 'scene', h('div', 'reels', strips.map(strip => h('div', 'reel', strip)))),
    async show({state, reel_faces: sides}) {
      await Promise.all((state.event?.dicereel?.faces ?? []).map(async (face, i) => {
        const passing = Array.from({length: 10 + 5 * i}, (_, n) => die((face + n) % sides + 1));
        fill(strips[i], die(face), passing);
        await move(strips[i], {translate: [`0 ${-100 * passing.length}%`, '0 0']}, 800 + 350 * i);
        fill(strips[i], die(face));
      }));
    },
  };
}
