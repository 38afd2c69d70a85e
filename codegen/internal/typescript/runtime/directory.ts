import { checksum } from "./checksum.js";
import { DamagedError, MismatchError } from "./errors.js";
import { outOfRange, Stream } from "./stream.js";
import type { Whole } from "./values.js";

const magic = [0x89, 0x52, 0x55, 0x4c, 0x45, 0x53, 0x0d, 0x0a];
const formatAt = 8;
const digestAt = 44;
const sizesAt = 76;
const bodyAt = 84;
/** Keeps a false directory from using up the stack. */
const deepest = 200;

export interface Member {
  readonly name: string;
  readonly number: Whole;
}

/** Something that generated code relies on, such as a key, and the numbers of the parts that it names. */
export interface Rule {
  readonly name: string;
  /** The other side need not have the rule. */
  readonly lenient: boolean;
  readonly parts: readonly number[];
}

/** A table, a column, a field, a union's case, or what a list or a map holds. */
export class Part {
  readonly parent: Part | undefined;
  /** Empty for what a list or a map holds. */
  readonly name: string;
  readonly earlierNames: readonly string[];
  readonly kind: string;
  readonly nullable: boolean;
  /** Those of its enum, if it is one. */
  readonly members: readonly Member[];
  readonly rules: readonly Rule[];
  readonly values: Uint8Array;
  readonly texts: Uint8Array;
  /** In a program's schema, this holds the one value to read if a snapshot lacks the part. */
  readonly blank: Part | undefined;
  readonly parts: readonly Part[];

  constructor(directory: Directory, stream: Stream, parent: Part | undefined, depth: number) {
    directory.parts.push(this);
    this.parent = parent;
    this.name = stream.string();
    this.earlierNames = stream.each(() => stream.string());
    const type = stream.string();
    this.nullable = type.endsWith("?");
    this.kind = this.nullable ? type.slice(0, -1) : type;
    const enumNumber = stream.below(directory.enums.length + 1);
    this.members = directory.enums[enumNumber - 1] ?? [];
    this.rules = stream.each(() => ({ name: stream.string(), lenient: stream.bool(), parts: stream.each(() => stream.uint32()) }));
    this.values = directory.take(stream.unsigned());
    this.texts = directory.take(stream.unsigned());
    if (depth >= deepest || (this.kind === "enum") !== enumNumber > 0) stream.fail(outOfRange);
    this.blank = stream.bool() ? new Part(directory, stream, parent, depth + 1) : undefined;
    this.parts = stream.each(() => new Part(directory, stream, this, depth + 1));
    if (this.holds > 0 && this.holds !== this.parts.length) stream.fail(outOfRange);
  }

  /** How many parts a list, flags or a map has, and 0 for anything else. */
  get holds(): number {
    if (this.kind === "map") return 2;
    return this.kind === "list" || this.kind === "flags" ? 1 : 0;
  }

  /** The like of "items.price.count". */
  get path(): string {
    if (this.parent === undefined) return this.name;
    return this.name === "" ? this.parent.path : `${this.parent.path}.${this.name}`;
  }

  /** The like of "list<int>?". */
  get type(): string {
    const inside = this.holds > 0 ? `<${this.parts.map((part) => part.type).join(",")}>` : "";
    return this.kind + inside + (this.nullable ? "?" : "");
  }

  rule(name: string): Rule | undefined {
    return this.rules.find((rule) => rule.name === name);
  }
}

/** A snapshot whose directory is sound, or a program's schema, which is written the same way. */
export class Directory {
  readonly digest: string;
  readonly enums: readonly (readonly Member[])[];
  readonly tables: readonly Part[];
  /** All of them, by number. */
  readonly parts: Part[] = [];
  private readonly bytes: Uint8Array;
  /** The data and the checksum of each table that is not yet verified. */
  private readonly unverified = new Map<Part, readonly [Uint8Array, number]>();
  /** Where the data starts that no part has taken yet. */
  private at: number;

  constructor(bytes: Uint8Array) {
    const [textsAt, end] = readHeader(bytes);
    const stream = new Stream("the directory", bytes.subarray(bodyAt, textsAt), bytes.subarray(textsAt, end));
    this.bytes = bytes;
    this.at = end + 4;
    this.digest = Array.from(bytes.subarray(digestAt, sizesAt), (byte) => byte.toString(16).padStart(2, "0")).join("");
    this.enums = stream.each(() => stream.each(() => ({ name: stream.string(), number: stream.signed() })));
    this.tables = stream.each(() => {
      const start = this.at;
      const table = new Part(this, stream, undefined, 0);
      this.unverified.set(table, [bytes.subarray(start, this.at), stream.uint32()]);
      return table;
    });
    stream.finish();
    if (this.at < bytes.length) throw new DamagedError("there is more after its end");
    for (const rule of this.parts.flatMap((part) => part.rules)) {
      if (rule.parts.some((number) => number >= this.parts.length)) stream.fail(outOfRange);
    }
  }

  /** Tests a table's checksum, unless it has passed before. */
  verify(table: Part): void {
    const [data, sum] = this.unverified.get(table) ?? [];
    if (data !== undefined && checksum(data) !== sum) throw new DamagedError(`the checksum of the table ${table.name} is wrong`);
    this.unverified.delete(table);
  }

  /** Gives a part the next so many bytes of the data. */
  take(size: Whole): Uint8Array {
    if (size > this.bytes.length - this.at) throw new DamagedError("it is cut short");
    const start = this.at;
    this.at += Number(size);
    return this.bytes.subarray(start, this.at);
  }
}

/** Returns where the directory's texts start and end. */
function readHeader(bytes: Uint8Array): [number, number] {
  if (magic.some((byte, i) => bytes[i] !== byte)) throw new DamagedError("it does not start as a snapshot from rulesheet does");
  if (bytes.length < bodyAt) throw new DamagedError("it is cut short");
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const format = view.getUint32(formatAt, true);
  if (format !== 2) {
    const remedy = format === 1 ? "export it with `snapshot: 2`" : "generate and export with one release of rulesheet";
    throw new MismatchError(`it has format ${format} and the program reads format 2; ${remedy}`);
  }
  const textsAt = bodyAt + view.getUint32(sizesAt, true);
  const end = textsAt + view.getUint32(sizesAt + 4, true);
  if (bytes.length < end + 4) throw new DamagedError("it is cut short");
  if (checksum(bytes.subarray(0, end)) !== view.getUint32(end, true)) throw new DamagedError("its checksum is wrong");
  return [textsAt, end];
}
