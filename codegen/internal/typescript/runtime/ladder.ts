import { group, type Groups, invalid, type Table } from "./table.js";
import { compare, type Ordered, type Primitive, search, type Whole } from "./values.js";

/** Rows in the order of their numbers, which may have gaps. */
export class Steps<R> {
  readonly rows: readonly R[];
  private readonly numbers: readonly Whole[];

  constructor(table: Table<R>, rows: R[], step: (row: R) => Whole) {
    this.rows = rows.sort((a, b) => compare(step(a), step(b)));
    this.numbers = rows.map(step);
    if (this.numbers.some((number, i) => number === this.numbers[i - 1])) invalid(table, "a step is repeated");
  }

  /** Returns a step's position, or -1. */
  find(step: Whole): number {
    const at = search(this.numbers, (number) => number >= step);
    return at < this.numbers.length && this.numbers[at]! <= step ? at : -1;
  }
}

/** One group's steps, whose thresholds rise with them. */
export class Ladder<R> {
  private readonly steps: Steps<R>;
  private readonly thresholds: readonly Ordered[];

  constructor(steps: Steps<R>, thresholds: readonly Ordered[]) {
    this.steps = steps;
    this.thresholds = thresholds;
  }

  at(value: Ordered): R | undefined {
    return this.steps.rows[this.reached(value) - 1];
  }

  next(value: Ordered): R | undefined {
    return this.steps.rows[this.reached(value)];
  }

  step(step: Whole): R | undefined {
    return this.steps.rows[this.steps.find(step)];
  }

  private reached(value: Ordered): number {
    return search(this.thresholds, (threshold) => compare(threshold, value) > 0);
  }
}

export function ladders<R>(
  table: Table<R>,
  groupOf: (row: R) => Primitive,
  step: (row: R) => Whole,
  threshold: (row: R) => Ordered,
): Groups<Ladder<R>> {
  return group(table, groupOf, (rows) => {
    const steps = new Steps(table, rows, step);
    const thresholds = steps.rows.map(threshold);
    if (thresholds.some((each, i) => i > 0 && compare(each, thresholds[i - 1]!) < 0)) invalid(table, "a ladder's threshold falls");
    return new Ladder(steps, thresholds);
  });
}
