// Copies the core's descriptors out of the built module. Usage: catalogue.ts BUILD_FOLDER OUTPUT

import { writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";
import { build } from "esbuild";
import type { startInstance } from "../web/engine/instance.ts";
import { assets } from "./bundle/assets.ts";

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
const catalogue = (await start(false)).bindings.catalogue();
if (catalogue instanceof Error) throw catalogue;
// JSON has no infinity.
const source = inspect(catalogue, { depth: null, maxArrayLength: null, maxStringLength: null });
await writeFile(output, `export default ${source};\n`);
