// @ts-check
// The JSON that the Go package writes. A table, row or column is an index, or -1 for none.

/**
 * @typedef {{title: string, edition?: string, broken?: boolean, errors: number, warnings: number, excused: number,
 *   problems: Problem[], tables: TableInfo[], languages?: Progress[]}} Summary
 * @typedef {{name: string, doc?: string, rows: number, errors: number, warnings: number, constants?: boolean,
 *   meanings: Meaning[], only?: string[], sources: string[], asserts: string[], columns: ColumnInfo[],
 *   key: number[], labels: number[], group: number, wins: number[], rulebook: Rulebook,
 *   unlisted?: Unlisted[], hasTexts?: boolean, winsTexts?: boolean, decimalComma?: boolean}} TableInfo
 * @typedef {{name: string, type: string, doc?: string, rules: string[], look: 'number'|'text'|'enum'|'bool',
 *   targets: Target[], header?: string, measure?: Measure, members?: Member[], bare?: string}} ColumnInfo
 * @typedef {'number'|'chance'|'duration'|'date'|'datetime'|'enum'|'bool'} Measure
 * @typedef {{name: string, number: string, aliases?: string[]}} Member
 * @typedef {{fields?: {column: number, name: string, type: string, doc?: string, rules: string[]}[],
 *   asserts?: {that: string, message?: string, place: string}[], sections?: {title: string, rules: string[]}[]}} Rulebook
 * @typedef {{table: number, column: number}} Target
 * @typedef {'pool'|'ladder'|'bands'|'chain'|'pity'|'exchange'} Meaning
 */

/**
 * @typedef {{id: string, severity: 'error'|'warning'|'excused', code: string, message: string, hint?: string,
 *   edition?: string, sheet: string, cell: string, line?: number, table: number, row: number, column: number,
 *   elsewhere?: string[], grid?: Excerpt, fresh?: boolean}} Problem
 * @typedef {{severity: 'error'|'warning', code: string, column: number, rows: number[]}} Unlisted
 *   The part "unlisted/N" has a list of messages for each of a table's, which may end before its rows do.
 * @typedef {{letters?: string[], rows: ExcerptRow[]}} Excerpt
 * @typedef {{number: number, header?: boolean, cells: string[], marks: string, note?: string}} ExcerptRow
 */

/**
 * @typedef {string | [text: string, target: number]} Piece
 * @typedef {number | string | Piece[]} Cell
 * @typedef {{head: number, tail: number, cells: Cell[], order?: number[], bad?: number[]}} ColumnData
 *   The first `head` rows and the last `tail` are left out: they are those of the version before.
 * @typedef {{columns: ColumnData[], notes?: (ColumnData & {name: string})[],
 *   runs: {start: number, sheet: string, number: number, col?: number, isCell?: boolean}[]}} TableData
 */

/**
 * @typedef {{meaning: Meaning, by: string[], x?: string, y?: string, groups: Group[], gaps?: boolean, exclusive?: boolean,
 *   pulls?: Pulls[], note?: string}} Picture
 * @typedef {{name: string, local?: string, label?: string}} Named `local` is the name with its times by the sheet's clock.
 * @typedef {Named & {note?: string, draws?: Draw[], lines?: Line[], plain?: boolean, worth?: Figure, points?: Point[],
 *   slope?: Slope, bands?: Band[], chart?: BandChart, steps?: Step[], tries?: Figure, banner?: Banner, trades?: Trade[],
 *   loops?: Loop[]}} Group
 * @typedef {{value: number, text: string, exact?: string}} Figure
 * @typedef {{ticks: {height: number, text: string}[], base: number, heights: number[], texts: string[]}} Plot
 * @typedef {Named & {table: number, row: number, opens?: {table: string, group: string}}} Prize
 * @typedef {{prize: Prize, chance?: Figure, oneIn?: string, expected: Figure, loops?: boolean}} Line
 * @typedef {{slot?: string, rolls: number, times?: string, alone?: boolean, inOrder?: boolean, distinct?: boolean,
 *   entries: Entry[], miss?: Figure, small?: {count: number, share: Figure}, fault?: string}} Draw
 * @typedef {{row: number, prize?: Prize, nest: number, weight: string, count?: string, share?: Figure, small?: boolean,
 *   line?: string}} Entry
 * @typedef {{row: number, step: string, text: string, value: number}} Point
 * @typedef {{curve: Plot, rises?: Plot, steepest?: string}} Slope
 * @typedef {{row: number, label?: string, from: number|null, end: number|null, texts: [string, string]}} Band
 * @typedef {{blocks: {band: number, last?: number, count?: number, lane?: number, left: number, right: number}[],
 *   gaps?: {left: number, right: number, text: string}[], squeezed?: boolean, crowded?: boolean}} BandChart
 * @typedef {{row: number, name: string, chance?: Figure, fallback?: string, line?: Line}} Step
 * @typedef {{table: number, row: number, pay?: string[], get: string[], told?: string, limited?: boolean,
 *   worth?: Figure, resale?: string, return?: Figure}} Trade
 * @typedef {{gain: string, steps: Trade[]}} Loop
 * @typedef {{row: number, base: Figure, line?: Line, counts: string[],
 *   featured?: {share: Figure, guarantee: number, hits: string, line: Line},
 *   pulls: number}} Banner
 * @typedef {{chances: string[], firsts: Plot, byThen: Plot}} Pulls
 */

/**
 * @typedef {{prizes: PrizeOrigins[], groups: SourceGroup[], odds: SourceOdds[], same?: Record<string, string>,
 *   unread?: string[]}} Origins
 * @typedef {{key: string, prize: Prize, sources: [number, number][], note?: string}} PrizeOrigins
 * @typedef {Named & {table: string}} SourceGroup
 * @typedef {{chance?: Figure, oneIn?: string, expected?: Figure, note?: string}} SourceOdds
 */

/**
 * @typedef {{file?: string, choices?: string[], message?: string}} FileChoice
 * @typedef {FileChoice & {uploads?: FileChoice[] | null} & (Preview | {})} Trial
 * @typedef {{problems: Problem[], fresh: number, fixed: number, masked: number, moves: Move[], moveCount: number,
 *   rows: RowChange[], rowCount: number, notes?: string[]}} Preview
 * @typedef {{edition?: string, table: string, group: string, prize: Prize, chances: [string, string], means?: [string, string],
 *   values: [number, number], chanceDirection?: Direction, meanDirection?: Direction}} Move
 * @typedef {'up'|'down'} Direction
 * @typedef {{edition?: string, table: string, key: string, change: string, cells: [column: string, old: string, now: string][]}} RowChange
 */

/**
 * @typedef {{language: string, texts: number, done: number, missing: number, toReview: number, faulty: number,
 *   unreadable: number, share: Figure}} Progress
 * @typedef {{rows: number[], columns: number[], batchRows: number,
 *   languages: {name: string, file?: string, column: number, states: string}[]}} TextSet
 *   A state is a letter: done, missing, fuzzy, outdated, unreadable, or x for one that is done but has a problem.
 * @typedef {{first: number, contexts: string[], sources: string[],
 *   languages: {texts: string[], lines: number[], earlier?: Record<number, string>}[]}} TextBatch
 */
