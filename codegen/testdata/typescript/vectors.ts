// Holds the library to the vectors of docs/draws.md. It prints a line for each file.

import { readFileSync } from "node:fs";
import * as rt from "./data/runtime/index.js";
import { below } from "./data/runtime/random.js";
import { Stream } from "./data/runtime/stream.js";
import { whole } from "./data/runtime/values.js";

type Result = readonly (number | bigint | boolean)[];
type Take = () => bigint;

const tableOf = <R>(rows: R[]): rt.Table<R> => ({ name: "vectors", rows }) as unknown as rt.Table<R>;
const chanceOf = (take: Take): rt.Chance => new rt.Chance(take(), take());
const times = <T>(count: bigint, make: () => T): T[] => Array.from({ length: Number(count) }, make);

/** Writes the plans as a snapshot does, and returns the pool of the first. */
function poolOf(take: Take): rt.Pool<rt.Drop<number>> {
  const bytes: number[] = [];
  const put = (n: bigint): bigint => {
    for (let rest = n; ; rest >>= 7n) {
      bytes.push(Number(rest & 127n) + (rest > 127n ? 128 : 0));
      if (rest <= 127n) return n;
    }
  };
  const signed = (count: bigint): bigint[] => times(count, take).map((n) => put(n < 0n ? -2n * n - 1n : 2n * n));
  const plans = times(put(take()), () => times(put(take()), () => [signed(2n), signed(6n * put(take()))]));
  const rows = Array.from({ length: 100 }, (_, row) => row);
  const stream = new Stream("vectors", Uint8Array.from(bytes), new Uint8Array());
  return rt.pools(tableOf(rows), (row) => Math.min(row, plans.length - 1), stream).get(0)!;
}

const wins = (all: rt.Drop<number>[]): Result => [all.length, ...all.flatMap((win) => [win.row, win.count])];

/** Each reads a case's inputs, and returns the call to make. */
const files: Record<string, (take: Take) => (source: rt.Source) => Result> = {
  pcg: () => (source) => [source.next()],
  below(take) {
    const n = whole(take());
    return (source) => [below(source, n)];
  },
  chance(take) {
    const chance = chanceOf(take);
    return (source) => [chance.roll(source)];
  },
  open(take) {
    const pool = poolOf(take);
    return (source) => wins([...pool.open(source)]);
  },
  pick(take) {
    const pool = poolOf(take);
    return (source) => wins([pool.pick(source) ?? []].flat());
  },
  chain(take) {
    const steps = times(take(), () => ({ number: take(), chance: chanceOf(take), fallback: take() || null }));
    const chain = rt.chains(tableOf(steps), () => null, (s) => s.number, (s) => s.chance, (s) => s.fallback).get(null)!;
    return (source) => {
      const attempts = [...chain.run(source)];
      return [attempts.length, ...attempts.flatMap((attempt) => [attempt.row.number, attempt.passed])];
    };
  },
  pity(take) {
    const pity = new rt.Pity(chanceOf(take), take(), chanceOf(take), take());
    let pull = { hit: false, misses: Number(take()) };
    return (source) => {
      pull = pity.pull(source, pull.misses);
      return [pull.hit, pull.misses];
    };
  },
  featured(take) {
    const featured = new rt.Featured(chanceOf(take), take());
    let roll = { featured: false, losses: Number(take()) };
    return (source) => {
      roll = featured.roll(source, roll.losses);
      return [roll.featured, roll.losses];
    };
  },
};

/** A game's own source must give the same draws as the Pcg inside it. */
function attempt(name: string, line: string, wrapped: boolean): string {
  const [seeds, inputs] = line.split(" | ").map((field) => field.split(" ").map(BigInt)) as [bigint[], bigint[]];
  const pcg = new rt.Pcg(seeds[0]!, seeds[1]!);
  const source = wrapped ? { next: () => pcg.next() } : pcg;
  const take = (): bigint => inputs.shift()!;
  const calls = take();
  try {
    const call = files[name]!(take);
    const results = times(calls, () => call(source)).flat().map(BigInt);
    return line.endsWith(` | ${results.join(" ")} | ${new rt.Pcg(...pcg.seeds).next()}`) ? "right" : `wrong: ${line}`;
  } catch (error) {
    // A count, or a number of misses, is a number here.
    if (error instanceof Error && error.message.includes("2^53") && /\d{16}/.test(line.split(" | ")[1]!)) return "too large";
    throw error;
  }
}

for (const name of Object.keys(files)) {
  const lines = readFileSync(`draws/${name}.txt`, "utf8").split("\n").filter((line) => /^\d/.test(line));
  const outcomes = lines.flatMap((line) => [attempt(name, line, false), attempt(name, line, true)]);
  console.log(name, [...new Set(outcomes)].sort().join(", "));
}
