// What a game's code sees of the sample. Each line under @ts-expect-error must not compile.

import { readFileSync } from "node:fs";
import { BannersID, Chance, Decimal, Duration, ItemID, KindEnum, load, loadLazy, Pcg, Rarity, Time } from "./data/index.js";
import type { CompoundsRowEffect, Tables } from "./data/index.js";
import * as narrow from "./narrow/index.js";

export function misuse(t: Tables): void {
  // @ts-expect-error A number is no id.
  t.items.get(1001);
  // @ts-expect-error Nor is another table's id.
  t.items.get(BannersID(1));
  // @ts-expect-error A row may be missing.
  void t.items.get(ItemID(1)).name;
  // @ts-expect-error A row cannot be changed.
  t.items.mustGet(ItemID(1)).name = "";
  // @ts-expect-error Nor can its lists.
  t.compounds.rows[0]!.ids.push(1);
  // @ts-expect-error Nor its maps.
  t.compounds.rows[0]!.bonus.clear();
  // @ts-expect-error A member is of one enum.
  t.items.byRarity("gold");
}

/** It has no return at its end, so it compiles only if the cases are all there are. */
function describe(effect: CompoundsRowEffect): string {
  switch (effect.$type) {
    case "cost":
      return `${effect.count} ${effect.itemRow(t).name}`;
    case "mend":
      return `${effect.share}`;
  }
}

function outcome(run: () => unknown): string {
  try {
    return String(run());
  } catch (error) {
    return String(error);
  }
}

const bytes = readFileSync("data/tables.bytes");
const t = load(bytes);
const shifted = new Uint8Array(bytes.length + 3);
shifted.set(bytes, 3);
const fromView = load(new DataView(shifted.buffer, 3));
const fromBuffer = load(shifted.buffer.slice(3));
shifted.fill(0);

// The constants are last in the file.
const damaged = Uint8Array.from(bytes, (byte, i) => (i === bytes.length - 1 ? byte ^ 1 : byte));
const lazy = loadLazy(damaged);

const compound = t.compounds.rows[0]!;

class Counted extends Pcg {
  calls = 0;

  override next(): bigint {
    this.calls++;
    return super.next();
  }
}
const counted = new Counted(1, 2);

for (const run of [
  () => [fromView, fromBuffer].map((each) => each.items.byRarity(Rarity.Epic).length === t.items.byRarity("epic").length),
  () => t.compounds.rows.map((row) => row.effect && describe(row.effect)),
  () => JSON.stringify(t.moments.rows),
  () => [KindEnum.parse("toString"), KindEnum.fromNumber(-1), t.items.get(ItemID(1001.5)), t.items.get(ItemID(NaN))],
  () => [t.levels.at("common", NaN)?.level, t.levels.next("common", NaN)?.level],
  () => t.items.mustGet(ItemID(7)),
  () => narrow.load(bytes),
  () => load("tables.bytes" as never),
  () => [new Decimal(-25, 1000), new Decimal(1, 3), new Decimal(-0), t.scalars.rows[1]!.mult, new Chance(2, 8)],
  () => [new Decimal(-5, 2).times(1), new Decimal(1, 10).times(30), new Decimal(3, 2).times(2n ** 60n)],
  () => new Decimal(3, 2).times(2 ** 53),
  () => [new Decimal(2n ** 53n + 1n).toNumber(), new Decimal(-(2n ** 55n) - 5n, 4n).toNumber(), t.scalars.rows[1]!.mult.toNumber()],
  () => new Decimal(10) < new Decimal(9),
  () => new Chance(3, 2),
  () => [Duration.fromMilliseconds(-1.5), new Duration(365n * 86_400_000_000_001n).milliseconds, t.moments.rows[1]!.wait.seconds],
  () => [Time.from(new Date(-1)), Time.from(0).equals(new Time(0)), t.moments.rows[0]!.at.toDate().toISOString()],
  () => Time.from(new Date("never")),
  () => new Pcg(-1, 2).next() === new Pcg(2n ** 64n - 1n, 2n).next(),
  () => new Pcg(0.5, 1),
  () => new Pcg(2n ** 64n, 1),
  () => new Chance(1, 2).roll({ next: () => -1n }),
  () => [new Chance(1, 2).roll(counted) === new Chance(1, 2).roll(new Pcg(1, 2)), counted.calls],
  () => load(damaged),
  () => [lazy.digest === t.digest, lazy.compounds.rows[0]!.price!.itemRow(lazy) === lazy.items.get(ItemID(1001))],
  () => lazy.config,
  () => lazy.config,
  () => narrow.loadLazy(bytes).items.length,
  () => narrow.loadLazy(bytes).scalars,
  () => [t, lazy, t.items, t.config, compound, compound.price!, compound.recipe[0]!, compound.effect!].map((each) => Reflect.set(each, "a", 1)),
  // The compiler takes a row for this.
  () => ((cost: { count: number }) => cost.count++)(compound.price!),
]) {
  console.log(outcome(run));
}
