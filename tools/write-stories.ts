// Has the built-in model write the sample text `stories`. Usage: write-stories.ts MODULE OUTPUT

import { writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import type { Load } from "../web/engine/api.ts";

const LENGTH = 300_000;
const RUN = 5000;
const BETWEEN_STORIES = "\n\n";
const PARAMS = { temperature: 0.8, minP: 0.1 };

const [module = "", out = ""] = process.argv.slice(2);
const load: Load = (await import(pathToFileURL(module).href)).load;
const engine = await load();

const stories: string[] = [];
for (let seed = 0; stories.join(BETWEEN_STORIES).length < LENGTH; seed++) {
  const { text } = engine.generate(BETWEEN_STORIES, "min-p", PARAMS, seed, RUN);
  // A run's first story may start in the middle, and its last is cut off.
  stories.push(...text.split(BETWEEN_STORIES).slice(1, -1));
}
await writeFile(out, `${stories.join(BETWEEN_STORIES)}\n`);
