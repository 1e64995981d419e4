// Prints the tables of docs/performance.md. Run it on an idle machine.

import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { serveFolder } from "../../tools/static-server.ts";
import { inFirefox } from "../support/other-browsers.js";
import { onPath } from "../support/programs.js";
import { CONTENDERS } from "./contenders.js";
import { header, median, row, short, spread } from "./report.js";

const ROUNDS = 9;
const REPEATS = 3;
const OURS = "Tokenstep, SIMD";
// Eight-bit activations can flip a near tie later on.
const LEAST_AGREEMENT = 20;

const served = new Set();
const { server, origin } = await serveFolder(".", 0, (path) => {
  served.add(path);
  return {};
});
const PAGE = `${origin}/tests/bench/`;
const call = (name, ...values) =>
  `import("${PAGE}measures.js").then((m) => m.${name}(...${JSON.stringify(values)}))`;
const browser = await chromium.launch({ executablePath: onPath("chromium") });
const devtools = await browser.newBrowserCDPSession();

/** The largest resident size that any page's process has reached, in MB. Linux only. */
async function peakMegabytes() {
  if (process.platform !== "linux") return Number.NaN;
  const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
  const peakOf = ({ id }) =>
    Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1] ?? 0);
  return Math.max(...processInfo.filter(({ type }) => type === "renderer").map(peakOf)) / 1024;
}

/** A fresh profile and process each time, so that nothing is cached or already compiled. */
async function inFreshPage(expression) {
  const page = await browser.newPage();
  await page.route(
    (url) => url.origin !== origin,
    (route) => route.abort(),
  );
  await page.goto(PAGE);
  await page.waitForTimeout(500);
  const idle = await peakMegabytes();
  served.clear();
  const value = await page.evaluate(expression);
  const memory = (await peakMegabytes()) - idle;
  await page.close();
  return {
    value,
    memory,
    files: [...served].filter((path) => !/^\/tests\/bench\/\w+\.js$/.test(path)),
  };
}

async function bestVariants(name) {
  const trials = [];
  for (const variant of CONTENDERS[name].keys())
    trials.push((await inFreshPage(call("contender", name, variant, 3))).value);
  const best = (measure) =>
    trials
      .map((trial) => median(trial[measure]))
      .reduce((at, time, i, all) => (time < all[at] ? i : at), 0);
  return {
    greedy: trials[best("character")].greedy,
    character: best("character"),
    prompt: best("prompt"),
  };
}

async function compare() {
  const results = {};
  for (const name of Object.keys(CONTENDERS)) {
    const { greedy, ...variants } = await bestVariants(name);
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

console.log(`${cpus()[0].model}, Chromium ${browser.version()}. Median (least–most); times in ms.`);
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
const lead = (measure) =>
  Math.min(
    ...Object.entries(results).flatMap(([name, result]) =>
      name.startsWith("Tokenstep") ? [] : median(result[measure]),
    ),
  ) / ours(measure);
const scaling = (await inFreshPage(call("scaling"))).value;
const widgets = (await inFreshPage(call("widgets"))).value;
await browser.close();
const [firefox] = await inFirefox(PAGE, [call("contender", OURS, 0, 9)]);
row(
  "Tokenstep, SIMD, in Firefox",
  spread(firefox.character),
  spread(firefox.prompt),
  short(firefox.load),
  "",
  "",
  firefox.greedy === results[OURS].greedy ? "200 of 200" : "differs",
);
server.close();

header("", "Measured", "Target", "Met");
const atLeast = (name, value, target, unit) =>
  row(name, short(value) + unit, `at least ${target}${unit}`, value >= target ? "yes" : "**no**");
const atMost = (name, value, target, unit) =>
  row(name, short(value) + unit, `at most ${target}${unit}`, value <= target ? "yes" : "**no**");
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
