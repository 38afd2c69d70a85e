import type { Whole } from "./values.js";

/** The members of an enum, whose values are their names. */
export class Enum<E extends string, N extends Whole = number> {
  /** In the order of their declaration. */
  readonly values: readonly E[];
  private readonly numbers: ReadonlyMap<string, N>;
  private readonly names: ReadonlyMap<N, E>;

  constructor(members: readonly (readonly [E, N])[]) {
    this.values = Object.freeze(members.map(([name]) => name));
    this.numbers = new Map(members);
    this.names = new Map(members.map(([name, number]) => [number, name]));
  }

  /** Returns the member of exactly that name. */
  parse(name: string): E | undefined {
    return this.numbers.has(name) ? (name as E) : undefined;
  }

  numberOf(member: E): N {
    return this.numbers.get(member)!;
  }

  fromNumber(number: N): E | undefined {
    return this.names.get(number);
  }
}
