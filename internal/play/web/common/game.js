// A game that the server keeps in memory. Its id stays with the tab, so a reload goes on with it.

import {CallError, post} from './call.js';

/**
 * @template {{id: string}} Answer
 */
export class Game {
  #name;

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  /** @param {object} settings */
  async start(settings) {
    /** @type {Answer} */
    const answer = await post(`/${this.#name}/new`, settings);
    sessionStorage.setItem(this.#name, answer.id);
    return answer;
  }

  /** Looks at the tab's game, or starts one if the server has none. @param {object} settings */
  async resume(settings) {
    if (!sessionStorage.getItem(this.#name)) return this.start(settings);
    return this.look().catch(error => {
      if (error instanceof CallError && error.code === 'GAME_NOT_FOUND') return this.start(settings);
      throw error;
    });
  }

  /** @returns {Promise<Answer>} */
  look() {
    return post(`/${this.#name}/look`, {id: sessionStorage.getItem(this.#name)});
  }

  /** @param {string} action @returns {Promise<Answer>} */
  act(action) {
    return post(`/${this.#name}/act`, {id: sessionStorage.getItem(this.#name), action});
  }
}

/** Whether the player has asked for no animations. */
export function isStill() {
  return matchMedia('(prefers-reduced-motion: reduce)').matches;
}
