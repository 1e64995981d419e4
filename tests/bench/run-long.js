// Prints the table of long runs in docs/performance.md. Run it on an idle machine.
// With a copy of another build's tokenstep.mjs in build/bench/, it also compares the two.

import { existsSync } from "node:fs";
import puppeteer from "puppeteer-core";
import { serveFolder } from "../../tools/static-server.ts";
import { onPath } from "../support/programs.js";
import { header, median, row, short, spread } from "./report.js";

const OTHER_BUILD = "build/bench/tokenstep.mjs";
const SOURCES = {
  "the model": {},
  "the model, with penalties": { "frequency-penalty": 0.001, runtime: "vllm" },
  "a table": { source: "unsure" },
  "a table, with penalties": { source: "unsure", "frequency-penalty": 0.001 },
};

const { server, origin } = await serveFolder(".");
// Playwright keeps every page visible. Puppeteer lets one be hidden, and throttled as users' are.
const browser = await puppeteer.launch({
  executablePath: onPath("chromium"),
  protocolTimeout: 900_000,
  args: process.getuid?.() === 0 ? ["--no-sandbox"] : [],
  ignoreDefaultArgs: [
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
  ],
});

async function inFreshPage(act) {
  const page = await browser.newPage();
  await page.goto(`${origin}/tests/bench/`);
  const call = (name, ...values) =>
    page.evaluate(`import("./long-runs.js").then((m) => m.${name}(...${JSON.stringify(values)}))`);
  return act(call, page).finally(() => page.close());
}

const measure = (...all) => inFreshPage((call) => call(...all));

async function hiddenOverVisible(call, page) {
  await call("drawMany");
  const ratios = [];
  for (let i = 0; i < 7; i++) {
    await page.bringToFront();
    const visible = await call("drawMany");
    const cover = await browser.newPage();
    const hidden = await call("drawMany");
    await cover.close();
    if (visible.isHidden || !hidden.isHidden) throw new Error("The tab could not be hidden.");
    ratios.push(hidden.time / visible.time);
  }
  return ratios;
}

header("20,000 steps against 2,000 (at most 12)", "In the page", "In replay", "20,000 steps (ms)");
for (const [name, attributes] of Object.entries(SOURCES)) {
  const { page, replay, long } = await measure("longOverShort", attributes);
  row(name, spread(page), spread(replay), short(median(long)));
}

header("", "Ratio");
row("A hidden tab against a visible one", spread(await inFreshPage(hiddenOverVisible)));
for (const [name, sharesPrefix] of [
  ["with one beginning", true],
  ["that share nothing", false],
]) {
  const { ratios, memoryBytes } = await measure("interleaved", "/dist/tokenstep.mjs", sharesPrefix);
  row(`Four texts ${name}, against one (${short(memoryBytes / 1e6)} MB)`, spread(ratios));
}
if (existsSync(OTHER_BUILD)) {
  for (const settings of [
    ["greedy", {}],
    ["top-p", { temperature: 0.7 }],
  ]) {
    const ratios = await measure("againstBuild", `/${OTHER_BUILD}`, ...settings);
    row(`A ${settings[0]} character against the other build's`, spread(ratios));
  }
}
await browser.close();
server.close();
