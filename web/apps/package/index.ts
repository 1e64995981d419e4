// dist/tokenstep.mjs

// For cli.mjs alone, which keeps what it downloads. It is not in the types.
export { count, load, loadModel, train } from "../../engine/index.ts";
export { readTable } from "../../sources/tables/index.ts";
