import { createRequire } from "node:module";
import type { Plugin } from "esbuild";

/** `decodeText` hears only chardet's Unicode recognisers. The others' tables are 11 KB gzipped. */
export const unicodeOnly: Plugin = {
  name: "unicode-only",
  setup: (build) =>
    build.onLoad({ filter: /chardet.lib.encoding.(sbcs|mbcs|iso2022)\.js$/ }, ({ path }) => ({
      contents: Object.keys(createRequire(import.meta.url)(path))
        .map((name) => `exports.${name} = class { match() {} };`)
        .join("\n"),
    })),
};
