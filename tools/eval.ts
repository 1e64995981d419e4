// A model's loss on a text, through the shipped engine, in consecutive windows with no other context.
// Usage: eval.ts MODULE TEXT

import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { decodeText } from "../web/base/text-file.ts";
import type { Load } from "../web/engine/api.ts";

const [module = "", path = ""] = process.argv.slice(2);
const load: Load = (await import(pathToFileURL(module).href)).load;
const engine = await load();
const text = decodeText(
  await readFile(path).catch(({ code }) => {
    console.error(`Cannot read ${path} (${code}).`);
    process.exit(1);
  }),
);
const { window } = engine.model;

let nats = 0;
let count = 0;
const ids = engine.encode(text);
for (let start = 0; start + window < ids.length; start += window) {
  let context = "";
  for (let i = start; i < start + window; i++, count++) {
    context += engine.vocabulary[ids[i] ?? 0];
    nats -= Math.log(
      engine.step(context, "temperature", {}, 0).probabilities[ids[i + 1] ?? 0] ?? 0,
    );
  }
}

if (count === 0) {
  console.error(
    `${path} is too short: it needs more than ${window} characters that the model knows.`,
  );
  process.exitCode = 1;
} else {
  const mean = nats / count;
  console.log(
    `${(mean / Math.LN2).toFixed(4)} bits (${mean.toFixed(4)} nats) a character, over ${count} characters`,
  );
}
