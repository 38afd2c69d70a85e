import { Decoder } from "./decoder.js";
import { Directory, type Part } from "./directory.js";
import { match, type Partners } from "./match.js";
import { outOfRange } from "./stream.js";

/** What generated code expects of a snapshot. */
export class Schema {
  private readonly description: readonly string[];
  private directory: Directory | undefined;

  /** Takes the generator's description in pieces, with a character for each byte. It is read when it is first used. */
  constructor(description: readonly string[]) {
    this.description = description;
  }

  /** Verifies a snapshot's directory, and that it fits. */
  open(data: ArrayBufferView | ArrayBuffer): Snapshot {
    this.directory ??= new Directory(Uint8Array.from(this.description.join(""), (character) => character.charCodeAt(0)));
    return new Snapshot(this.directory, new Directory(bytesOf(data)));
  }
}

function bytesOf(data: ArrayBufferView | ArrayBuffer): Uint8Array {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  // Some hosts give a buffer from another realm, which `instanceof` does not know.
  if (typeof data?.byteLength !== "number") throw new TypeError("load takes the bytes of a file: a Uint8Array or an ArrayBuffer");
  return new Uint8Array(data);
}

/** A snapshot that is being read. */
export class Snapshot {
  readonly digest: string;
  private readonly program: Directory;
  private readonly directory: Directory;
  private readonly partners: Partners;
  /** The tables that have been read, by position. */
  private readonly tables: (object | undefined)[];

  constructor(program: Directory, directory: Directory) {
    this.digest = directory.digest;
    this.program = program;
    this.directory = directory;
    this.partners = match(program, directory);
    this.tables = program.tables.map(() => undefined);
  }

  /** Tests the checksum of every table, even one that the program passes over. */
  verify(): void {
    for (const table of this.directory.tables) this.directory.verify(table);
  }

  /** Returns the program's table at a position, which the first call reads. */
  table<T extends object>(position: number, type: new (d: Decoder) => T): T {
    this.tables[position] ??= this.read(this.program.tables[position]!, type);
    return this.tables[position] as T;
  }

  private read(want: Part, type: new (d: Decoder) => object): object {
    const have = this.partners.get(want)!;
    this.directory.verify(have);
    const made: Decoder[] = [];
    const d = new Decoder(want, have, this.partners, made);
    if (want.kind === "constants" && d.unsigned() !== 1) d.fail(outOfRange);
    const table = new type(d);
    for (const each of made) each.finish();
    return Object.freeze(table);
  }
}
