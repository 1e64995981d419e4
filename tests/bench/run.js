// Prints the tables of docs/performance.md. Run it on an idle machine.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { inFirefox } from "../support/other-browsers.js";
import { CONTENDERS } from "./contenders.js";
import { bestVariants, leadOverPeers, openBench } from "./harness.js";
import { atLeast, atMost, header, median, row, short, spread, targetsHeader } from "./report.js";

const ROUNDS = 9;
const REPEATS = 3;
const OURS = "Tokenstep, SIMD";
// Eight-bit activations can flip a near tie later on.
const LEAST_AGREEMENT = 20;

const { address, machine, call, inFreshPage, closeBrowser, closeServer } =
  await openBench("measures.js");

async function compare() {
  const results = {};
  for (const name of Object.keys(CONTENDERS)) {
    const { variants, trials } = await bestVariants(
      CONTENDERS[name].keys(),
      ["character", "prompt"],
      (variant) => inFreshPage(call("contender", name, variant, 3)),
    );
    const { greedy } = trials[variants.character];
    const expected = results[OURS]?.greedy ?? greedy;
    const agreement = [...expected, ""].findIndex((character, i) => character !== greedy[i]);
    if (agreement < LEAST_AGREEMENT)
      throw new Error(`${name} writes other text:\n${greedy}\n${expected}`);
    results[name] = {
      greedy,
      agreement,
      variants,
      character: [],
      prompt: [],
      load: [],
      memory: [],
    };
  }
  const limit = [];
  for (let round = 0; round < ROUNDS; round++) {
    // Right before our own turn, so that a slow spell of the machine falls on both.
    limit.push(...(await inFreshPage(call("bareLoop", REPEATS))).value);
    for (const [name, result] of Object.entries(results)) {
      const { character, prompt } = result.variants;
      const { value, memory, files } = await inFreshPage(
        call("contender", name, character, REPEATS),
      );
      const reader =
        prompt === character
          ? value
          : (await inFreshPage(call("contender", name, prompt, REPEATS))).value;
      result.character.push(...value.character);
      result.prompt.push(...reader.prompt);
      result.load.push(value.load);
      result.memory.push(memory);
      result.download ??= files.reduce(
        (sum, path) => sum + gzipSync(readFileSync(`.${path}`)).length,
        0,
      );
    }
  }
  return { results, limit };
}

console.log(`${machine}. Median (least–most); times in ms.`);
const { results, limit } = await compare();
header(
  "",
  "A character",
  "256-character prompt",
  "Load to first token",
  "Download, gzipped (MB)",
  "Peak memory (MB)",
  "Same greedy text",
);
for (const [name, { character, prompt, load, download, memory, agreement }] of Object.entries(
  results,
)) {
  row(
    name,
    spread(character),
    spread(prompt),
    spread(load),
    short(download / 1e6),
    Math.round(median(memory)),
    `${agreement} of 200`,
  );
}

const ours = (measure) => median(results[OURS][measure]);
const lead = (measure) => leadOverPeers(results, OURS, measure);
const scaling = (await inFreshPage(call("scaling"))).value;
const widgets = (await inFreshPage(call("widgets"))).value;
await closeBrowser();
const [firefox] = await inFirefox(address, [call("contender", OURS, 0, 9)]);
row(
  "Tokenstep, SIMD, in Firefox",
  spread(firefox.character),
  spread(firefox.prompt),
  short(firefox.load),
  "",
  "",
  firefox.greedy === results[OURS].greedy ? "200 of 200" : "differs",
);
closeServer();

targetsHeader();
atLeast("A character, against the fastest peer", lead("character"), 4, "×");
atLeast(
  "A character, against the scalar build",
  median(results["Tokenstep, scalar"].character) / ours("character"),
  5,
  "×",
);
atLeast(
  `A character, as a share of the limit (${spread(limit)} ms)`,
  (100 * median(limit)) / ours("character"),
  60,
  "%",
);
atLeast("Reading a prompt, against the fastest peer", lead("prompt"), 2, "×");
atLeast("Load to first token, against the fastest peer", lead("load"), 5, "×");
atMost("Click to painted table", median(widgets.usual), 16, " ms");
atMost("The same on a window hop", median(widgets.hop), 50, " ms");
row("The same after 10,000 characters", `${short(median(widgets.late))} ms`, "", "");
atMost(
  `A character in a run of 10,000, against 1,000 (${short(median(scaling.short))} ms)`,
  median(scaling.longOverShort),
  1.2,
  "×",
);
atMost("Growth of memory over those runs", scaling.growth / 1e6, 0, " MB");
atMost(
  "WebAssembly memory with ten widgets, 1,000 characters each",
  widgets.memoryBytes / 1e6,
  64,
  " MB",
);
atMost("A 100,000-character prompt, against one window", median(scaling.longPrompt), 1.25, "×");
atMost("`sample` with top-p on 151,936 logits", median(scaling.largeVocabulary), 16, " ms");
atMost(
  "The same, against a tenth of the vocabulary",
  median(scaling.largeVocabulary) / median(scaling.smallVocabulary),
  12,
  "×",
);
row(
  "`sample` on 151,936 logits with a temperature too",
  `${short(median(scaling.withTemperature))} ms`,
  "",
  "",
);
