// Replays depend on every detail of how numbers are taken from a source.

import { exact, type Whole, whole } from "./values.js";

/** A source of random numbers, each from 0 to 2^64 - 1. */
export interface Source {
  next(): bigint;
}

export const twoTo32: number = 2 ** 32;
export const twoTo64: bigint = 2n ** 64n;

/** The number that was last taken from a source: its lower 32 bits, and then its upper. Bigints would be ten times slower. */
const taken = new Uint32Array(2);

/** Returns the upper half of a product of two 32-bit numbers. The double's error is far too small to reach it. */
function upper(a: number, b: number): number {
  return ((a * b - lower(a, b)) / twoTo32 + 0.5) >>> 0;
}

function lower(a: number, b: number): number {
  return Math.imul(a, b) >>> 0;
}

/** Go's `rand.NewPCG`. The same seeds give the same draws in every generated language. */
export class Pcg implements Source {
  /** 128 bits, the lowest first. */
  private readonly words = new Uint32Array(4);

  /** Each seed is from 0 to 2^64 - 1. A negative one stands for the same 64 bits. */
  constructor(seed1: bigint | number, seed2: bigint | number) {
    for (const [i, given] of [seed2, seed1].entries()) {
      const seed = BigInt(exact(given));
      if (seed >= twoTo64 || seed < -twoTo64 / 2n) throw new RangeError(`the seed ${seed} does not fit in 64 bits`);
      this.words[2 * i] = Number(BigInt.asUintN(32, seed));
      this.words[2 * i + 1] = Number(BigInt.asUintN(32, seed >> 32n));
    }
  }

  /** The seeds of a Pcg that goes on from here. */
  get seeds(): [bigint, bigint] {
    return [join(this.words, 2), join(this.words, 0)];
  }

  next(): bigint {
    this.advance();
    return join(taken, 0);
  }

  /** Passes over one number. The samplers call this, and read the number without making a bigint. */
  advance(): void {
    const words = this.words;
    const s0 = words[0]!;
    const s1 = words[1]!;
    const s2 = words[2]!;
    const s3 = words[3]!;
    const m0 = 0x9fccf645;
    const m1 = 0x4385df64;
    const m2 = 0x1fc65da4;
    const m3 = 0x2360ed05;

    // The state is multiplied and increased, a column of 32 bits at a time.
    const sum0 = lower(s0, m0) + 0xf767814f;
    const sum1 = lower(s0, m1) + lower(s1, m0) + upper(s0, m0) + 0x14057b7e + ((sum0 / twoTo32) | 0);
    const products2 = lower(s0, m2) + lower(s1, m1) + lower(s2, m0) + upper(s0, m1) + upper(s1, m0);
    const sum2 = products2 + 0x4c957f2d + ((sum1 / twoTo32) | 0);
    const lowers3 = Math.imul(s0, m3) + Math.imul(s1, m2) + Math.imul(s2, m1) + Math.imul(s3, m0);
    const sum3 = lowers3 + upper(s0, m2) + upper(s1, m1) + upper(s2, m0) + 0x5851f42d + ((sum2 / twoTo32) | 0);
    words[0] = sum0;
    words[1] = sum1;
    words[2] = sum2;
    words[3] = sum3;

    // Its upper half is scrambled, and multiplied by its lower half made odd.
    const x0 = (sum2 ^ sum3) >>> 0;
    const y1 = (upper(x0, 0xe4dd58b5) + Math.imul(x0, 0xda942042) + Math.imul(sum3, 0xe4dd58b5)) | 0;
    const y0 = (Math.imul(x0, 0xe4dd58b5) ^ (y1 >>> 16)) >>> 0;
    const odd = (sum0 | 1) >>> 0;
    taken[0] = Math.imul(y0, odd);
    taken[1] = upper(y0, odd) + Math.imul(y0, sum1) + Math.imul(y1, odd);
  }
}

function join(words: Uint32Array, at: number): bigint {
  return (BigInt(words[at + 1]!) << 32n) | BigInt(words[at]!);
}

function nextOf(source: Source): bigint {
  const n = source.next();
  if (n < 0n || n >= twoTo64) throw new RangeError(`a source gave ${n}, which is not from 0 to 2^64 - 1`);
  return n;
}

/** Takes a number, for `scale` and `isBelow`. */
export function take(source: Source): void {
  if (source instanceof Pcg && source.next === Pcg.prototype.next) {
    source.advance();
    return;
  }
  const n = nextOf(source);
  taken[0] = Number(n & 0xffffffffn);
  taken[1] = Number(n >> 32n);
}

/** Multiplies the number that was taken by n, which is below 2^32. It keeps the lower 64 bits, and returns the rest. */
export function scale(n: number): number {
  const low = taken[0]!;
  const high = taken[1]!;
  const middle = upper(low, n) + lower(high, n);
  taken[0] = Math.imul(low, n);
  taken[1] = middle;
  return upper(high, n) + ((middle / twoTo32) | 0);
}

/** Reports whether what `scale` kept is below the number with these halves. */
export function isBelow(high: number, low: number): boolean {
  return taken[1]! < high || (taken[1] === high && taken[0]! < low);
}

/** Returns one of 0 to n - 1, each exactly as likely. It takes nothing from the source if n is 1. */
export function below(source: Source, n: Whole): Whole {
  if (typeof n === "bigint" || n >= twoTo32) return whole(belowBig(source, BigInt(n)));
  if (n === 1) return 0;
  for (;;) {
    take(source);
    const pick = scale(n);
    if (!isBelow(0, n) || !isBelow(0, Number(twoTo64 % BigInt(n)))) return pick;
  }
}

export function belowBig(source: Source, n: bigint): bigint {
  if (n === 1n) return 0n;
  for (;;) {
    const product = nextOf(source) * n;
    const rest = BigInt.asUintN(64, product);
    if (rest >= n || rest >= twoTo64 % n) return product >> 64n;
  }
}
