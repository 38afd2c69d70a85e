// Times one loader: rulesheet, or Luban's bin or json. Each starts from the bytes of its files.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { now } from "./clock.mjs";

const require = createRequire(import.meta.url);

/** @typedef {{ id: number | bigint, price: number | bigint }} Item */
/** @typedef {{ rows: readonly Item[], get(id: number | bigint): Item }} Items */

/**
 * @param {string} format
 * @param {(bytes: Buffer) => unknown} open
 * @returns {() => Items}
 */
function luban(format, open) {
  const { Tables } = require(`./luban-js/typescript-${format}/schema.js`);
  const folder = `typescript-${format}-data`;
  const files = new Map(readdirSync(folder).map((name) => [name.split(".")[0], readFileSync(`${folder}/${name}`)]));
  return () => {
    const items = new Tables((/** @type {string} */ name) => open(files.get(name))).Items0;
    return { rows: items.getDataList(), get: (id) => items.get(id) };
  };
}

/** @type {Record<string, () => Promise<() => Items>>} */
const loaders = {
  async rulesheet() {
    const { load } = await import("./js/items/index.js");
    const bytes = readFileSync("items/tables.bytes");
    return () => load(bytes).items0;
  },
  async bin() {
    const ByteBuf = require("./luban-js/luban/ByteBuf.js").default;
    return luban("bin", (bytes) => new ByteBuf(bytes));
  },
  json: async () => luban("json", (bytes) => JSON.parse(bytes.toString())),
};

const load = await loaders[process.argv[2]]();
let prices = 0;
const [first, ...later] = Array.from({ length: 12 }, () => {
  globalThis.gc();
  const start = now();
  const items = load();
  const seconds = now() - start;
  prices = items.rows.reduce((sum, row) => sum + Number(items.get(row.id).price), 0);
  return seconds;
});
console.log(JSON.stringify({ first, median: later.sort((a, b) => a - b)[5], prices }));
