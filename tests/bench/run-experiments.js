// Prints the table of experiments in docs/performance.md. Run it on an idle machine.

import { readFileSync } from "node:fs";
import { openBench } from "./harness.js";
import { header, median, row, short } from "./report.js";
import { repeat } from "./timing.js";

const ROUNDS = 3;
const STORIES = readFileSync("models/texts/stories.txt", "utf8").replace(/[^\w .,]+/g, " ");

const tries = (count) => ({ show: "tries", tries: count, expect: "the" });
const typed = (length) => ({ show: "compare", lanes: `text='${STORIES.slice(0, length)}'` });
/** A name, the part that it shows, its attributes, and those of a tenth of the work. */
const CASES = [
  ["Compare, as it opens", "lane-text", { show: "compare" }],
  ["A typed text of 10,000 characters", "lane-text", typed(10_000), typed(1000)],
  ["Tries, as it opens", "try", { show: "tries" }],
  ["1,000 tries", "try", tries(1000), tries(100)],
  ["The variety plot, as it opens", "panel", { show: "variety" }],
  ["8 beams of 40 tokens", "beam", { show: "beam", "beam-width": 8, "beam-length": 40 }],
];

const { measure, close } = await openBench("experiments.js");

async function costOf(...call) {
  const costs = await repeat(ROUNDS, () => measure("filling", ...call));
  const medianOf = (kind) => median(costs.map((cost) => cost[kind]));
  return { time: medianOf("time"), block: medianOf("block") };
}

header("View", "Source", "Time (ms)", "Longest block (ms)", "Against a tenth (at most 12)");
for (const [name, part, larger, smaller] of CASES) {
  for (const source of ["model", "words"]) {
    const { time, block } = await costOf(source, larger, part);
    const growth = smaller ? short(time / (await costOf(source, smaller, part)).time) : "";
    row(name, source, short(time), short(block), growth);
  }
}
await close();
