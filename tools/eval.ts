// A model's loss on a text, through the shipped engine, in consecutive windows with no other context.
// Usage: eval.ts MODULE MODEL TEXT [WINDOW]

import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { decodeText } from "../web/base/text-file.ts";
import type { Engine, Load } from "../web/engine/api.ts";

const BLANK_LINE = "\n\n";

/** As in training, an end token takes the place of each blank line. */
function idsOf(engine: Engine, text: string): number[] {
  const [end] = engine.subwords?.endIds ?? [];
  if (end === undefined) return [...engine.encode(text)];
  return text
    .split(BLANK_LINE)
    .flatMap((story, index) => [...(index > 0 ? [end] : []), ...engine.encode(story)]);
}

/** Those of the text that the ids stand for, so that any two vocabularies can be compared. */
function charactersIn(engine: Engine, ids: number[]): number {
  const others = ids.filter((id) => !engine.subwords?.endIds.includes(id));
  return [...engine.decode(others)].length + BLANK_LINE.length * (ids.length - others.length);
}

async function measure([module = "", model = "", path = "", shorter]: string[]): Promise<string> {
  const load: Load = (await import(pathToFileURL(module).href)).load;
  const engine = await load({ model });
  const window = shorter ? Number(shorter) : engine.model.window;
  if (!Number.isInteger(window) || window < 1 || window > engine.model.window)
    throw new Error(`WINDOW must be a whole number from 1 to ${engine.model.window}.`);
  const ids = idsOf(engine, decodeText(await readFile(path)));
  if (ids.length <= window)
    throw new Error(`${path} is too short: it needs more than ${window} tokens.`);
  let [nats, scored] = [0, 0];
  for (; scored + window < ids.length; scored += window)
    for (const log of engine.score(ids.slice(scored, scored + window + 1)).logProbabilities)
      nats -= log;
  const count = charactersIn(engine, ids.slice(1, scored + 1));
  const mean = nats / count;
  const inTokens = engine.subwords ? ` in ${scored} tokens` : "";
  return `${(mean / Math.LN2).toFixed(4)} bits (${mean.toFixed(4)} nats) a character, over ${count} characters${inTokens}`;
}

try {
  console.log(await measure(process.argv.slice(2)));
} catch (error) {
  console.error(`make eval: ${(error as Error).message}`);
  process.exitCode = 1;
}
