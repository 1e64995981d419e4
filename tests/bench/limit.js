// Runs in the browser.

import { repeat, time, warmUp } from "./timing.js";

/** Milliseconds for one pass of bare_loop.cpp over so many weights, as the mean of `passes`. */
export async function timeBareLoop(weights, passes, repeats) {
  const { exports } = (await WebAssembly.instantiateStreaming(fetch("/build/bench/bare_loop.wasm")))
    .instance;
  new Int8Array(exports.memory.buffer, exports.weights_address(), weights).fill(3);
  const loop = () => {
    for (let i = 0; i < passes; i++) exports.multiply_accumulate(weights, i);
  };
  await warmUp(loop);
  return repeat(repeats, async () => (await time(loop)) / passes);
}
