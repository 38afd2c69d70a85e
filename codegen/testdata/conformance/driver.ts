// The driver of the conformance suite for TypeScript. conformance_test.go says what it reads and prints.

import { readFileSync } from "node:fs";
import * as rt from "./runtime/index.js";

interface Type {
  kind: string;
  parts?: Type[];
  name?: string;
}

interface Call {
  op: string;
  /** The position of its table or its enum. */
  at: number;
  arguments: Type[] | null;
  type: Type;
  /** The position of its method among those that start alike. */
  index: number;
  range: [number, number];
}

interface Project {
  load(bytes: Uint8Array): { digest: string };
  enums: rt.Enum<string, number | bigint>[];
  constants: unknown[];
  calls: Call[];
}

let tables: { digest: string } | undefined;
let positions = new Map<unknown, number>();
let words: string[] = [];

export function serve(projects: Project[]): void {
  let project = projects[0]!;
  const answers = readFileSync(0, "utf8").trimEnd().split("\n").map((line) => {
    words = line.split(" ");
    if (words[0] !== "load") return tables === undefined ? "-" : answer(project, project.calls[number()]!);
    project = projects[Number(words[1])]!;
    return load(project, words.slice(2).join(" "));
  });
  console.log(answers.join("\n"));
}

const word = (): string => words.shift()!;
const number = (): number => Number(word());
const list = <T>(all: Iterable<T>, write: (each: T) => string): string => `[${Array.from(all, write).join(",")}]`;
const tableAt = (at: number): object => Object.values<unknown>(tables!)[at + 1] as object;
const rowsOf = (table: unknown): readonly unknown[] => (table instanceof rt.Table ? table.rows : [table]);
const methodsOf = (value: unknown): string[] => Object.getOwnPropertyNames(Object.getPrototypeOf(value)).slice(1);
const methodOf = (on: unknown, name: string) => (on as Record<string, (...values: unknown[]) => unknown>)[name]!.bind(on);

function load(project: Project, path: string): string {
  tables = undefined;
  try {
    tables = project.load(readFileSync(path));
  } catch (error) {
    if (error instanceof rt.DamagedError) return `damaged ${JSON.stringify(error.message)}`;
    if (error instanceof rt.MismatchError) return `mismatch ${JSON.stringify(error.message)}`;
    throw error;
  }
  positions = new Map(Object.values(tables).flatMap((table) => rowsOf(table).map((row, i) => [row, i] as const)));
  return `ok ${tables.digest}`;
}

const bits = new DataView(new ArrayBuffer(8));

function parse({ kind }: Type): unknown {
  const text = word();
  const [first = "", second = ""] = text.split(/[/:]/);
  if (text === "null") return null;
  if (text.startsWith('"')) return decodeURIComponent(text.slice(1, -1));
  switch (kind) {
    case "bool":
      return text === "true";
    case "bigint":
      return BigInt(text);
    case "float":
      bits.setBigUint64(0, BigInt(`0x${text}`));
      return bits.getFloat64(0);
    case "decimal":
      return new rt.Decimal(BigInt(first), BigInt(second));
    case "chance":
      return new rt.Chance(BigInt(first), BigInt(second));
    case "duration":
      return new rt.Duration(BigInt(text));
    case "date":
    case "datetime":
      return new rt.Time(Number(first), Number(second));
    default:
      return Number(text);
  }
}

function quote(text: string): string {
  return `"${encodeURIComponent(text).replace(/[^A-Za-z0-9%]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`)}"`;
}

function show(type: Type, value: unknown): string {
  const parts = type.parts ?? [];
  if (value === null) return "null";
  if (value instanceof rt.Fraction) return `${value.numerator}/${value.denominator}`;
  if (value instanceof rt.Duration) return `${value.nanoseconds}`;
  if (value instanceof rt.Time) return `${value.seconds}:${value.nanoseconds}`;
  if (typeof value === "string") return quote(value);
  if (Array.isArray(value)) return list(value, (each) => show(parts[0]!, each));
  if (value instanceof Map) return list(value.keys(), (key) => `${show(parts[0]!, key)}=${show(parts[1]!, value.get(key))}`);
  switch (type.kind) {
    case "float":
      bits.setFloat64(0, value as number);
      return bits.getBigUint64(0).toString(16).padStart(16, "0");
    case "union": {
      const at = parts.findIndex((each) => each.name === (value as { $type: string }).$type);
      return at + show(parts[at]!, value);
    }
    case "struct": {
      const fields = Object.values(value as object);
      const followers = methodsOf(value).filter((name) => !/^in(_\d+)?$/.test(name));
      const followed = followers.map((name) => found(methodOf(value, name)(tables)));
      return `{${[...parts.map((part, i) => show(part, fields[i])), ...followed].join(",")}}`;
    }
    default:
      return (typeof value === "bigint") === (type.kind === "bigint") ? String(value) : `a ${typeof value}`;
  }
}

