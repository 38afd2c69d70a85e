import { type Chance, Fraction } from "./fraction.js";
import { below, type Source } from "./random.js";
import type { Whole } from "./values.js";

/** Returns the number of the pull or the hit that follows so many. */
function following(count: number): number {
  if (!Number.isSafeInteger(count)) throw new RangeError(`${count} is not a whole number below 2^53`);
  return Math.max(count, 0) + 1;
}

export interface Pull {
  readonly hit: boolean;
  /** The number to keep for the next pull. */
  readonly misses: number;
}

/** A banner whose chance of a hit rises with each miss. Pulls count from 1, since the last hit. */
export class Pity {
  /** The chance of a pull before `softFrom`. */
  readonly base: Chance;
  /** From this pull on, each adds `softStep` to the chance. 0 means never. */
  readonly softFrom: number | bigint;
  readonly softStep: Chance;
  /** The pull that always hits. */
  readonly hard: number | bigint;

  constructor(base: Chance, softFrom: number | bigint, softStep: Chance, hard: number | bigint) {
    this.base = base;
    this.softFrom = softFrom;
    this.softStep = softStep;
    this.hard = hard;
  }

  /** Makes the pull that follows that many misses. The game keeps each player's number. */
  pull(source: Source, misses: number): Pull {
    const pull = following(misses);
    const hit = pull >= this.hard || this.hits(source, pull);
    return { hit, misses: hit ? 0 : pull };
  }

  /** Returns the exact chance that a pull hits. */
  rate(pull: number): Fraction {
    const [hits, all] = this.terms(this.raise(pull));
    return pull >= this.hard || hits > all ? new Fraction(1) : new Fraction(hits, all);
  }

  /** Returns what is added to the base for a pull, over the denominator of `softStep`. */
  private raise(pull: Whole): bigint {
    if (this.softFrom <= 0 || pull < this.softFrom) return 0n;
    return (BigInt(pull) - BigInt(this.softFrom) + 1n) * this.softStep.numerator;
  }

  private terms(raise: bigint): [bigint, bigint] {
    const { base, softStep } = this;
    return [base.numerator * softStep.denominator + raise * base.denominator, base.denominator * softStep.denominator];
  }

  private hits(source: Source, pull: number): boolean {
    const raise = this.raise(pull);
    if (raise === 0n) return this.base.roll(source);
    const stepDenominator = this.softStep.denominator;
    if (raise >= stepDenominator) return true;
    const first = BigInt(below(source, this.base.denominator));
    return first * stepDenominator + BigInt(below(source, stepDenominator)) < this.terms(raise)[0];
  }
}

export interface FeaturedRoll {
  readonly featured: boolean;
  /** The number to keep for the next hit. */
  readonly losses: number;
}

/** Decides which of a banner's hits are its featured prize. */
export class Featured {
  /** The chance that a hit is the featured prize. */
  readonly share: Chance;
  /** How many hits are sure to include it. 0 means never. */
  readonly guarantee: number | bigint;

  constructor(share: Chance, guarantee: number | bigint) {
    this.share = share;
    this.guarantee = guarantee;
  }

  /** Decides the hit that follows that many losses: the hits since the last featured one. */
  roll(source: Source, losses: number): FeaturedRoll {
    const hit = following(losses);
    const featured = (this.guarantee > 0 && hit >= this.guarantee) || this.share.roll(source);
    return { featured, losses: featured ? 0 : hit };
  }
}
