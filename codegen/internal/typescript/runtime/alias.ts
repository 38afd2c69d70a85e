import { below, belowBig, isBelow, scale, type Source, take, twoTo32, twoTo64 } from "./random.js";
import { gcd, type Whole, whole } from "./values.js";

/**
 * Picks one of n weights in constant time, by Walker's alias method in whole numbers. There are n columns, each as high
 * as the weights' total. A column belongs to its own weight below its cut, and to one other weight from there up.
 *
 * Replays depend on every detail here: the order in which columns are filled, and how a number becomes a cell.
 */
export class Alias {
  private readonly total: Whole;
  private readonly cuts: Whole[];
  private readonly others: number[];
  /** The halves of 2^64 mod the number of cells: the numbers that are drawn again. */
  private readonly surplusHigh: number;
  private readonly surplusLow: number;

  constructor(weights: readonly Whole[]) {
    // In lowest terms, weights that are in proportion draw alike.
    const divisor = weights.map(BigInt).reduce(gcd);
    const n = BigInt(weights.length);
    const cells = weights.map((weight) => (BigInt(weight) / divisor) * n);
    const total = cells.reduce((sum, each) => sum + each) / n;
    const surplus = twoTo64 % (n * total);
    this.total = whole(total);
    this.cuts = weights.map(() => this.total);
    this.others = weights.map((_, i) => i);
    this.surplusHigh = Number(surplus >> 32n);
    this.surplusLow = Number(surplus & 0xffffffffn);

    const short = this.others.filter((i) => cells[i]! < total);
    const tall = this.others.filter((i) => cells[i]! >= total);
    // The cells add up exactly, so while a column is short another is tall.
    for (let s = short.pop(); s !== undefined; s = short.pop()) {
      const t = tall[tall.length - 1]!;
      this.cuts[s] = whole(cells[s]!);
      this.others[s] = t;
      cells[t]! -= total - cells[s]!;
      if (cells[t]! < total) short.push(tall.pop()!);
    }
  }

  /** Returns a weight's position. A lone weight takes nothing from the source. */
  pick(source: Source): number {
    const n = this.cuts.length;
    const total = this.total;
    if (n === 1) return 0;
    if (typeof total === "bigint" || total >= twoTo32) return this.pickAmongMany(source, BigInt(total));
    for (;;) {
      // These are the two digits of one number below n × total.
      take(source);
      const column = scale(n);
      const height = scale(total);
      if (!isBelow(this.surplusHigh, this.surplusLow)) return this.owner(column, height);
    }
  }

  private pickAmongMany(source: Source, total: bigint): number {
    const cells = BigInt(this.cuts.length) * total;
    if (cells >= twoTo64) return this.owner(Number(below(source, this.cuts.length)), belowBig(source, total));
    const cell = belowBig(source, cells);
    return this.owner(Number(cell / total), cell % total);
  }

  private owner(column: number, height: Whole): number {
    return height < this.cuts[column]! ? column : this.others[column]!;
  }
}
