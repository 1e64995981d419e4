// dist/tokenstep.mjs

export { load } from "../../engine/index.ts";
export { readTable } from "../../sources/tables/index.ts";
