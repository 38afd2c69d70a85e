import { readFileSync } from "node:fs";
import { now } from "./clock.mjs";
import { load, Pcg } from "./js/pool/index.js";

const pool = load(readFileSync("pool/tables.bytes")).drops.pool();
const source = new Pcg(1n, 2n);
const picks = 2_000_000;

const rates = Array.from({ length: 7 }, () => {
  const start = now();
  let prizes = 0;
  for (let i = 0; i < picks; i++) prizes += pool.pick(source).row.prize;
  if (prizes === 0) throw new Error("nothing was won");
  return picks / (now() - start);
});
console.log(JSON.stringify({ picks: rates.sort((a, b) => a - b)[3] }));
