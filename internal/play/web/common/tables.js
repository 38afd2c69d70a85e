// The top bar says which tables the page plays on, and whether there are newer ones.

import {attempt, button, byId, fill, h} from './dom.js';

/** @typedef {{digest: string, file: string, problem: string}} Status */

const pollMilliseconds = 300;

/**
 * Watches the server's tables of that name. The page calls the function that this returns with
 * the digest of the tables that its game is on.
 * @param {string} name
 * @param {{restart?: () => unknown, changed?: () => unknown}} on
 *   restart begins a game on the newest tables, and is offered as a button; changed is called when they change
 * @returns {(digest: string) => void}
 */
export function watchTables(name, {restart, changed} = {}) {
  const holder = byId('tables').appendChild(h('span', {'data-tables': name}));
  /** @type {Status | undefined} */
  let newest;
  let playing = '', isOffline = false, drawn = '';

  const draw = () => {
    const now = JSON.stringify([newest, playing, isOffline]);
    if (!newest || now === drawn) return;
    drawn = now;
    const digest = playing || newest.digest, isStale = digest !== newest.digest;
    fill(holder,
      h('span', 'soft', newest.file ? `Following ${newest.file}` : 'Built-in tables'),
      h('code', {class: 'digest', title: `The digest of the tables in play: ${digest}`}, digest.slice(0, 8)),
      isStale && restart && [h('span', 'tag newer', 'Newer tables'), button('restart', restart, 'Start again on them')],
      newest.problem && h('span', 'tag error problem', `The last snapshot was not taken: ${newest.problem}`),
      isOffline && h('span', 'tag error offline', 'The server does not answer'));
  };

  const poll = async () => {
    if (!document.hidden || !newest) {
      /** @type {Status | undefined} */
      const status = await fetch(`/tables/${name}`).then(response => response.json()).catch(() => undefined);
      const hasChanged = status && newest && status.digest !== newest.digest;
      isOffline = !status;
      newest = status ?? newest;
      draw();
      if (hasChanged && changed) await attempt(changed);
    }
    setTimeout(poll, pollMilliseconds);
  };
  void poll();

  return digest => {
    playing = digest;
    draw();
  };
}
