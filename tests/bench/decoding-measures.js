// Runs in the browser. Times are in milliseconds.

import { load } from "/dist/tokenstep.mjs";
import { repeat, time, warmUp } from "./timing.js";

function timed(make) {
  const start = performance.now();
  return [make(), performance.now() - start];
}

/** For each pattern: a mask that is made for the first time, and then one for each token of a match. */
export async function masks(model, cases) {
  const engine = await load({ model });
  engine.model.sha256; // Else the file would be hashed in between.
  const first = await time(() => engine.mask("a"));
  await warmUp(() => engine.mask(".*"));
  const results = [];
  for (const [pattern, match] of cases) {
    const ids = engine.encode(match);
    // An empty group more each time, so that nothing is remembered.
    const cold = await repeat(9, (i) => time(() => engine.mask(pattern + "()".repeat(i + 1))));
    const along = await repeat(ids.length, (i) =>
      time(() => engine.mask(pattern, ids.subarray(0, i))),
    );
    results.push({ pattern, cold, along });
  }
  return { first, results };
}

/** Plain and speculative runs take turns. Each has a prompt of its own, read beforehand. */
export async function speculation(model, draftModel, prompts, [mode, params], count) {
  const [engine, draft] = [await load({ model }), await load({ model: draftModel })];
  for (const each of [engine, draft]) each.model.sha256;
  await warmUp(() => engine.speculate(draft, "Warm", mode, params, 0, 10));
  const results = [];
  for (const [seed, prompt] of prompts.entries()) {
    // Greedy gives both the same text, and the second must not find it in the cache.
    const [one, other] = [prompt, `\n${prompt}`].map((text) => engine.encode(text));
    for (const each of [engine, draft]) for (const ids of [one, other]) each.readAhead(ids, 1000);
    const [plain, plainTime] = timed(() => engine.generate(one, mode, params, seed, count));
    const [run, runTime] = timed(() => engine.speculate(draft, other, mode, params, seed, count));
    results.push({
      plain: plainTime / plain.ids.length,
      speculative: runTime / run.ids.length,
      perPass: run.ids.length / run.rounds.reduce((sum, { passes }) => sum + passes, 0),
    });
  }
  return results;
}
