// What the server sends, as answer.go declares it.

/**
 * @typedef {'chest' | 'forge' | 'dice_battle' | 'scratch' | 'claw' | 'dicereel'} Kind
 * @typedef {{rarity: string, slot: string}} Piece
 * @typedef {{type: string, number?: number}} GameEvent
 * @typedef {{action: string, hint: string}} Choice
 * @typedef {{id: number, name: string, event: Kind, needs: string}} Tile
 * @typedef {{title: string, rows: {outcome: string, exact: string, about: string, yours: string}[]}} Odds
 *
 * @typedef {object} Encounter
 * @property {number} tile
 * @property {number} [total]
 * @property {{pieces?: Piece[]}} [chest]
 * @property {{piece: Piece, strike?: {passed: boolean}}} [forge]
 * @property {{dice: number[], rolled?: number, dealer?: number[]}} [dice_battle]
 * @property {{uncovered: number, revealed: boolean}} [scratch]
 * @property {{faces?: number[]}} [dicereel]
 *
 * @typedef {object} State
 * @property {number} stage
 * @property {number} loop
 * @property {number} points
 * @property {number} potions
 * @property {number} blessings
 * @property {number} good_tiles
 * @property {Piece[]} gear
 * @property {(Piece & {number: number})[]} drops
 * @property {Encounter | null} event
 *
 * @typedef {object} Cabinet
 * @property {number} width
 * @property {number} radius
 * @property {{x: number, y: number, taken: boolean}[]} places
 * @property {number} sweep
 * @property {number} elapsed
 * @property {number} allowed
 *
 * @typedef {object} Answer
 * @property {string} id
 * @property {string} tables
 * @property {State} state
 * @property {GameEvent[]} events
 * @property {string[]} story
 * @property {{x: number, caught: number | null, prize: string}} [drop]
 * @property {Choice[]} legal
 * @property {Tile[]} board
 * @property {string[]} rarities
 * @property {Record<Kind, Odds[]>} odds
 * @property {string} caption
 * @property {Cabinet} [cabinet]
 * @property {string} [prize]
 * @property {number} [dealer_total]
 * @property {number} reel_faces
 */

/**
 * A scene pictures one landing. It is shown each answer, and settles when its animation is over.
 * @typedef {{node: Element, show: (answer: Answer) => Promise<void>}} Scene
 * @typedef {{act: (action: string) => void, look: () => void}} Controls
 */

export {};
