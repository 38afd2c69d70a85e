import { Decimal } from "./fraction.js";
import { compare, exact, type Whole } from "./values.js";

/** A length of time, exact to the nanosecond. Two are compared with `equals` or `compare`, and not with `===`. */
export class Duration {
  private readonly length: Whole;

  constructor(nanoseconds: bigint | number) {
    this.length = exact(nanoseconds);
  }

  /** Takes the nearest nanosecond. */
  static fromMilliseconds(milliseconds: number): Duration {
    const floor = Math.floor(milliseconds);
    return new Duration(BigInt(floor) * 1_000_000n + BigInt(Math.round((milliseconds - floor) * 1e6)));
  }

  get nanoseconds(): bigint {
    return BigInt(this.length);
  }

  /** The nearest number, which is exact for whole milliseconds. */
  get milliseconds(): number {
    return this.in(1e6);
  }

  /** The nearest number, which is exact for whole seconds. */
  get seconds(): number {
    return this.in(1e9);
  }

  private in(unit: number): number {
    return typeof this.length === "number" ? this.length / unit : new Decimal(this.length, unit).toNumber();
  }

  /** Returns -1, 0 or 1 as this is shorter than, as long as or longer than the other. */
  compare(other: Duration): number {
    return compare(this.length, other.length);
  }

  equals(other: Duration): boolean {
    return this.length === other.length;
  }

  /** Returns the like of "1.5s". */
  toString(): string {
    return `${new Decimal(this.length, 1e9).toString()}s`;
  }

  toJSON(): string {
    return this.toString();
  }

  /** Throws, since `<` would otherwise compare texts. */
  valueOf(): never {
    throw new TypeError("a Duration has no operators: use compare, or milliseconds");
  }
}

/** A moment, or a date as its midnight in UTC. Unlike a Date it cannot be changed, and keeps nanoseconds. */
export class Time {
  /** Whole seconds since 1970 began in UTC. */
  readonly seconds: number;
  /** What is to be added to the seconds: from 0 to 999,999,999. */
  readonly nanoseconds: number;

  constructor(seconds: number, nanoseconds: number = 0) {
    if (!Number.isSafeInteger(seconds) || !Number.isInteger(nanoseconds) || nanoseconds < 0 || nanoseconds >= 1e9) {
      throw new RangeError(`${seconds} seconds and ${nanoseconds} nanoseconds are not a time`);
    }
    this.seconds = seconds;
    this.nanoseconds = nanoseconds;
  }

  /** Takes a Date, or whole milliseconds as `Date.now()` gives them. */
  static from(date: Date | number): Time {
    const seconds = Math.floor(Number(date) / 1000);
    return new Time(seconds, (Number(date) - seconds * 1000) * 1e6);
  }

  /** Returns a new Date, which drops what is finer than a millisecond. */
  toDate(): Date {
    return new Date(this.seconds * 1000 + Math.floor(this.nanoseconds / 1e6));
  }

  /** For a date, returns the midnight that ends it. */
  dayAfter(): Time {
    return new Time(this.seconds + 86_400, this.nanoseconds);
  }

  /** Returns -1, 0 or 1 as this is before, at or after the other. */
  compare(other: Time): number {
    return Math.sign(this.seconds - other.seconds || this.nanoseconds - other.nanoseconds);
  }

  equals(other: Time): boolean {
    return this.compare(other) === 0;
  }

  /** Returns the like of "2027-03-04T05:06:07.5Z". */
  toString(): string {
    const fraction = `.${String(this.nanoseconds).padStart(9, "0")}`.replace(/\.?0*$/, "");
    return `${new Date(this.seconds * 1000).toISOString().slice(0, -5)}${fraction}Z`;
  }

  toJSON(): string {
    return this.toString();
  }

  /** Throws, since `<` would otherwise compare texts. */
  valueOf(): never {
    throw new TypeError("a Time has no operators: use compare, or toDate");
  }
}
