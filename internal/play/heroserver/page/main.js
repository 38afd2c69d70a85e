// The page asks the server for the player after every change, and draws what it is told.

import {CallError} from '/common/call.js';
import {attempt, byId, fill, h, notify, redraw} from '/common/dom.js';
import {watchTables} from '/common/tables.js';
import {gm} from './gm.js';
import {hall} from './hall.js';
import {named, tick} from './parts.js';
import {bag, haul, heading, welcome} from './player.js';
import {call, listen, roleInfo, session, setToken} from './protocol.js';
import {tavern} from './tavern.js';

/** @import {Answer, Catalog, Info} from './types.js' */

/** @type {Catalog} */
let catalog;
/** @type {AbortController | undefined} */
let listening;
let refreshes = 0;

const playOn = watchTables('heroes', {changed: refresh});

/** Draws the player as they are now, or else the choice of a civilization. */
async function refresh() {
  const turn = ++refreshes;
  const info = session.token ? await roleInfo().catch(explain) : undefined;
  if (typeof info === 'string') {
    fill(byId('main'), h('h1', {}, 'Not now'), h('p', 'soft', `The server says that ${info}.`));
    return;
  }
  const isCurrent = info && info.tables === catalog?.tables;
  const newest = isCurrent ? catalog : await fetch('catalog').then(response => response.json());
  if (turn !== refreshes) return;
  catalog = newest;
  playOn(info?.tables ?? catalog.tables);
  if (info) draw(info, !isCurrent);
  else redraw(byId('main'), welcome(catalog, create));
}

/** Returns why the player cannot play now, or forgets one whom the server does not know. @param {unknown} error */
function explain(error) {
  if (error instanceof CallError && error.status === 409) return error.message;
  if (!(error instanceof CallError) || error.status !== 401) throw error;
  setToken('');
  connect();
  return undefined;
}

/** @param {Info} info @param {boolean} hasNewCatalog */
function draw(info, hasNewCatalog) {
  const isFirst = !byId('player');
  if (isFirst) {
    redraw(byId('main'),
      h('header', {id: 'player'}), h('div', {id: 'tavern'}),
      h('section', {id: 'haul', 'aria-live': 'polite'}, h('p', 'soft', 'What you win shows here.')),
      h('section', {id: 'hall'}), h('section', {id: 'bag'}), h('div', {id: 'gm'}));
  }
  const view = {catalog, info, send};
  redraw(byId('player'), heading(view, leave));
  redraw(byId('tavern'), tavern(view));
  redraw(byId('hall'), hall(view));
  redraw(byId('bag'), bag(view));
  // The tools keep what has been typed into them.
  if (isFirst || hasNewCatalog) redraw(byId('gm'), catalog.gm && gm(view));
}

/** @param {string} name @param {object} body */
async function send(name, body) {
  /** @type {Answer} */
  const answer = await call(name, body);
  const won = haul(catalog, answer);
  if (won) fill(byId('haul'), won);
  await refresh();
}

/** @param {number} civilization */
async function create(civilization) {
  /** @type {{token: string}} */
  const {token} = await call('Role_Create', {civilization});
  setToken(token);
  await refresh();
  connect();
}

async function leave() {
  if (!confirm('Leave this player for good, and start again?')) return;
  setToken('');
  connect();
  await refresh();
}

/** Follows the player's pushes. A hidden page lets go, as a browser allows one server only a few connections. */
function connect() {
  listening?.abort();
  if (!session.token || document.hidden) return;
  listening = new AbortController();
  void listen(listening.signal, pushes => {
    /** @type {{heroId: number, reason?: string}[]} */
    const heroes = pushes.filter(push => push.name === 'Hero_HeroInfo').map(push => JSON.parse(push.data));
    const joined = heroes.filter(hero => hero.reason).map(hero => named(catalog.heroes, hero.heroId).name);
    if (joined.length) notify('good', `${joined.join(', ')} joined you.`);
    void attempt(refresh);
  });
}

document.addEventListener('visibilitychange', connect);
setInterval(() => tick() && attempt(refresh), 250);
await attempt(refresh);
connect();
