import { group, type Groups, invalid, type Table } from "./table.js";
import { compare, type Ordered, type Primitive, search } from "./values.js";

/** The values from one to another. A null end is open. */
interface Range {
  readonly from: Ordered | null;
  readonly to: Ordered | null;
  /** Leaves `to` itself out. */
  readonly exclusive: boolean;
}

interface Band<R> extends Range {
  readonly row: R;
}

function starts(range: Range, value: Ordered): boolean {
  return range.from === null || compare(range.from, value) <= 0;
}

function reaches(range: Range, value: Ordered): boolean {
  return range.to === null || compare(value, range.to) < (range.exclusive ? 0 : 1);
}

function gather<R>(table: Table<R>, rows: readonly R[], range: (row: R) => Range): Band<R>[] {
  const all = rows.map((row) => ({ ...range(row), row }));
  if (all.some((band) => band.from !== null && !reaches(band, band.from))) invalid(table, "a band holds nothing");
  return all;
}

function byStart(a: Range, b: Range): number {
  return a.from === null || b.from === null ? Number(a.from !== null) - Number(b.from !== null) : compare(a.from, b.from);
}

/** One group's ranges, of which at most one holds a value. */
export interface Bands<R> {
  at(value: Ordered): R | undefined;
}

export function bands<R>(table: Table<R>, groupOf: (row: R) => Primitive, range: (row: R) => Range): Groups<Bands<R>> {
  return group(table, groupOf, (rows): Bands<R> => {
    const sorted = gather(table, rows, range).sort(byStart);
    if (sorted.some((band, i) => i > 0 && (band.from === null || reaches(sorted[i - 1]!, band.from)))) {
      invalid(table, "two bands overlap");
    }
    return {
      at(value) {
        const band = sorted[search(sorted, (each) => !starts(each, value)) - 1];
        return band !== undefined && reaches(band, value) ? band.row : undefined;
      },
    };
  });
}

/** One group's ranges, of which several may hold a value. */
export interface OverlappingBands<R> {
  allAt(value: Ordered): R[];
}

export function overlappingBands<R>(
  table: Table<R>,
  groupOf: (row: R) => Primitive,
  range: (row: R) => Range,
): Groups<OverlappingBands<R>> {
  return group(table, groupOf, (rows): OverlappingBands<R> => {
    const all = gather(table, rows, range);
    return { allAt: (value) => all.filter((band) => starts(band, value) && reaches(band, value)).map((band) => band.row) };
  });
}
