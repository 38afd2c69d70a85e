// The server keeps the clock and says where the claw came down. This only keeps in step with it.

/** @import {Answer, Cabinet, Controls, Scene} from './types.js' */
import {fill, h, svg} from '/common/dom.js';
import {move, popIn} from './art.js';

const height = 620, rail = 30, rest = 110;

/**
 * Colours go by place, and say nothing of what is inside.
 * @param {Cabinet['places'][number]} place @param {number} r @param {number} i
 */
function capsule({x, y, taken}, r, i) {
  return svg('g', {class: taken ? 'capsule taken' : 'capsule', '--hue': i * 67 % 360},
    svg('circle', {cx: x, cy: height - y, r}), svg('path', {d: `M${x - r} ${height - y}a${r} ${r} 0 0 1 ${2 * r} 0z`}));
}

/** @param {Controls} controls @returns {Scene} */
export function claw({look}) {
  const pile = svg('g'), clock = h('b', {class: 'clock', role: 'timer'}), prize = h('b', 'caught');
  const hook = svg('path', {class: 'hook', d: `M0 ${-height}V${rest - 52}m0 0l-44 40 16 44M0 ${rest - 52}l44 40-16 44`});
  const aim = svg('path', {class: 'aim', d: `M0 ${rest}V${height}`});
  const carriage = svg('g', 'carriage', aim, hook,
    svg('rect', {class: 'brass', x: -40, y: rail - 16, width: 80, height: 32, rx: 8}));
  const label = 'A claw moves to and fro above closed capsules';
  const glass = svg('svg', {class: 'cabinet', preserveAspectRatio: 'xMidYMax', role: 'img', 'aria-label': label},
    svg('path', {class: 'rail', d: `M-999 ${rail}H9999`}), pile, carriage);
  /** @type {Cabinet | undefined} */
  let cabinet;
  let ticker = 0;

  /** @param {Cabinet} running */
  const start = ({width, radius, places, sweep, elapsed, allowed}) => {
    glass.setAttribute('viewBox', `0 0 ${width} ${height}`);
    fill(pile, places.map((place, i) => capsule(place, radius, i)));
    // This motion is the game itself, so it stays when others are turned off.
    carriage.animate({translate: ['0 0', `${width}px 0`]},
      {duration: sweep, delay: -elapsed, direction: 'alternate', iterations: Infinity, fill: 'both'});
    const end = performance.now() - elapsed + allowed;
    ticker = setInterval(() => {
      const left = Math.min(Math.max(end - performance.now(), 0), allowed);
      fill(clock, `${(left / 1000).toFixed(1)} s`);
      if (left > 0 && glass.isConnected) return;
      clearInterval(ticker);
      if (glass.isConnected) look();
    }, 50);
  };

  /** @param {NonNullable<Answer['drop']>} drop */
  const grab = async ({x, caught, prize: words}) => {
    const place = caught === null ? undefined : cabinet?.places[caught], depth = height - rest - (place?.y ?? 36);
    await move(carriage, {translate: [`${x}px 0`, `${x}px 0`]}, 0);
    await move(hook, {translate: ['0 0', `0 ${depth}px`]}, 700);
    await Promise.all([
      move(hook, {translate: [`0 ${depth}px`, '0 0']}, 800, 150),
      place && move(pile.children[Number(caught)], {translate: ['0 0', `${x - place.x}px ${-depth}px`]}, 800, 150),
    ]);
    fill(prize, words);
    await popIn([prize]);
  };

  return {
    node: h('div', 'scene machine', glass, clock, prize),
    async show(answer) {
      const heard = performance.now();
      clearInterval(ticker);
      for (const animation of carriage.getAnimations()) animation.pause();
      if (answer.drop) await grab(answer.drop);
      cabinet = answer.cabinet;
      if (cabinet) start({...cabinet, elapsed: cabinet.elapsed + performance.now() - heard});
    },
  };
}
