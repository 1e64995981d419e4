import { readFileSync } from "node:fs";

const PASSAGES = readFileSync(
  new URL("../fixtures/subword/passages.jsonl", import.meta.url),
  "utf8",
)
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

export const carriagesOf = (engine) => PASSAGES.filter(({ model }) => model === engine.model.name);

/** Against Transformers in float32, over its five likeliest tokens at every position. */
export function compareOver(engine, { ids, top }) {
  let [gap, otherFavourites] = [0, 0];
  for (const [index, likeliest] of top.entries()) {
    const { id, modelProbabilities } = engine.step(ids.slice(0, index + 1), "greedy", {}, 0);
    for (const [token, probability] of likeliest)
      gap = Math.max(gap, Math.abs(modelProbabilities[token] - probability));
    if (id !== likeliest[0][0]) otherFavourites++;
  }
  return { gap, otherFavourites, positions: top.length };
}
