// dist/tokenstep.mjs

export { count, load, train } from "../../engine/index.ts";
export { readTable } from "../../sources/tables/index.ts";
