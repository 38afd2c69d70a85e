// Throughout, `want` is a part of the program's schema, and `have` one of the snapshot.

import type { Directory, Part, Rule } from "./directory.js";
import { MismatchError } from "./errors.js";

/** The snapshot's part for each of the program's that it has. */
export type Partners = ReadonlyMap<Part, Part>;

/** Pairs a program's parts with a snapshot's by name, or throws a MismatchError. */
export function match(program: Directory, snapshot: Directory): Partners {
  const partners = new Map<Part, Part>();
  pairByName(partners, program.tables, snapshot.tables);
  for (const [want, have] of partners) {
    for (const wanted of want.rules) {
      const given = have.rule(wanted.name);
      if (given === undefined) {
        if (!wanted.lenient) refuse(want, `the program has ${spell(program, wanted)}, and the snapshot does not`);
        continue;
      }
      const paired = wanted.parts.every((number, i) => partners.get(program.parts[number]!) === snapshot.parts[given.parts[i]!]);
      if (wanted.parts.length !== given.parts.length || !paired) {
        refuse(want, `the program has ${spell(program, wanted)}, and the snapshot has ${spell(snapshot, given)}`);
      }
    }
    const extra = have.rules.find((given) => !given.lenient && want.rule(given.name) === undefined);
    if (extra !== undefined) refuse(want, `the snapshot has ${spell(snapshot, extra)}, and the program does not`);
  }
  return partners;
}

function refuse(want: Part, cause: string): never {
  throw new MismatchError(`${want.path}: ${cause}`);
}

function pairByName(partners: Map<Part, Part>, wanted: readonly Part[], given: readonly Part[]): void {
  const byName = new Map<string, Part[]>();
  for (const have of given) {
    for (const name of [have.name, ...have.earlierNames]) byName.set(name, [...(byName.get(name) ?? []), have]);
  }
  const takers = new Map<Part, Part>();
  for (const want of wanted) {
    const [have, rival] = new Set([want.name, ...want.earlierNames].flatMap((name) => byName.get(name) ?? []));
    if (have === undefined) {
      if (want.parent === undefined) refuse(want, "the program has this table, and the snapshot lacks it");
      if (want.blank !== undefined || want.parent.kind === "union") continue;
      refuse(want, `the program needs its ${want.type}, and the snapshot lacks it`);
    }
    if (rival !== undefined) refuse(want, `the program has one where the snapshot has both ${have.name} and ${rival.name}`);
    const taker = takers.get(have);
    if (taker !== undefined) refuse(want, `the program has both it and ${taker.name} where the snapshot has only ${have.name}`);
    takers.set(have, want);
    pair(partners, want, have);
  }
}

function pair(partners: Map<Part, Part>, want: Part, have: Part): void {
  partners.set(want, have);
  if (want.kind !== have.kind || want.type !== have.type) {
    refuse(want, `the type is ${want.type} in the program and ${have.type} in the snapshot`);
  }
  const numbers = new Map(want.members.map((member) => [member.name, member.number]));
  for (const { name, number } of have.members) {
    const wanted = numbers.get(name) ?? number;
    if (wanted !== number) refuse(want, `the member ${name} is ${wanted} in the program and ${number} in the snapshot`);
  }
  if (want.holds > 0) want.parts.forEach((inner, i) => pair(partners, inner, have.parts[i]!));
  else pairByName(partners, want.parts, have.parts);
}

/** Returns the like of "key [items.id]". */
function spell(directory: Directory, rule: Rule): string {
  if (rule.parts.length === 0 && rule.name.includes(".")) return rule.name;
  const paths = rule.parts.slice(0, 8).map((number) => directory.parts[number]!.path);
  return `${rule.name} [${paths.join(", ")}]`;
}
