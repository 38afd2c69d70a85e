// Replays depend on the order in which numbers are taken here.

import { Alias } from "./alias.js";
import { add, type Draw, misfit, type Plan, type Prize, readPlans } from "./plan.js";
import { below, type Source } from "./random.js";
import type { Stream } from "./stream.js";
import { group, type Groups, invalid, type Table } from "./table.js";
import type { Primitive, Whole } from "./values.js";

/** A win from a pool. */
export interface Drop<R> {
  /** The row that was drawn. After nesting, it is a row of the inner pool. */
  readonly row: R;
  /** How many were won: at least 1. */
  readonly count: number;
}

/** A win from a pool that is one row, and holds its entries in a list. */
export interface EntryDrop<R, E> extends Drop<R> {
  readonly entry: E;
}

/** One group of weighted entries, whose wins have the type D. Each pick gives an entry exactly its weight. */
export interface Pool<D> {
  /** Yields the wins of one opening: a draw in each slot, with nested pools opened in their place. */
  open(source: Source): IterableIterator<D>;
  /** Returns the first win of an opening and draws no further, which suits a pool that gives one thing. */
  pick(source: Source): D | undefined;
}

/** What is left of a distinct draw's weights. */
interface Left {
  readonly picked: Set<Prize>;
  total: Whole;
}

/** What is left to do of a pool that is being opened. */
interface Frame {
  readonly plan: readonly Picker[];
  openings: number;
  /** The draw that is due, which has been made so many times. */
  next: number;
  rolled: number;
  left: Left | undefined;
}

class Picker {
  readonly draw: Draw;
  /** It is built when it is first used. */
  private alias: Alias | undefined;

  constructor(draw: Draw) {
    this.draw = draw;
  }

  pick(source: Source): Prize | undefined {
    const { prizes, miss } = this.draw;
    this.alias ??= new Alias(prizes.map((prize) => prize.weight).concat(miss > 0 ? [miss] : []));
    const at = this.alias.pick(source);
    return at < prizes.length ? prizes[at] : undefined;
  }

  /** Lays the prizes that are left end to end, with the miss last, and picks a point among them. */
  pickDistinct(source: Source, left: Left): Prize | undefined {
    let point = below(source, left.total);
    for (const prize of this.draw.prizes) {
      if (left.picked.has(prize)) continue;
      if (point < prize.weight) {
        left.picked.add(prize);
        left.total = add(left.total, -prize.weight);
        return prize;
      }
      point = add(point, -prize.weight);
    }
    return undefined;
  }
}

function drawCount(source: Source, { least, most }: Prize): number {
  return least === most ? least : least + Number(below(source, add(most - least, 1)));
}

function start(plan: readonly Picker[], openings: number): Frame {
  return { plan, openings, next: 0, rolled: 0, left: undefined };
}

/** Moves on from a roll, and reports whether that was the last. */
function advance(frame: Frame, draw: Draw): boolean {
  frame.rolled++;
  if (frame.rolled < draw.rolls) return false;
  frame.rolled = 0;
  frame.left = undefined;
  frame.next = (frame.next + 1) % frame.plan.length;
  if (frame.next === 0) frame.openings--;
  return frame.openings === 0;
}

class Sampler<D> implements Pool<D> {
  private readonly plan: readonly Picker[];
  private readonly plans: readonly (readonly Picker[])[];
  private readonly win: (prize: Prize, count: number) => D;
  /** Set for one roll of one draw that opens nothing: most pools. */
  private readonly single: Picker | undefined;

  constructor(plan: readonly Picker[], plans: readonly (readonly Picker[])[], win: (prize: Prize, count: number) => D) {
    const isPlain = ({ draw }: Picker): boolean => draw.rolls === 1 && !draw.distinct && draw.prizes.every((p) => p.opens === 0);
    this.plan = plan;
    this.plans = plans;
    this.win = win;
    this.single = plan.length === 1 ? plan.find(isPlain) : undefined;
  }

  *open(source: Source): IterableIterator<D> {
    const stack = this.begin();
    for (let drop = this.resume(source, stack); drop !== undefined; drop = this.resume(source, stack)) yield drop;
  }

  pick(source: Source): D | undefined {
    if (this.single === undefined) return this.resume(source, this.begin());
    const prize = this.single.pick(source);
    if (prize === undefined) return undefined;
    const count = drawCount(source, prize);
    return count > 0 ? this.win(prize, count) : undefined;
  }

  private begin(): Frame[] {
    return this.plan.length > 0 ? [start(this.plan, 1)] : [];
  }

  /** Draws until there is a win, depth first. Nesting may go deeper than calls can. */
  private resume(source: Source, stack: Frame[]): D | undefined {
    while (stack.length > 0) {
      const frame = stack[stack.length - 1]!;
      const picker = frame.plan[frame.next]!;
      if (picker.draw.distinct) frame.left ??= { picked: new Set(), total: picker.draw.total };
      const prize = frame.left === undefined ? picker.pick(source) : picker.pickDistinct(source, frame.left);
      // A pool's frame is gone before its last roll nests, so a loop takes no room.
      if (advance(frame, picker.draw)) stack.pop();
      const count = prize === undefined ? 0 : drawCount(source, prize);
      if (prize === undefined || count === 0) continue;
      if (prize.opens === 0) return this.win(prize, count);
      const inner = this.plans[prize.opens - 1]!;
      if (inner.length > 0) stack.push(start(inner, count));
    }
    return undefined;
  }
}

/** Pairs the plans with the groups, in the order in which those first appear. */
function share<R, D>(
  table: Table<R>,
  groupOf: (row: R) => Primitive,
  plans: readonly Plan[],
  exists: (prize: Prize) => boolean,
  win: (prize: Prize, count: number) => D,
): Groups<Pool<D>> {
  const pickers = plans.map((plan) => plan.map((draw) => new Picker(draw)));
  const groups = group(table, groupOf, (_, at) => new Sampler(pickers[at] ?? [], pickers, win));
  if (groups.size !== plans.length || !plans.every((plan) => plan.every((draw) => draw.prizes.every(exists)))) invalid(table, misfit);
  return groups;
}

/** Reads the plans that follow a table's rows, and returns each group's pool. */
export function pools<R>(table: Table<R>, groupOf: (row: R) => Primitive, stream: Stream): Groups<Pool<Drop<R>>> {
  const rows = table.rows;
  const win = (prize: Prize, count: number): Drop<R> => ({ row: rows[prize.row]!, count });
  return share(table, groupOf, readPlans(table, stream), (prize) => prize.row in rows, win);
}

/** Is `pools` for rows that hold their entries in a list. */
export function entryPools<R, E>(
  table: Table<R>,
  groupOf: (row: R) => Primitive,
  stream: Stream,
  entries: (row: R) => readonly E[],
): Groups<Pool<EntryDrop<R, E>>> {
  const rows = table.rows;
  const exists = (prize: Prize): boolean => prize.row in rows && prize.entry in entries(rows[prize.row]!);
  return share(table, groupOf, readPlans(table, stream), exists, (prize, count) => {
    const row = rows[prize.row]!;
    return { row, entry: entries(row)[prize.entry]!, count };
  });
}
