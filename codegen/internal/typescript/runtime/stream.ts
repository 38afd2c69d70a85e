import { DamagedError } from "./errors.js";
import { decode, measure } from "./utf8.js";
import { type Whole, whole } from "./values.js";

export const outOfRange = "a value is out of its type's range";

const floatBytes = new DataView(new ArrayBuffer(8));

/** Reads a run of values and a run of texts. What is not sound throws a DamagedError. */
export class Stream {
  /** Starts the cause of an error. */
  protected readonly place: string;
  private readonly values: Uint8Array;
  private readonly texts: Uint8Array;
  /** All of the texts, of which each string is a slice. */
  private readonly characters: string;
  private at = 0;
  private textAt = 0;
  private characterAt = 0;

  constructor(place: string, values: Uint8Array, texts: Uint8Array) {
    this.place = place;
    this.values = values;
    this.texts = texts;
    this.characters = decode(texts) ?? this.fail("a text is not UTF-8");
  }

  fail(cause: string): never {
    throw new DamagedError(`in ${this.place}, ${cause}`);
  }

  /** The bytes of values that are left. Each value takes one or more. */
  get left(): number {
    return this.values.length - this.at;
  }

  rewind(): void {
    this.at = 0;
    this.textAt = 0;
    this.characterAt = 0;
  }

  finish(): void {
    if (this.left > 0 || this.textAt < this.texts.length) this.fail("it holds more than its tables");
  }

  /** Reads an unsigned number of up to 28 bits, which most are. For any other it reads nothing, and returns -1. */
  private short(): number {
    const values = this.values;
    const end = values.length;
    let n = 0;
    for (let at = this.at, shift = 0; shift < 28 && at < end; shift += 7) {
      const byte = values[at++]!;
      n |= (byte & 0x7f) << shift;
      if (byte < 0x80) {
        this.at = at;
        return n;
      }
    }
    return -1;
  }

  private long(): Whole {
    let low = 0;
    let high = 0;
    for (let i = 0; i < 10 && this.left > 0; i++) {
      const byte = this.values[this.at++]!;
      if (i < 7) low += (byte & 0x7f) * 2 ** (7 * i);
      else high |= (byte & 0x7f) << (7 * (i - 7));
      if (byte >= 0x80) continue;
      if (high >= 2 ** 15) this.fail(outOfRange);
      return high === 0 ? low : whole((BigInt(high) << 49n) + BigInt(low));
    }
    return this.fail("a number has no end");
  }

  unsigned(): Whole {
    const n = this.short();
    return n >= 0 ? n : this.long();
  }

  signed(): Whole {
    const n = this.short();
    return n >= 0 ? (n >> 1) ^ -(n & 1) : unfold(this.long());
  }

  /** Reads a number below the limit. */
  below(limit: number): number {
    const n = this.unsigned();
    return typeof n === "number" && n < limit ? n : this.fail(outOfRange);
  }

  bool(): boolean {
    return this.below(2) === 1;
  }

  int32(): number {
    const n = this.signed();
    return typeof n === "number" && n === (n | 0) ? n : this.fail(outOfRange);
  }

  uint32(): number {
    return this.below(2 ** 32);
  }

  float(): number {
    if (this.left < 8) this.fail(outOfRange);
    for (let i = 0; i < 8; i++) floatBytes.setUint8(i, this.values[this.at + i]!);
    this.at += 8;
    const value = floatBytes.getFloat64(0, true);
    return Number.isFinite(value) ? value : this.fail(outOfRange);
  }

  string(): string {
    const size = this.below(this.texts.length - this.textAt + 1);
    const isASCII = this.characters.length === this.texts.length;
    const length = isASCII ? size : measure(this.texts, this.textAt, this.textAt + size);
    if (length < 0) this.fail("a text is not UTF-8");
    this.textAt += size;
    this.characterAt += length;
    return this.characters.slice(this.characterAt - length, this.characterAt);
  }

  /** Reads a list whose elements are in this stream too. */
  each<T>(read: () => T): T[] {
    const list: T[] = [];
    for (let count = this.below(this.left); count > 0; count--) list.push(read());
    return list;
  }
}

/** Turns 0, 1, 2, 3 into 0, -1, 1, -2. */
function unfold(n: Whole): Whole {
  if (typeof n === "bigint") return whole((n >> 1n) ^ -(n & 1n));
  return n % 2 === 0 ? n / 2 : -(n + 1) / 2;
}
