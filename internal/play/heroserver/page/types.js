/**
 * @typedef {'white' | 'green' | 'blue' | 'purple' | 'orange'} Rarity
 * @typedef {'silver' | 'gold'} Box
 * @typedef {'food' | 'wood' | 'stone' | 'gold' | 'denar' | 'actionForce'} CurrencyKind
 * @typedef {Record<CurrencyKind, number>} Wallet
 * @typedef {{ID: number, name: string, rare?: Rarity}} Named
 *
 * @typedef {Named & {rare: Rarity, star: number, score: number, getItem: number, exchange: number | null}} HeroRow
 * @typedef {Named & {rare: Rarity, ticket: number, ticketNum: number, hard: number, batch: number, floorRare: Rarity}} BannerRow
 * @typedef {object} Catalog
 * @property {string} tables
 * @property {boolean} gm
 * @property {number} boxBatch
 * @property {number} guideSteps
 * @property {(Named & {initialHero: number})[]} civilizations
 * @property {HeroRow[]} heroes
 * @property {Named[]} items
 * @property {Named[]} skills
 * @property {(Named & {kind: CurrencyKind})[]} currencies
 * @property {Named[]} soldiers
 * @property {BannerRow[]} banners
 *
 * @typedef {{star: number, level: number, skills: Record<string, number>}} Hero
 * @typedef {{hero: number, status: 'owned' | 'summonable' | 'not_yet', fragments: number, needed: number,
 *   days_left?: number}} Listing
 * @typedef {{free: number, free_in: number, key: number, keys: number, denar: number}} Offer
 * @typedef {object} Progress
 * @property {number} civilization
 * @property {number} open_days
 * @property {number} power
 * @property {number} garrison
 * @property {Record<string, Hero>} heroes
 * @property {Record<string, number>} items
 * @property {Record<string, number>} soldiers
 * @property {Listing[]} list
 * @property {Record<Box, Offer>} boxes
 * @property {{level: number}} tavern
 *
 * @typedef {{type: 'ITEM' | 'CURRENCY' | 'SOLDIER' | 'HERO', typeData: number}} Preview
 * @typedef {{bannerId: number, opensIn: number, endsIn: number, misses: number, chance: number}} Banner
 * @typedef {object} Info
 * @property {number} rid
 * @property {string} tables
 * @property {Progress & Wallet} state
 * @property {Record<Box, Preview[]>} preview
 * @property {Banner[]} banners
 * @property {string[]} legal
 * @property {number} nextGuideStep
 * @property {number} nextDayIn
 *
 * @typedef {Wallet & {
 *   items: {itemId: number, num: number}[],
 *   soldiers: {soldierId: number, num: number}[],
 *   heros: {heroId: number, num: number, isNew: number}[],
 * }} Reward
 * @typedef {{rare: Rarity, heroId?: number, itemId?: number, num: number}} Draw
 * @typedef {{rewardInfo?: Reward, draws?: Draw[]}} Answer
 *
 * @typedef {object} View what each part of the page is drawn from
 * @property {Catalog} catalog
 * @property {Info} info
 * @property {(name: string, body: object) => Promise<void>} send makes a call, and shows what came of it
 */

/** @type {Box[]} In the order of their numbers in the protocol, from 1. */
export const boxes = ['silver', 'gold'];
