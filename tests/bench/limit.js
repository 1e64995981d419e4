// Runs in the browser.

import { median } from "./report.js";
import { repeat, time, warmUp } from "./timing.js";

/** Ways to walk the weights: how many streams, and how many weights of one at a time. */
const WALKS = [
  [1, 4096],
  ...[2, 4, 6, 8, 12, 16].flatMap((streams) => [128, 512].map((piece) => [streams, piece])),
];

/**
 * Gives a function that times a pass of bare_loop.cpp over so many weights, in milliseconds, as the
 * mean of `passes`. The limit is the walk that does best in a trial on this machine.
 */
export async function bareLoopOver(weights, passes) {
  const { exports } = (await WebAssembly.instantiateStreaming(fetch("/build/bench/bare_loop.wasm")))
    .instance;
  new Int8Array(exports.memory.buffer, exports.weights_address(), weights).fill(3);
  const timeWalk = async (walk, count) => {
    const loop = () => {
      for (let i = 0; i < count; i++) exports.multiply_accumulate(weights, ...walk, i);
    };
    return (await time(loop)) / count;
  };
  await warmUp(() => timeWalk(WALKS[0], 1));
  const trials = await repeat(WALKS.length, async (i) =>
    median(await repeat(3, () => timeWalk(WALKS[i], Math.ceil(passes / 12)))),
  );
  return () => timeWalk(WALKS[trials.indexOf(Math.min(...trials))], passes);
}
