import { MismatchError } from "./errors.js";
import type { Stream } from "./stream.js";
import { invalid } from "./table.js";
import { largest, type Whole, whole } from "./values.js";

/** Says how one pool is opened: by each of its draws in turn. The generator works it out. */
export type Plan = readonly Draw[];

/** One weighted choice, which is made so many times. */
export interface Draw {
  readonly rolls: number;
  /** The rolls never pick a prize twice. */
  readonly distinct: boolean;
  /** The weight of winning nothing, and the sum of all the weights. */
  readonly miss: Whole;
  readonly total: Whole;
  readonly prizes: readonly Prize[];
}

export interface Prize {
  /** The position of its row in the table, and of its entry in the row. */
  readonly row: number;
  readonly entry: number;
  readonly weight: Whole;
  /** The count is drawn evenly between these. */
  readonly least: number;
  readonly most: number;
  /** The number of the plan to open in its place, from 1; or 0. */
  readonly opens: number;
}

export const misfit = "a pool does not fit its rows";

/** Reads a table's plans, and verifies all that does not depend on its rows. */
export function readPlans(table: { readonly name: string }, stream: Stream): Plan[] {
  const plans = stream.each(() => stream.each(() => readDraw(table, stream)));
  if (!plans.every((plan) => plan.every((draw) => isSound(draw, plans.length)))) invalid(table, misfit);
  if (isEndless(plans)) invalid(table, "a pool opens itself without end");
  return plans;
}

function readDraw(table: { readonly name: string }, stream: Stream): Draw {
  const count = (): number => {
    const n = stream.signed();
    if (typeof n === "bigint") throw new MismatchError(`${table.name}: a pool's count of ${n} is past 2^53`);
    return n;
  };
  const rolls = count();
  const miss = stream.signed();
  const prizes = stream.each(() => ({
    row: stream.int32(),
    entry: stream.int32(),
    weight: stream.signed(),
    least: count(),
    most: count(),
    opens: stream.int32(),
  }));
  const total = prizes.reduce((sum, prize) => add(sum, prize.weight), miss);
  return { rolls: Math.abs(rolls), distinct: rolls < 0, miss, total, prizes };
}

export function add(a: Whole, b: Whole): Whole {
  return typeof a === "number" && typeof b === "number" && Math.abs(a + b) < largest ? a + b : whole(BigInt(a) + BigInt(b));
}

function isSound({ rolls, distinct, miss, total, prizes }: Draw, plans: number): boolean {
  if (miss < 0 || total <= 0 || total >= 2 ** 63 || rolls === 0 || (distinct && rolls > prizes.length)) return false;
  return prizes.every(
    (p) => p.weight > 0 && p.least >= 0 && p.most >= p.least && (p.most > 0 || distinct) && p.opens >= 0 && p.opens <= plans,
  );
}

/** Returns how often the rolls pick a prize, on average; at least, if they are distinct. */
function picks(draw: Draw, prize: Prize): number {
  const share = Number(prize.weight) / Number(draw.total);
  if (!draw.distinct) return draw.rolls * share;
  return draw.miss === 0 && draw.rolls === draw.prizes.length ? 1 : 1 - (1 - share) ** draw.rolls;
}

/**
 * Looks for proof that openings can multiply without end: a set of pools, each with a share, in which every pool opens at
 * least its own share. Shares start at 1 and shrink to what each pool does open; one that is still shrinking halfway through
 * is given up. The checks have decided this exactly. This bounded search guards against a snapshot that was tampered with.
 */
function isEndless(plans: readonly Plan[]): boolean {
  const rounds = 200;
  const nested = plans.map((plan) =>
    plan.flatMap((draw) =>
      draw.prizes.filter((p) => p.opens > 0).map((p) => ({ to: p.opens - 1, mean: (picks(draw, p) * (p.least + p.most)) / 2 })),
    ),
  );
  let shares = plans.map(() => 1);
  for (let round = 0; round < rounds; round++) {
    const before = shares;
    shares = before.map((share, i) => {
      const opened = nested[i]!.reduce((sum, { to, mean }) => sum + mean * before[to]!, 0);
      if (opened >= share * (1 - 1e-14)) return share;
      return opened < 1e-100 || round > rounds / 2 ? 0 : opened;
    });
    if (shares.every((share, i) => share === before[i])) return shares.some((share) => share > 0);
  }
  return false;
}
