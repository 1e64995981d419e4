// Runs in the browser: the measures of a real model. Times are in milliseconds.

import { CONTENDERS, loadEngine, MODEL } from "./large-contenders.js";
import { repeat, time, warmUp } from "./timing.js";

// Every word is one token. The question's first tokens are far from ties.
const QUESTION = "The capital of France is";
export const STORY =
  " day a small robot found a red ball in a tall tree, and took it to the park. One";
const OPENERS = "One That This Each Every Some Another Any Last Next All On By In At For".split(
  " ",
);
const SHORT = 6;
const GREEDY_TOKENS = 12;

/** The prompts as tokens, so that every contender is given the same ones. */
export async function describeModel() {
  const engine = await loadEngine();
  const tokenize = (text) => {
    const [words, ids] = [text.match(/ ?\w+|\S/g), engine.encode(text)];
    if (words.length !== ids.length) throw new Error(`A word is several tokens in: ${text}`);
    return words.map((token, i) => ({ id: ids[i], token }));
  };
  return {
    question: tokenize(QUESTION),
    story: tokenize(STORY.repeat(25)),
    openers: OPENERS.flatMap(tokenize),
  };
}

/** What every contender's load includes, and none can shorten. */
export const fetchAlone = () =>
  time(async () => (await fetch(MODEL)).body.pipeTo(new WritableStream()));

/** `plan` has how many tokens to `write` and to `read`, and how many `writes` and `reads` to time. */
export async function contender(name, variant, { question, story, openers }, plan) {
  const { start, variants } = CONTENDERS[name];
  let runtime;
  const load = await time(async () => {
    runtime = await start(variants[variant]);
    await runtime.write(question, 1, "top-p");
  });
  const { write } = runtime;

  // Each timing starts with a word of its own, so that no cache has seen it.
  const [spare, ...unused] = openers;
  const unseen = (length) => [unused.pop(), ...story.slice(0, length - 1)];
  const perToken = async () => {
    const prompt = unseen(SHORT);
    // All but the last token, so that each token written costs one pass through the model.
    await write(prompt.slice(0, -1), 1, "top-p");
    return (await time(() => write(prompt, plan.write, "top-p"))) / plan.write;
  };
  const readPrompt = () => {
    const prompt = unseen(plan.read);
    return time(() => write(prompt, 1, "top-p"));
  };

  let turn = 0;
  await warmUp(() => write([spare, ...story.slice(turn++ % 19).slice(0, 15)], 4, "top-p"));
  return {
    load,
    token: await repeat(plan.writes, perToken),
    prompt: await repeat(plan.reads, readPrompt),
    greedy: plan.checksText && plan.writes > 0 && (await write(question, GREEDY_TOKENS, "greedy")),
  };
}
