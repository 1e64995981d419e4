// Copies dist/ with a real model on offer, for a static host. Usage: site.ts OUTPUT_FOLDER MODEL

import { cp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { offering } from "./offering.ts";

const [out = "build/site", model = ""] = process.argv.slice(2);
await rm(out, { recursive: true, force: true });
await cp("dist", out, { recursive: true, filter: (path) => !path.endsWith(".whl") });
await cp(model, join(out, basename(model)));
await cp("models/README.md", join(out, "MODELS.md"));
// The grading page fetches nothing.
const isPage = (name: string): boolean => name.endsWith(".html") && name !== "grade.html";
for (const name of (await readdir(out)).filter(isPage)) {
  const page = await readFile(join(out, name), "utf8");
  await writeFile(join(out, name), offering(page, [encodeURIComponent(basename(model))]));
}
console.log(`Wrote ${out}/.`);
