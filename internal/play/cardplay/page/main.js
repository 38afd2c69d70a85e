/** @import {Answer, Choice, Step} from './types.js' */
import {post} from '/common/call.js';
import {attempt, button, byId, fill, h, redraw} from '/common/dom.js';
import {Game, isStill} from '/common/game.js';
import {watchTables} from '/common/tables.js';
import {table} from './table.js';

const stepMilliseconds = 750;

/** @type {Game<Answer>} */
const game = new Game('cards');
const menu = h('div', 'row menu'), tableArea = h('div', {id: 'table'});
const log = h('ol', {id: 'log', role: 'log', tabindex: 0, 'aria-label': 'What has happened'});

/** Begins again what is on the table: a game in the same seat, or a tutorial. @type {() => Promise<void>} */
let restart = () => newGame(1);
/** Counts what has been put on the table, so that a playback knows when it has been replaced. */
let shown = 0;
let isCalling = false;
const playingOn = watchTables('cards', {restart: () => restart()});

/** Makes a call, unless one is on its way. @param {() => Promise<Answer>} call @param {(answer: Answer) => unknown} show */
async function ask(call, show) {
  if (isCalling) return;
  isCalling = true;
  const answer = await call().finally(() => {
    isCalling = false;
  });
  shown++;
  playingOn(answer.tables);
  drawMenu(answer);
  await show(answer);
}

/** @param {Answer} answer */
function drawMenu({steps, tutorials}) {
  redraw(menu, h('h1', {}, 'Cards'),
    steps[0].state.players.map(({name}, i) => button({id: `seat-${i + 1}`}, () => newGame(i + 1), `Play as ${name}`)),
    tutorials.map(({name, title}) => button({id: name}, () => showTutorial(name), `Tutorial: ${title}`)));
}

/** @param {Answer} answer */
function begin(answer) {
  restart = () => newGame(answer.seat);
  fill(log);
  return playBack(answer);
}

/** @param {number} seat */
function newGame(seat) {
  return ask(() => game.start({seat}), begin);
}

/** @param {Step} step @param {boolean} withDecision */
function entry({decision, story}, withDecision) {
  return h('li', {}, withDecision && h('b', {}, decision), story.map(line => h('p', {}, line)));
}

/** Shows each step that has something to tell, and then offers the player's choices. @param {Answer} answer */
async function playBack(answer) {
  const mine = shown, last = answer.steps[answer.steps.length - 1];
  let isHurried = isStill(), wake = () => {};
  const hurry = () => {
    isHurried = true;
    wake();
  };
  for (const step of answer.steps.filter(each => each.story.length > 0)) {
    log.append(entry(step, false));
    log.scrollTop = log.scrollHeight;
    if (isHurried || step === last) continue;
    redraw(tableArea, table(answer, step, button({id: 'hurry', 'data-default': true}, hurry, 'Skip ahead')));
    await new Promise(resolve => {
      wake = () => resolve(undefined);
      setTimeout(wake, stepMilliseconds);
    });
    if (shown !== mine) return;
  }
  offer(answer, last);
}

/** @param {Answer} answer @param {Step} step @param {Choice[]} choices */
function offer(answer, step, choices = answer.legal.filter(choice => !choice.card)) {
  const act = (/** @type {Choice} */ choice) => ask(() => game.act(choice.action), playBack);
  const choose = (/** @type {string} */ card) => {
    const casts = answer.legal.filter(choice => choice.card === card);
    if (!casts[0].target) return act(casts[0]);
    offer(answer, step, casts);
    return byId('controls').querySelector('button')?.focus();
  };
  redraw(tableArea, table(answer, step, [
    choices.map((choice, i) => button({id: choice.action.replaceAll(' ', '-'), class: 'primary', 'data-default': i === 0},
      () => act(choice), choice.label, !choice.label.includes(choice.hint) && h('small', {}, choice.hint))),
    choices[0]?.target && button({id: 'cancel'}, () => offer(answer, step), 'Cancel'),
    answer.legal.some(choice => choice.card) && !choices[0].target && h('span', 'soft', 'or choose a lit card to cast it'),
    step.state.winner ? button({id: 'again', class: 'primary', 'data-default': true}, restart, 'Play again') : null,
  ], choose));
}

/** @param {string} name */
function showTutorial(name) {
  return ask(() => post('/cards/tutorial', {name}), answer => {
    restart = () => showTutorial(name);
    showStep(answer, 0);
    byId('next').focus({preventScroll: true});
  });
}

/** Shows a tutorial after so many decisions. @param {Answer} answer @param {number} at */
function showStep(answer, at) {
  const {steps} = answer, end = steps.length - 1;
  const nextCast = steps.findIndex((step, i) => i > at && step.events.some(event => event.type === 'cast'));
  /** @param {string} id @param {string} label @param {number} to */
  const turn = (id, label, to) => button(
    {id, class: id === 'next' ? 'primary' : '', disabled: to < 0 || to > end, 'data-default': id === 'back'},
    () => showStep(answer, to), label);
  redraw(tableArea, table(answer, steps[at], [
    turn('back', 'Back', at - 1), turn('next', 'Next', at + 1), turn('next-cast', 'To the next cast', nextCast),
    h('span', {id: 'progress', class: 'soft'}, `Decision ${at} of ${end}`),
  ]));
  // Going on only adds to the log, so that a screen reader tells what is new.
  while (log.children.length > at) log.lastElementChild?.remove();
  log.append(...steps.slice(log.children.length + 1, at + 1).map(step => entry(step, true)));
  if (at === end) log.append(h('li', 'report', answer.report));
  log.scrollTop = log.scrollHeight;
}

fill(byId('main'), menu, h('div', 'columns', tableArea, h('aside', 'panel', h('h2', {}, 'Log'), log)));
void attempt(() => ask(() => game.resume({seat: 1}), begin));
