import type { Decoder } from "./decoder.js";
import { DamagedError } from "./errors.js";
import { type Primitive, whole } from "./values.js";

declare const brand: unique symbol;

/** A key of one table, which the compiler does not take for that of another. At run time it is a plain value. */
export type ID<T, Name extends string> = T & { readonly [brand]: Name };

/** A struct in a union, with the name of its case. */
export type Case<Name extends string, T> = T & { readonly $type: Name };

export function tagged<Name extends string, T extends object>(name: Name, value: T): Case<Name, T> {
  return Object.freeze(Object.assign(value, { $type: name })) as Case<Name, T>;
}

/**
 * A table's rows. Neither it nor anything in it may be changed. Rows and structs are frozen, since the compiler lets a
 * `readonly` field pass for one that is not. It does guard lists, which would be several times slower to read if frozen.
 */
export class Table<R> implements Iterable<R> {
  /** As the project file has it. */
  readonly name: string;
  /** In sheet order. */
  readonly rows: readonly R[];

  constructor(d: Decoder, row: new (d: Decoder) => R) {
    // oxlint-disable-next-line no-new-array -- it is filled at once, and need not grow.
    const rows = new Array<R>(d.below(d.left));
    for (let i = 0; i < rows.length; i++) rows[i] = Object.freeze(new row(d));
    this.name = d.name;
    this.rows = rows;
  }

  get length(): number {
    return this.rows.length;
  }

  [Symbol.iterator](): IterableIterator<R> {
    return this.rows.values();
  }
}

/** Refuses a table that breaks a rule which its methods rely on. */
export function invalid(table: { readonly name: string }, cause: string): never {
  throw new DamagedError(`in the table ${table.name}, ${cause}`);
}

export function missing(table: { readonly name: string }, ...key: readonly unknown[]): never {
  throw new RangeError(`the table ${table.name} has no row with the key ${key.join(", ")}`);
}

/** Returns a bigint as a key of a column of numbers. One that is too large finds nothing. */
export function narrow(n: bigint): number {
  const small = whole(n);
  return typeof small === "number" ? small : NaN;
}

/** Refuses the first row of which `dangling` names a column, as one whose ref leads nowhere. */
export function checkRefs<R, T>(t: T, name: string, rows: readonly R[], dangling: (row: R, t: T) => string | undefined): void {
  for (let i = 0; i < rows.length; i++) {
    const column = dangling(rows[i]!, t);
    if (column !== undefined) invalid({ name }, `the ${column} of row ${i + 1} refers to nothing`);
  }
}

/** Finds rows by their keys: in an array where they are numbers that lie close together, and otherwise in a Map. */
export class Key<R> {
  private readonly rows: readonly R[];
  /** For each number from the lowest on, the position of its row from 1, or 0. */
  private readonly dense: Int32Array | undefined;
  private readonly lowest: number;
  private readonly sparse = new Map<Primitive, R>();

  constructor(table: Table<R>, keyOf: (row: R) => Primitive) {
    const keys = table.rows.map(keyOf);
    const [lowest, highest] = span(keys);
    this.rows = table.rows;
    this.lowest = lowest;
    this.dense = highest - lowest < 8 * keys.length + 64 ? new Int32Array(highest - lowest + 1) : undefined;
    for (let i = 0; i < keys.length; i++) {
      const key = keys[i]!;
      if (this.get(key) !== undefined) invalid(table, `two rows have the key ${key}`);
      if (this.dense === undefined) this.sparse.set(key, this.rows[i]!);
      else this.dense[(key as number) - lowest] = i + 1;
    }
  }

  get(key: Primitive): R | undefined {
    if (this.dense === undefined) return this.sparse.get(key);
    const position = Number.isInteger(key) ? this.dense[(key as number) - this.lowest] : 0;
    return position ? this.rows[position - 1] : undefined;
  }
}

/** Returns the lowest and the highest, which are infinitely far apart unless the keys are numbers. */
function span(keys: readonly Primitive[]): [number, number] {
  if (typeof keys[0] !== "number") return [0, Infinity];
  let lowest = keys[0];
  let highest = keys[0];
  for (let i = 1; i < keys.length; i++) {
    lowest = Math.min(lowest, keys[i] as number);
    highest = Math.max(highest, keys[i] as number);
  }
  return [lowest, highest];
}

/** Finds the rows that have a value. It is built when it is first used. */
export class Index<R> {
  private readonly table: Table<R>;
  private readonly keyOf: (row: R) => Primitive;
  private groups: Groups<readonly R[]> | undefined;

  constructor(table: Table<R>, keyOf: (row: R) => Primitive) {
    this.table = table;
    this.keyOf = keyOf;
  }

  all(key: Primitive): readonly R[] {
    this.groups ??= group(this.table, this.keyOf, (rows) => rows);
    return (key === null ? undefined : this.groups.get(key)) ?? [];
  }
}

/** What each group of a table's rows makes, in the order in which the groups first appear. */
export type Groups<T> = ReadonlyMap<Primitive, T>;

export function group<R, T>(table: Table<R>, keyOf: (row: R) => Primitive, make: (rows: R[], at: number) => T): Groups<T> {
  const members = new Map<Primitive, R[]>();
  for (const row of table.rows) {
    const key = keyOf(row);
    const rows = members.get(key);
    if (rows === undefined) members.set(key, [row]);
    else rows.push(row);
  }
  const groups = new Map<Primitive, T>();
  for (const [key, rows] of members) groups.set(key, make(rows, groups.size));
  return groups;
}
