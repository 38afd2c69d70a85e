// The card's foil is a grid of a hundred cells, so each one that is rubbed off is one percent.

/** @import {Controls, Scene} from './types.js' */
import {fill, h} from '/common/dom.js';
import {move} from './art.js';

const width = 400, height = 220, brush = 22;
const cells = Array.from({length: 100}, (_, i) => ({x: (i % 10 + .5) * width / 10, y: (Math.floor(i / 10) + .5) * height / 10}));

/** @param {CanvasRenderingContext2D} pen */
function paintFoil(pen) {
  const shine = pen.createLinearGradient(0, 0, width, height);
  ['#8d95a8', '#dfe3ec', '#a4abbc', '#cfd4e0', '#8d95a8'].forEach((colour, i) => shine.addColorStop(i / 4, colour));
  pen.fillStyle = shine;
  pen.fillRect(0, 0, width, height);
  Object.assign(pen, {fillStyle: '#4c5468', font: '700 26px sans-serif', textAlign: 'center', textBaseline: 'middle'});
  pen.fillText('Drag to scratch', width / 2, height / 2);
  pen.globalCompositeOperation = 'destination-out';
}

/** @param {Controls} controls @returns {Scene} */
export function card({act}) {
  const foil = h('canvas', {width, height, 'aria-hidden': 'true'}), prize = h('b', 'prize', '? ? ?');
  const pen = /** @type {CanvasRenderingContext2D} */ (foil.getContext('2d'));
  const covered = new Set(cells);
  let counted = 0, isRevealed = false;
  /** @type {{x: number, y: number} | undefined} */
  let last;

  /** @param {number} x @param {number} y @param {number} tall */
  const erase = (x, y, tall) => {
    pen.beginPath();
    pen.ellipse(x, y, brush, tall, 0, 0, 2 * Math.PI);
    pen.fill();
  };
  const report = () => {
    const more = cells.length - covered.size - counted;
    if (more > 0 && !isRevealed && foil.isConnected) act(`scratch ${more}`);
  };
  /** @param {PointerEvent} event */
  const rub = event => {
    const to = {x: event.offsetX * width / foil.clientWidth, y: event.offsetY * height / foil.clientHeight}, from = last ?? to;
    const dabs = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / 4) + 1;
    for (let i = 1; i <= dabs; i++) {
      const x = from.x + (to.x - from.x) * i / dabs, y = from.y + (to.y - from.y) * i / dabs;
      erase(x, y, brush);
      for (const cell of covered) if (Math.hypot(cell.x - x, cell.y - y) <= brush) covered.delete(cell);
    }
    last = to;
    report();
  };

  paintFoil(pen);
  foil.addEventListener('pointerdown', event => {
    foil.setPointerCapture(event.pointerId);
    last = undefined;
    rub(event);
  });
  foil.addEventListener('pointermove', event => foil.hasPointerCapture(event.pointerId) && rub(event));

  return {
    node: h('div', 'scene', h('div', 'ticket', prize, foil)),
    async show(answer) {
      const open = answer.state.event?.scratch;
      if (!open || isRevealed) return;
      ({uncovered: counted, revealed: isRevealed} = open);
      // What a button uncovered, or a drag before a reload.
      for (const cell of [...covered].slice(0, Math.max(0, counted - cells.length + covered.size))) {
        erase(cell.x, cell.y, 15);
        pen.fillRect(cell.x - width / 20, cell.y - height / 20, width / 10, height / 10);
        covered.delete(cell);
      }
      if (!isRevealed) {
        setTimeout(report); // what was rubbed off while this answer was on its way
        return;
      }
      fill(prize, answer.prize);
      await move(foil, {opacity: [1, 0]}, 400);
    },
  };
}
