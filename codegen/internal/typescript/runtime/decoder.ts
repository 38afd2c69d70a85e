import type { Part } from "./directory.js";
import type { Enum } from "./enum.js";
import { MismatchError } from "./errors.js";
import { Chance, Decimal } from "./fraction.js";
import type { Partners } from "./match.js";
import { outOfRange, Stream } from "./stream.js";
import { Duration, Time } from "./time.js";
import { MeasureMap, type Whole } from "./values.js";

/** The seconds either side of 1970 that a Date can hold, less a day for `dayAfter`. */
const farthestTime = 8.64e12 - 86_400;

const nothing: readonly never[] = Object.freeze([]);

/** Reads one part of a snapshot, in the shape that the program has for it. */
export class Decoder extends Stream {
  private readonly kind: string;
  /** It has a gap for a case that the snapshot lacks. */
  private readonly parts: readonly (Decoder | undefined)[];
  /** Those of the fields that the snapshot lacks, and of their insides. They start again for each record. */
  private readonly blanks: Decoder[] = [];
  /** The snapshot's members or cases, and the program's position of each, or -1. */
  private readonly choices: readonly { readonly name: string }[];
  private readonly positions: readonly number[];

  /** There are no partners inside a blank, which has the program's own shape. `made` gains each decoder. */
  constructor(want: Part, have: Part, partners: Partners | undefined, made: Decoder[]) {
    super(want.path, have.values, have.texts);
    made.push(this);
    this.kind = want.kind;
    const given = want.parts.map((inner, i) => (partners === undefined ? have.parts[i] : partners.get(inner)));
    this.parts = want.parts.map((inner, i) => {
      const partner = given[i];
      if (partner !== undefined) return new Decoder(inner, partner, partners, made);
      return inner.blank && new Decoder(inner, inner.blank, undefined, this.blanks);
    });
    if (want.kind === "union") {
      this.choices = have.parts;
      this.positions = have.parts.map((each) => given.indexOf(each));
    } else {
      const positions = new Map(want.members.map((member, i) => [member.name, i]));
      this.choices = have.members;
      this.positions = have.members.map((member) => positions.get(member.name) ?? -1);
    }
  }

  /** The table's name, for the decoder of a table. */
  get name(): string {
    return this.place;
  }

  /** Returns the decoder of a column, a field or a case. */
  part(position: number): Decoder {
    return this.parts[position]!;
  }

  /** Starts a row or a struct. */
  record(): void {
    this.below(1);
    for (let i = 0; i < this.blanks.length; i++) this.blanks[i]!.rewind();
  }

  /** Reads the program's position of a member or a case. */
  choice(): number {
    const at = this.below(this.positions.length);
    const position = this.positions[at]!;
    if (position >= 0) return position;
    throw new MismatchError(`${this.place}: the snapshot uses ${this.choices[at]!.name}, which the program's ${this.kind} lacks`);
  }

  int(): number {
    const n = this.signed();
    if (typeof n === "number") return n;
    throw new MismatchError(`${this.place}: ${n} is past 2^53, and a number would round it; generate with \`bigint: true\` there`);
  }

  bigint(): bigint {
    return BigInt(this.signed());
  }

  uint64(): bigint {
    return BigInt(this.unsigned());
  }

  decimal(): Decimal {
    const num = this.signed();
    const den = this.signed();
    return den > 0 ? new Decimal(num, den) : this.fail(outOfRange);
  }

  chance(): Chance {
    const num = this.signed();
    const den = this.signed();
    return den > 0 && num >= 0 && num <= den ? new Chance(num, den) : this.fail(outOfRange);
  }

  duration(): Duration {
    return new Duration(this.signed());
  }

  time(): Time {
    const seconds = Number(this.signed());
    return Math.abs(seconds) <= farthestTime ? new Time(seconds, this.below(1e9)) : this.fail(outOfRange);
  }

  member<E extends string>(of: Enum<E, Whole>): E {
    return of.values[this.choice()]!;
  }

  /** Puts the members in the program's order, which may not be the snapshot's. */
  flags<E extends string>(of: Enum<E, Whole>): readonly E[] {
    const positions = [...this.list((elements) => elements.choice())].sort((a, b) => a - b);
    return positions.map((position) => of.values[position]!);
  }

  list<T>(read: (elements: Decoder) => T): readonly T[] {
    const elements = this.part(0);
    const count = this.below(elements.left + 1);
    if (count === 0) return nothing;
    // oxlint-disable-next-line no-new-array -- a list that is pushed to has room for 17.
    const list = new Array<T>(count);
    for (let i = 0; i < count; i++) list[i] = read(elements);
    return list;
  }

  map<K, V>(readKey: (keys: Decoder) => K, readValue: (values: Decoder) => V): ReadonlyMap<K, V> {
    const keys = this.list(readKey);
    const map = typeof keys[0] === "object" ? new MeasureMap<K, V>() : new Map<K, V>();
    for (const key of keys) map.set(key, readValue(this.part(1)));
    return map.size === keys.length ? map : this.fail("a map has a key twice");
  }
}
