import type { Chance } from "./fraction.js";
import { Steps } from "./ladder.js";
import type { Source } from "./random.js";
import { group, type Groups, invalid, type Table } from "./table.js";
import type { Primitive, Whole } from "./values.js";

/** One try at a step of a chain. */
export interface Attempt<R> {
  /** The step that was tried. */
  readonly row: R;
  readonly passed: boolean;
  /** The step to try now. There is none once the last step is passed, or a step with no fallback is failed. */
  readonly next: R | undefined;
}

/** One group's upgrades, which are tried in turn. S is the type of a step's number. */
export class Chain<S extends Whole, R> {
  private readonly steps: Steps<R>;
  private readonly chances: readonly Chance[];
  /** The position of the step to try after each failure. Past the last step, the chain is over. */
  private readonly fallbacks: readonly number[];

  constructor(steps: Steps<R>, chances: readonly Chance[], fallbacks: readonly number[]) {
    this.steps = steps;
    this.chances = chances;
    this.fallbacks = fallbacks;
  }

  /** The lowest step. */
  get first(): R {
    return this.steps.rows[0]!;
  }

  /** Returns the step with that number. */
  step(step: S): R | undefined {
    return this.steps.rows[this.steps.find(step)];
  }

  /** Makes one attempt at a step. If there is no such step, it takes nothing from the source. */
  try(source: Source, step: S): Attempt<R> | undefined {
    const at = this.steps.find(step);
    return at < 0 ? undefined : this.attempt(source, at);
  }

  /** Yields each attempt from the first step until the chain is over. */
  *run(source: Source): IterableIterator<Attempt<R>> {
    for (let at = 0; at < this.chances.length; ) {
      const attempt = this.attempt(source, at);
      at = this.after(at, attempt.passed);
      yield attempt;
    }
  }

  private attempt(source: Source, at: number): Attempt<R> {
    const passed = this.chances[at]!.roll(source);
    return { row: this.steps.rows[at]!, passed, next: this.steps.rows[this.after(at, passed)] };
  }

  private after(at: number, passed: boolean): number {
    return passed ? at + 1 : this.fallbacks[at]!;
  }
}

export function chains<S extends Whole, R>(
  table: Table<R>,
  groupOf: (row: R) => Primitive,
  step: (row: R) => S,
  chance: (row: R) => Chance,
  fallback: (row: R) => Whole | null,
): Groups<Chain<S, R>> {
  return group(table, groupOf, (rows) => {
    const steps = new Steps(table, rows, step);
    const chances = steps.rows.map(chance);
    const fallbacks = steps.rows.map(fallback).map((to) => (to === null ? rows.length : steps.find(to)));
    if (fallbacks.includes(-1)) invalid(table, "a chain falls back to a step that it lacks");
    if (isStuck(chances, fallbacks)) invalid(table, "a chain can never end");
    return new Chain<S, R>(steps, chances, fallbacks);
  });
}

/** Reports whether a run can come to a step from which there is no end. */
function isStuck(chances: readonly Chance[], fallbacks: readonly number[]): boolean {
  const forward = chances.map((chance, at) => [
    ...(chance.numerator > 0n ? [at + 1] : []),
    ...(chance.numerator < chance.denominator ? [fallbacks[at]!] : []),
  ]);
  const backward = Array.from({ length: chances.length + 1 }, (): number[] => []);
  forward.forEach((next, at) => next.forEach((to) => backward[to]!.push(at)));
  const ending = reachable(backward, chances.length);
  return [...reachable(forward, 0)].some((at) => !ending.has(at));
}

function reachable(links: readonly (readonly number[])[], from: number): Set<number> {
  const seen = new Set([from]);
  // A Set's loop also visits what is added during it.
  for (const at of seen) links[at]?.forEach((to) => seen.add(to));
  return seen;
}
