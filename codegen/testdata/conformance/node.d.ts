// All that the tests' programs use of Node. Generated code has no use of it, which tsc proves on the library alone.
declare module "node:fs" {
  export function readFileSync(path: string | 0): Uint8Array;
  export function readFileSync(path: string | 0, encoding: "utf8"): string;
}
declare const console: { log(...values: unknown[]): void };