/** Writes what a lookup gives. */
function found(value: unknown): string {
  if (value === undefined) return "null";
  return Array.isArray(value) ? list(value, found) : String(positions.get(value) ?? "pool");
}

const methods: Record<string, string> = {
  ladderAt: "at", ladderNext: "next", ladderStep: "step", bandsAllAt: "allAt",
  open: "pool", pick: "pool", run: "chain", try: "chain", pull: "pity", rate: "pity",
};

function methodName(call: Call, table: object): string {
  if (call.op === "bandAt") return "bandAt" in table ? "bandAt" : "at";
  if (call.op !== "one" && call.op !== "all") return methods[call.op] ?? call.op;
  return methodsOf(table).filter((name) => name.startsWith(call.op === "one" ? "getBy" : "by"))[call.index]!;
}

function answer(project: Project, call: Call): string {
  if (call.op === "members") {
    const of = project.enums[call.at]!;
    return list(of.values, (name) => `${quote(of.fromNumber(of.numberOf(of.parse(name)!))!)}=${of.numberOf(name)}`);
  }
  const table = tableAt(call.at);
  switch (call.op) {
    case "names":
      return list(project.constants.slice(...call.range), (key) => show(call.type, key));
    case "rows":
      return list(table instanceof rt.Table ? table : [table], (row) => show(call.type, row));
    case "languages":
      return list((table as { languages: string[] }).languages, quote);
    case "in": {
      const row = rowsOf(table)[number()];
      return quote(methodOf(row, methodsOf(row).pop()!)(parse({ kind: "string" })) as string);
    }
  }
  const values = (call.arguments ?? []).map(parse);
  const step = call.op === "try" ? values.pop() : undefined;
  const got = methodOf(table, methodName(call, table))(...values);
  if (words.length === 0 || got === undefined) return found(got);
  if (call.op === "rate") return show(call.type ?? {}, (got as rt.Pity).rate(number()));
  return String(draw(call, got, step as number));
}

function draw(call: Call, from: unknown, step: number): number {
  const pcg = new rt.Pcg(BigInt(word()), BigInt(word()));
  const pool = from as rt.Pool<rt.EntryDrop<unknown, unknown>>;
  const chain = from as rt.Chain<number, unknown>;
  let hash = 0;
  let kept = 0;
  const add = (n: number | boolean): void => void (hash = (hash * 31 + (Number(n) % 1000000007)) % 1000000007);
  const addRow = (row: unknown): void => add((positions.get(row) ?? -1) + 1);
  const addWin = (win: rt.EntryDrop<unknown, unknown> | undefined): void => {
    addRow(win?.row);
    if (win !== undefined) add(win.count);
    if (win?.entry !== undefined) for (const character of show(call.type, win.entry)) add(character.charCodeAt(0));
  };
  const addAttempt = (attempt: rt.Attempt<unknown> | undefined): void => {
    addRow(attempt?.row);
    if (attempt !== undefined) add(attempt.passed);
    if (attempt !== undefined) addRow(attempt.next);
  };
  for (let left = number(); left > 0; left--) {
    if (call.op === "open") {
      for (const win of pool.open(pcg)) addWin(win);
      add(0);
    } else if (call.op === "pick") {
      addWin(pool.pick(pcg));
    } else if (call.op === "try") {
      addAttempt(chain.try(pcg, step));
    } else if (call.op === "run") {
      for (const attempt of chain.run(pcg)) {
        addAttempt(attempt);
        if (attempt.next !== undefined && --left === 0) break;
      }
    } else {
      const outcome = from instanceof rt.Pity ? from.pull(pcg, kept) : (from as rt.Featured).roll(pcg, kept);
      kept = "hit" in outcome ? outcome.misses : outcome.losses;
      add("hit" in outcome ? outcome.hit : outcome.featured);
      add(kept);
    }
  }
  return hash;
}
