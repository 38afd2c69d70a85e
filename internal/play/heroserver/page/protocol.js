// The client's side of the protocol.

import {CallError, post} from '/common/call.js';

const tokenKey = 'heroes-token';

export const session = {token: localStorage.getItem(tokenKey) ?? ''};

/** @param {string} token empty to forget the player */
export function setToken(token) {
  session.token = token;
  localStorage.setItem(tokenKey, token);
}

const authorization = () => ({Authorization: `Bearer ${session.token}`});

/** @param {number} milliseconds */
const pause = milliseconds => new Promise(resolve => setTimeout(resolve, milliseconds));

/** @returns {Promise<import('./types.js').Info>} */
export function roleInfo() {
  return post('rpc/Role_Info', {}, authorization());
}

/**
 * Makes a call that must count once. If its answer is lost, it is sent again under the same key.
 * @template T
 * @param {string} name @param {object} body @returns {Promise<T>}
 */
export async function call(name, body) {
  const headers = {...authorization(), 'Idempotency-Key': crypto.getRandomValues(new Uint32Array(4)).join('-')};
  for (let tries = 1; ; tries++) {
    try {
      return await post(`rpc/${name}`, body, headers);
    } catch (error) {
      if (!(error instanceof CallError) || error.status !== 0 || tries === 4) throw error;
      await pause(500 * tries);
    }
  }
}

/**
 * Reads the pushes until the signal, connecting again as needed. An EventSource cannot send the token.
 * @param {AbortSignal} signal
 * @param {(pushes: {name: string, data: string}[]) => void} heard is also called on connecting, as pushes may have been missed
 */
export async function listen(signal, heard) {
  while (!signal.aborted) {
    try {
      const response = await fetch('push', {headers: authorization(), signal});
      const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
      let rest = '';
      for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
        const messages = (rest + part.value).split('\n\n');
        rest = messages.pop() ?? '';
        heard(messages.flatMap(message => {
          const fields = /^event: (.*)\ndata: (.*)$/.exec(message);
          return fields ? {name: fields[1], data: fields[2]} : [];
        }));
      }
    } catch {
      // The top bar says when the server is away.
    }
    await pause(1000);
  }
}
