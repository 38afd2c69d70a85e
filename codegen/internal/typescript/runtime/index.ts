// The library under the generated tables.

export { type Bands, bands, type OverlappingBands, overlappingBands } from "./bands.js";
export { type Attempt, type Chain, chains } from "./chain.js";
export type { Decoder } from "./decoder.js";
export { Enum } from "./enum.js";
export { DamagedError, MismatchError } from "./errors.js";
export { Chance, Decimal, Fraction } from "./fraction.js";
export { type Ladder, ladders } from "./ladder.js";
export { Featured, type FeaturedRoll, Pity, type Pull } from "./pity.js";
export { type Drop, type EntryDrop, entryPools, type Pool, pools } from "./pool.js";
export { Pcg, type Source } from "./random.js";
export { Schema, type Snapshot } from "./schema.js";
export { type Case, checkRefs, type Groups, type ID, Index, Key, missing, narrow, Table, tagged } from "./table.js";
export { Duration, Time } from "./time.js";
export { key } from "./values.js";
