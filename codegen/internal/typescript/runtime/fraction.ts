import { below, type Source, twoTo64 } from "./random.js";
import { exact, gcd, type Whole, whole } from "./values.js";

/** An exact number. Two are compared with `equals` or `compare`, and not with `===`. */
export class Fraction {
  protected readonly num: Whole;
  protected readonly den: Whole;

  /** The denominator must be above 0. */
  constructor(numerator: bigint | number, denominator: bigint | number = 1) {
    const num = exact(numerator);
    const den = exact(denominator);
    if (den <= 0) throw new RangeError(`the denominator ${den} is not above 0`);
    if (typeof num === "number" && typeof den === "number") {
      let divisor = den;
      for (let rest = Math.abs(num); rest !== 0; ) {
        const next = divisor % rest;
        divisor = rest;
        rest = next;
      }
      this.num = num / divisor;
      this.den = den / divisor;
    } else {
      const divisor = gcd(BigInt(num), BigInt(den));
      this.num = whole(BigInt(num) / divisor);
      this.den = whole(BigInt(den) / divisor);
    }
  }

  /** In lowest terms. */
  get numerator(): bigint {
    return BigInt(this.num);
  }

  /** In lowest terms, and above 0. */
  get denominator(): bigint {
    return BigInt(this.den);
  }

  /** Returns the nearest number. */
  toNumber(): number {
    if (typeof this.num === "number" && typeof this.den === "number") return this.num / this.den;
    // A long quotient whose last bit says that there was a remainder is rounded as the true one would be.
    const scaled = (this.num < 0 ? -this.numerator : this.numerator) << 256n;
    const size = Number((scaled / this.denominator) | (scaled % this.denominator === 0n ? 0n : 1n)) / 2 ** 256;
    return this.num < 0 ? -size : size;
  }

  /** Returns -1, 0 or 1 as this is less than, equal to or more than the other. */
  compare(other: Fraction): number {
    return Math.sign(Number(this.numerator * other.denominator - other.numerator * this.denominator));
  }

  equals(other: Fraction): boolean {
    return this.num === other.num && this.den === other.den;
  }

  /** Returns this × n, rounded down. It throws a RangeError if n is a number and the result is past 2^53. */
  times(n: number): number;
  times(n: bigint): bigint;
  times(n: Whole): Whole {
    const product = this.numerator * BigInt(exact(n));
    const result = (product < 0n ? product - this.denominator + 1n : product) / this.denominator;
    if (typeof n === "bigint") return result;
    if (typeof whole(result) === "bigint") throw new RangeError(`${result} is past 2^53: give times a bigint`);
    return Number(result);
  }

  /** Returns the like of "1/8", or "2". */
  toString(): string {
    return this.den === 1 ? `${this.num}` : `${this.num}/${this.den}`;
  }

  toJSON(): string {
    return this.toString();
  }

  /** Throws, since `<` would otherwise compare texts. */
  valueOf(): never {
    throw new TypeError("an exact number has no operators: use compare, times or toNumber");
  }
}

/** An exact number such as 0.1, which is `new Decimal(1, 10)`. */
export class Decimal extends Fraction {
  /** Returns all the digits, or a fraction such as "1/3" if they never end. */
  override toString(): string {
    const mostPlaces = this.denominator.toString(2).length;
    for (let places = 1, power = 10n; this.den !== 1 && places <= mostPlaces; places++, power *= 10n) {
      if (power % this.denominator === 0n) {
        const size = (this.numerator * (this.num < 0 ? -power : power)) / this.denominator;
        const digits = size.toString().padStart(places + 1, "0");
        return `${this.num < 0 ? "-" : ""}${digits.slice(0, -places)}.${digits.slice(-places)}`;
      }
    }
    return super.toString();
  }
}

/** An exact probability, from 0 to 1. */
export class Chance extends Fraction {
  constructor(numerator: bigint | number, denominator: bigint | number = 1) {
    super(numerator, denominator);
    if (this.num < 0 || this.num > this.den) throw new RangeError(`${this.toString()} is not a chance from 0 to 1`);
    if (typeof this.den === "bigint" && this.den >= twoTo64) throw new RangeError("a chance's terms must fit in 64 bits");
  }

  /** Returns true with exactly this chance. A chance of 0 or 1 takes no number from the source. */
  roll(source: Source): boolean {
    return below(source, this.den) < this.num;
  }
}
