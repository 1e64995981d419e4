// Prints the table of gaps in models/README.md, for each file of `make model` in downloads/.

import { existsSync } from "node:fs";
import { load } from "../../dist/tokenstep.mjs";
import { RELEASES } from "../../web/sources/releases.ts";
import { carriagesOf, compareOver } from "../support/passages.js";
import { header, row } from "./report.js";

header("`NAME`", "Largest gap in prose", "In verse", "Positions with another favourite");
for (const { name } of RELEASES.filter(({ name }) => existsSync(`downloads/${name}.gguf`))) {
  const engine = await load({ model: `downloads/${name}.gguf` });
  const found = carriagesOf(engine).map((passage) => compareOver(engine, passage));
  const total = (key) => found.reduce((sum, each) => sum + each[key], 0);
  row(
    `\`${name}\``,
    ...found.map(({ gap }) => gap.toFixed(3)),
    `${total("otherFavourites")} of ${total("positions")}`,
  );
}
