/** @import {Answer, Controls, Kind, Odds, Scene, Tile} from './types.js' */
import {attempt, button, byId, fill, grouped, h} from '/common/dom.js';
import {Game} from '/common/game.js';
import {watchTables} from '/common/tables.js';
import {colourOf, icon} from './art.js';
import {claw} from './claw.js';
import {battle, reels} from './dice.js';
import {chest, forge} from './gear.js';
import {card} from './scratch.js';

/** @type {Record<Kind, (controls: Controls) => Scene>} */
const scenes = {chest, forge, dice_battle: battle, scratch: card, claw, dicereel: reels};

/** @type {Game<Answer>} */
const game = new Game('tiles');
const parts = {
  run: h('div', 'row run'), board: h('div', 'board'), title: h('div', 'title'), scene: h('div', {id: 'scene'}),
  story: h('p', {id: 'story', role: 'status'}), actions: h('div', {id: 'actions'}),
  odds: h('aside', 'panel odds'), purse: h('section', 'panel purse'),
};

/** @type {Answer | undefined} */
let latest;
/** The last landing stays in view after its event has ended. @type {{tile: Tile, scene: Scene} | undefined} */
let landing;
let isBusy = false;

/** Makes a call and shows its answer, unless the last is still being shown. @param {() => Promise<Answer>} call */
async function play(call) {
  if (isBusy) return;
  isBusy = true;
  byId('main').ariaBusy = 'true';
  await attempt(async () => {
    let answer = await call();
    const story = [...answer.story];
    await animate(answer);
    if (answer.legal[0].action === 'done') {
      answer = await game.act('done');
      story.push(...answer.story);
      await animate(answer);
    }
    draw(answer, story);
  });
  isBusy = false;
  byId('main').ariaBusy = 'false';
}

/** @type {Controls} */
const controls = {act: action => void play(() => game.act(action)), look: () => void play(() => game.look())};

/** A new run starts where this one stands, so that its tiles stay unlocked. */
function restart() {
  return play(() => {
    landing = undefined;
    return game.start({stage: latest?.state.stage ?? 0, loop: latest?.state.loop ?? 0});
  });
}

const playingOn = watchTables('tiles', {restart});

/** @param {Answer} answer */
async function animate(answer) {
  const {event, drops} = answer.state;
  const tile = answer.board.find(each => event ? each.id === event.tile : drops.length > 0 && each.event === 'chest');
  if (tile && (!landing || answer.events.some(each => each.type === 'landed'))) {
    landing = {tile, scene: scenes[tile.event](controls)};
    fill(parts.scene, landing.scene.node);
    fill(parts.title, h('h2', {}, tile.name));
  }
  await landing?.scene.show(answer);
}

/** @param {Answer} answer @param {string[]} story */
function draw(answer, story) {
  latest = answer;
  playingOn(answer.tables);
  const focused = document.activeElement?.id;
  const {state, board, legal} = answer, tile = landing?.tile ?? board.at(0);
  /** @param {string} action @param {string} look @param {...import('/common/dom.js').Child} children */
  const offer = (action, look, ...children) => button(
    {id: action.replace(' ', '-'), class: look, disabled: !legal.some(choice => choice.action === action)},
    () => controls.act(action), ...children);

  fill(parts.run, h('h1', {}, 'Tiles'), h('span', 'soft', `Stage ${state.stage}, loop ${state.loop}`),
    offer('next loop', '', 'Next loop'), offer('next stage', '', 'Next stage'), button({id: 'new'}, restart, 'New run'));
  fill(parts.board, board.map(each => offer(`land ${each.id}`, each.id === landing?.tile.id ? 'current' : '',
    icon(each.event), h('b', {}, each.name), each.needs && h('small', {}, `needs ${each.needs}`))));
  if (!landing) fill(parts.scene, h('p', 'scene soft', 'Choose a tile to land on.'));
  fill(parts.title, h('h2', {}, landing?.tile.name ?? 'The board'), answer.caption && h('span', 'tag', answer.caption));
  if (story.length > 0 || !landing) fill(parts.story, story.join(' '));
  const again = legal.find(({action}) => action === `land ${landing?.tile.id}`);
  fill(parts.actions, legal.filter(({action}) => !/^(land|next) /.test(action)).map(({action, hint}) =>
    offer(action, /^(leave|claim|stand|collect)/.test(action) ? '' : 'primary',
      h('b', {}, action), hint && h('small', {}, hint))),
  again && button({id: 'again'}, () => controls.act(again.action), h('b', {}, 'Land here again')));
  fill(parts.odds, tile && [h('h2', {}, `${tile.name}: odds`), answer.odds[tile.event].map(oddsTable)]);
  drawPurse(answer);

  // The keyboard follows the play: from a tile into its event's actions.
  const places = [`[id="${focused}"]`, '#actions button', '.board button'];
  const next = places.map(selector => document.querySelector(`${selector}:enabled`)).find(Boolean);
  if (focused && next instanceof HTMLElement) next.focus({preventScroll: true});
}

/** @param {Odds} odds */
function oddsTable({title, rows}) {
  const longestFraction = 11;
  return h('table', {},
    h('tr', {}, h('th', {}, title), h('th', {class: 'number', colspan: 2}, 'Exact'), h('th', 'number', 'Yours')),
    rows.map(({outcome, exact, about, yours}) => h('tr', {}, h('td', {}, outcome),
      h('td', 'number soft', exact.length <= longestFraction && exact),
      h('td', {class: 'number', title: exact}, about), h('td', 'number yours', yours))));
}

/** @param {Answer} answer */
function drawPurse(answer) {
  const {points, potions, blessings, good_tiles: goodTiles, gear} = answer.state;
  const counts = Object.entries({
    Points: points, Potions: potions, Blessings: blessings, 'Good tiles': goodTiles, Gear: gear.length,
  });
  fill(parts.purse,
    h('dl', {}, counts.map(([name, count]) => h('div', {'data-count': name},
      h('dt', 'soft', name), h('dd', {}, grouped(count))))),
    gear.length > 0 && h('div', 'row', answer.rarities.map(rarity => {
      const count = gear.filter(piece => piece.rarity === rarity).length;
      return count > 0 && h('span', {class: 'tag', '--tone': colourOf(answer, rarity)}, `${count} ${rarity}`);
    })));
}

fill(byId('main'), parts.run, parts.board, h('div', 'columns',
  h('div', 'left', h('section', 'panel', parts.title, parts.scene, parts.story, parts.actions), parts.purse), parts.odds));
void play(() => game.resume({}));
