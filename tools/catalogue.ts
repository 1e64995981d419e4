// Copies the core's descriptors out of the built module. Usage: catalogue.ts BUILD_FOLDER OUTPUT_FOLDER

import { readFile, writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";
import { build } from "esbuild";
import { unwrap } from "../web/engine/bindings.ts";
import type { startInstance } from "../web/engine/instance.ts";
import { assets } from "./bundle/assets.ts";
import { optionalStageTypes, stagePages } from "./bundle/stages.ts";

const [buildFolder = "", output = ""] = process.argv.slice(2);
const outfile = `${buildFolder}/instance.mjs`;
await build({
  entryPoints: ["web/engine/instance.ts"],
  bundle: true,
  format: "esm",
  outfile,
  plugins: [assets(buildFolder, "")],
});
const start: typeof startInstance = (await import(pathToFileURL(outfile).href)).startInstance;
const { bindings } = await start(false);
const catalogue = unwrap(bindings.catalogue());
// JSON has no infinity.
const source = inspect(catalogue, { depth: null, maxArrayLength: null, maxStringLength: null });
await writeFile(`${output}/catalogue.js`, `export default ${source};\n`);
await writeFile(`${output}/stage-pages.js`, stagePages(catalogue));
unwrap(bindings.feed(await readFile("models/stories.gguf")));
unwrap(bindings.finish());
await writeFile(`${output}/optional-stages.d.ts`, optionalStageTypes(catalogue, bindings));
