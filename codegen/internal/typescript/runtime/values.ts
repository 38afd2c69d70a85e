/** A whole number of any size. The library keeps one as a number wherever that is exact. */
export type Whole = number | bigint;

/** Every whole number up to this one is a double. */
export const largest: number = 2 ** 53;

export function whole(n: bigint): Whole {
  return n >= -largest && n <= largest ? Number(n) : n;
}

/** Refuses a caller's number that has a fraction, or may have been rounded. */
export function exact(n: Whole): Whole {
  if (typeof n === "bigint") return whole(n);
  if (!Number.isInteger(n) || Math.abs(n) > largest) throw new RangeError(`${n} is not a whole number of at most 2^53`);
  return n + 0; // not -0
}

export function gcd(a: bigint, b: bigint): bigint {
  while (b !== 0n) [a, b] = [b, a % b];
  return a < 0n ? -a : a;
}

/** A decimal, a chance, a duration or a time. Equal values have the same text. */
export interface Measure {
  compare(other: this): number;
  toString(): string;
}

export type Ordered = Whole | Measure;

/** Orders two values of one column. As in Go, NaN is below every number. */
export function compare(a: Ordered, b: Ordered): number {
  if (typeof a === "object") return a.compare(b as Measure);
  if (typeof b === "object") throw new TypeError(`${b.toString()} is given where a plain number is wanted`);
  if (a < b || Number.isNaN(a)) return -1;
  return a > b || Number.isNaN(b) ? 1 : 0;
}

/** Returns how many elements come before the first that is past something. The list must be in that order. */
export function search<T>(list: readonly T[], isPast: (element: T) => boolean): number {
  let low = 0;
  let high = list.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isPast(list[middle]!)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** What a Map compares by value. */
export type Primitive = Whole | string | boolean | null;

/** Returns a text that is the same for equal values of the same columns, and for no others. */
export function key(...values: readonly (Primitive | Measure)[]): string {
  let text = "";
  for (const value of values) {
    text += typeof value === "string" ? `${value.length}"${value}` : `${String(value)};`;
  }
  return text;
}

/** A Map whose keys are objects, and are found by their values. */
export class MeasureMap<K, V> extends Map<K, V> {
  private readonly byText = new Map<string, V>();

  override set(measure: K, value: V): this {
    if (this.has(measure)) return this;
    this.byText.set(String(measure), value);
    return super.set(measure, value);
  }

  override get(measure: K): V | undefined {
    return this.byText.get(String(measure));
  }

  override has(measure: K): boolean {
    return this.byText.has(String(measure));
  }
}
