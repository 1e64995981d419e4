// Runs in the browser. Times are in milliseconds.

import { CONTENDERS } from "./contenders.js";
import { bareLoopOver } from "./limit.js";
import { repeat, time, timeToPaint, warmUp } from "./timing.js";

const PROMPT = "The cat sat on the";
const STORY =
  "One day a small robot found a red kite in a tall tree, and took it to the park. ".repeat(4);

// Each run starts with a letter of its own, so that no cache has seen it.
let runs = 0;
const unseen = (text) =>
  "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"[runs++ % 52] + text.slice(1);

export async function contender(name, variant, { writes, reads }) {
  let write;
  const load = await time(async () => {
    write = await CONTENDERS[name][variant]();
    await write(PROMPT, 1);
  });
  const greedy = await write(PROMPT, 200);
  const perCharacter = async () => {
    const prompt = unseen(PROMPT);
    await write(prompt, 1);
    return (await time(() => write(prompt, 200))) / 200;
  };
  const readPrompt = () => time(() => write(unseen(STORY.slice(0, 256)), 1));
  await warmUp(async () => {
    await perCharacter();
    await readPrompt();
  });
  return {
    load,
    greedy,
    token: await repeat(writes, perCharacter),
    prompt: await repeat(reads, readPrompt),
  };
}

export async function bareLoop(repeats) {
  const { matrixWeights } = await (await fetch("/build/bench/characters.json")).json();
  return repeat(repeats, await bareLoopOver(matrixWeights, 1000));
}

export async function scaling() {
  const engine = await (await import("/dist/tokenstep.mjs")).load();
  const perCharacter = async (count) => {
    let text = unseen(PROMPT);
    const write = () => {
      for (let i = 0; i < count; i++)
        text += engine.step(text, "top-p", { temperature: 0.7 }, runs).token;
    };
    return (await time(write)) / count;
  };
  // Bell-shaped, as real logits are.
  const topP = async (size, params) => {
    const logits = Float32Array.from(
      { length: size },
      () => 6 * (Math.random() + Math.random() + Math.random()),
    );
    const calls = Math.round(1e6 / size);
    const sample = () => {
      for (let i = 0; i < calls; i++) engine.sample(logits, "top-p", params, i);
    };
    return (await repeat(11, async () => (await time(sample)) / calls)).slice(2);
  };
  const read = (start, length) => {
    const prompt = STORY.repeat(320).slice(start, start + length);
    return time(() => engine.step(prompt, "top-p", {}, 1));
  };
  await perCharacter(3000);
  const memory = engine.memoryBytes;
  // In turns, and over equal spans of time, so that a slow spell of the machine falls on both.
  const tenShortRuns = async () =>
    (await repeat(10, () => perCharacter(1000))).reduce((a, b) => a + b) / 10;
  const pairs = await repeat(15, async () => [await tenShortRuns(), await perCharacter(10_000)]);
  return {
    short: pairs.map(([short]) => short),
    longOverShort: pairs.map(([short, long]) => long / short),
    growth: engine.memoryBytes - memory,
    longPrompt: await repeat(15, async (i) => (await read(i, 100_096)) / (await read(i + 20, 256))),
    smallVocabulary: await topP(15_194, { p: 0.9 }),
    largeVocabulary: await topP(151_936, { p: 0.9 }),
    withTemperature: await topP(151_936, { p: 0.9, temperature: 0.7 }),
  };
}

const timeClick = (widget) =>
  timeToPaint(() => widget.shadowRoot.querySelector(".primary").click());

export async function widgets() {
  await import("/dist/tokenstep.js");
  const all = Array.from({ length: 10 }, (_, seed) =>
    Object.assign(document.createElement("token-step"), { seed }),
  );
  document.body.append(...all);
  await Promise.all(all.map((widget) => widget.generate(1000)));
  const { memoryBytes } = await Tokenstep.engine();

  const [widget] = all;
  for (const other of all.slice(1)) other.remove();
  widget.prompt = "Once upon a time";
  const clicks = { usual: [], hop: [] };
  for (let i = 0; i < 1200; i++) {
    const { length } = widget.text;
    clicks[length > 256 && length % 128 === 1 ? "hop" : "usual"].push(await timeClick(widget));
  }
  await widget.generate(8800);
  clicks.late = await repeat(100, () => timeClick(widget));
  return { memoryBytes, ...clicks };
}
