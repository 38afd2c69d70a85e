// What the server sends, as answer.go declares it.

/**
 * @typedef {{id: string, name: string, type: string, suit: number, cost: number, text: string}} Face
 * @typedef {{action: string, label: string, hint: string, card?: string, target?: string}} Choice
 * @typedef {{type: string, player: number, resource?: string, amount?: number}} GameEvent
 *
 * @typedef {object} Player
 * @property {string} name
 * @property {number} fandom
 * @property {number} trend
 * @property {number} composure
 * @property {number} deck_size
 * @property {string[]} hand
 * @property {number} [hidden]
 * @property {string[]} discard
 * @property {string[]} in_play
 * @property {string[]} casts
 * @property {{slot: number}[]} used
 *
 * @typedef {object} State
 * @property {number | null} winner
 * @property {number} priority
 * @property {{card: string, player: number, target?: string}[]} stack
 * @property {{player: number, amount: number}[]} pending
 * @property {Player[]} players
 *
 * @typedef {{decision: string, events: GameEvent[], story: string[], headline: string, state: State}} Step
 *
 * @typedef {object} Answer
 * @property {string} id
 * @property {string} tables
 * @property {number} seat
 * @property {Step[]} steps
 * @property {Choice[]} legal
 * @property {string} [report]
 * @property {Face[]} faces
 * @property {{name: string, title: string}[]} tutorials
 * @property {number} winning_trend
 * @property {number} starting_composure
 */

export {};
