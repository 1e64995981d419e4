// dist/tokenstep.mjs

export { count, load, train } from "../../engine/index.ts";
// For cli.mjs alone, which keeps what it downloads. It is not in the types.
export { loadModel } from "../../engine/index.ts";
export { readTable } from "../../sources/tables/index.ts";
