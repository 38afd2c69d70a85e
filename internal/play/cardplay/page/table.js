// Draws one step of a game.

/** @import {Answer, Face, Step} from './types.js' */
/** @import {Child} from '/common/dom.js' */
import {button, grouped, h} from '/common/dom.js';

const hues = [170, 45, 275, 340, 210, 100, 15];

/** @param {Answer} answer @param {string} id */
function faceOf(answer, id) {
  return /** @type {Face} */ (answer.faces.find(face => face.id === id));
}

/** @param {Face} face */
function hueOf(face) {
  return hues[face.suit % hues.length];
}

/** @param {Face} face @param {Child} note */
function cardContent(face, note) {
  return [h('span', 'top', h('b', {}, face.name), h('span', {class: 'cost', title: 'Cost'}, face.cost)),
    h('small', 'type', face.type), h('small', 'text', face.text), note && h('small', 'note', note)];
}

/** Each card of a pile once, with its number of copies. @param {string[]} pile @returns {[string, number][]} */
function copies(pile) {
  return [...new Set(pile)].map(id => [id, pile.filter(other => other === id).length]);
}

/** @param {Face} face @param {Child} note */
function chip(face, note) {
  return h('span', {class: 'chip', title: face.text, '--hue': hueOf(face)}, face.name, note);
}

/** @param {Answer} answer @param {Step} step @param {number} seat */
function side(answer, {state, events}, seat) {
  const player = state.players[seat - 1];
  /** @param {'trend' | 'composure' | 'fandom'} resource @param {number} full */
  const gauge = (resource, full = 0) => {
    const changes = events.filter(event => event.player === seat && event.resource === resource);
    const change = changes.reduce((sum, event) => sum + (event.amount ?? 0), 0);
    return h('div', `gauge ${resource}`, h('dt', 'soft', resource),
      h('dd', {}, h('b', {}, grouped(player[resource])), full > 0 && h('small', 'soft', ` / ${grouped(full)}`),
        change !== 0 && h('span', change > 0 ? 'tag good' : 'tag error', change > 0 ? `+${change}` : change)),
      full > 0 && h('dd', {class: 'bar', '--share': Math.min(player[resource] / full, 1)}));
  };
  /** @param {string} name @param {Child[]} chips */
  const pile = (name, chips) => chips.length > 0 && h('span', 'row', h('small', 'soft', name), ...chips);
  const hasPriority = !state.winner && state.priority === seat;
  const classes = ['panel side', seat === answer.seat ? 'mine' : 'theirs', hasPriority ? 'priority' : ''];
  return h('section', classes.join(' '),
    h('div', 'who', h('h2', {}, player.name, seat === answer.seat && h('small', 'soft', ' you')),
      h('small', 'soft', `Deck ${player.deck_size} · Casts this turn ${player.casts.length}`),
      player.hidden ? h('span', {class: 'backs', role: 'img', 'aria-label': `Hidden cards: ${player.hidden}`},
        Array.from({length: Math.min(player.hidden, 12)}, () => h('i')), h('small', 'soft', player.hidden)) : null),
    h('dl', {}, gauge('trend', answer.winning_trend), gauge('composure', answer.starting_composure), gauge('fandom')),
    h('div', 'piles',
      pile('In play', player.in_play.map((id, slot) =>
        chip(faceOf(answer, id), player.used.some(use => use.slot === slot) && ' (used)'))),
      pile('Discard', copies(player.discard).map(([id, count]) => chip(faceOf(answer, id), count > 1 && ` ×${count}`)))));
}

/** @param {Answer} answer @param {Step} step */
function stack(answer, {state, headline, story}) {
  const nameOf = (/** @type {number} */ seat) => state.players[seat - 1].name;
  const spells = state.stack.toReversed().map(({card, player, target}, i) => {
    const face = faceOf(answer, card);
    return h('li', {class: 'card', '--hue': hueOf(face)},
      cardContent(face, [i === 0 && 'Top · ', nameOf(player), target && ` → ${faceOf(answer, target).name}`]));
  });
  return h('section', 'middle',
    h('p', {id: 'headline', class: state.winner ? 'over' : ''}, headline),
    spells.length > 0
      ? h('ol', {id: 'stack', 'aria-label': 'The stack, from the top'}, spells)
      : h('p', 'soft empty', 'The stack is empty.'),
    state.pending.map(({player, amount}) => h('span', 'tag error pending', `${amount} damage to ${nameOf(player)} is pending`)),
    h('p', {class: 'told', 'aria-hidden': 'true'}, story.join(' ')));
}

/**
 * @param {Answer} answer @param {Step} step @param {Child} controls
 * @param {(card: string) => unknown} [choose] is called with a card that can be cast; without it, the hand is only shown
 */
export function table(answer, step, controls, choose) {
  const hand = copies(step.state.players[answer.seat - 1].hand).map(([id, count]) => {
    const face = faceOf(answer, id), isCastable = choose && answer.legal.some(choice => choice.card === id);
    return button({id: `card-${id}`, class: 'card', '--hue': hueOf(face), disabled: !isCastable},
      () => choose?.(id), cardContent(face, count > 1 && `×${count}`));
  });
  return [
    side(answer, step, 3 - answer.seat), stack(answer, step), side(answer, step, answer.seat),
    h('div', {id: 'hand', role: 'group', 'aria-label': 'Your hand'}, hand), h('div', {id: 'controls'}, controls),
  ];
}
