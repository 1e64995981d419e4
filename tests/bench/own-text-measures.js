// Runs in the browser.

import { count, load, train } from "/dist/tokenstep.mjs";
import { longestBlock, newWidget, time, warmUp } from "./timing.js";

const ADDRESS = "/build/bench/text.txt";
const text = await (await fetch(ADDRESS)).text();

/** The text's lines in a scrambled order, again and again. */
function textOf(length) {
  const lines = text.split("\n");
  let long = "";
  for (let state = 1; long.length < length; state = (state * 48271) % 2147483647)
    long += `${lines[state % lines.length]}\n`;
  return long.slice(0, length);
}

/** Up to the first step. The module has been compiled, as in a page with a widget. */
export async function counting(unit, length) {
  const long = textOf(length);
  await count("a");
  let [engine, milliseconds] = [];
  const block = await longestBlock(async () => {
    milliseconds = await time(async () => {
      engine = await count(long, { unit });
      engine.step(long.slice(0, 50), "top-p", {}, 0);
    });
  });
  return { milliseconds, block, megabytes: engine.memoryBytes / 1e6 };
}

/** The times of steps that make no checkpoint, and GFLOP/s of the bare loop between them. */
export async function steps() {
  const bare = await WebAssembly.instantiateStreaming(fetch("/build/bench/bare_loop.wasm"));
  const loop = () => bare.instance.exports.multiply_add_floats(1e7, 0.5, 1);
  await warmUp(loop);
  const [times, rates] = [[], []];
  let last;
  const onProgress = ({ step, checkpoint }) => {
    if (step > 100 && step !== checkpoint.step) times.push(performance.now() - last);
    const start = performance.now();
    if (step > 100 && step % 10 === 0) {
      loop();
      rates.push(960 / (performance.now() - start));
    }
    last = performance.now();
  };
  await train(text, { until: 200, onProgress });
  return { times, rates };
}

/** In bits a character on the last tenth, through the engine. */
export async function heldOut(seed) {
  const engine = await load({ model: (await train(text, { seed })).model });
  const tenth = text.slice(text.length - Math.floor(text.length / 10));
  return Math.log2(engine.score(tenth).perplexity);
}

/** From a click on Train until the widget offers more. */
export async function inWidget(training) {
  const { shadowRoot } = await newWidget({ corpus: ADDRESS, show: "training", training });
  const buttonNamed = async (name) => {
    for (;;) {
      const buttons = [...shadowRoot.querySelectorAll("button:enabled")];
      const found = buttons.find(({ textContent }) => textContent.trim() === name);
      if (found) return found;
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  };
  (await buttonNamed("Train")).click();
  let milliseconds;
  const block = await longestBlock(async () => {
    milliseconds = await time(() => buttonNamed("Train more"));
  });
  return { seconds: milliseconds / 1000, block, isHidden: document.hidden };
}
