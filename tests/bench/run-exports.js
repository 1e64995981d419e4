// Prints the table of exports in docs/performance.md. Run it on an idle machine.

import puppeteer from "puppeteer-core";
import { serveFolder } from "../../tools/static-server.ts";
import { onPath } from "../support/programs.js";
import { header, median, row, short } from "./report.js";

const OF_WORK = ["Save run record", "Copy share link"];
const OF_TABLE = ["Table as CSV", "Copy as Python"];
/** A name, the buttons to press, the set-up, and one of a tenth of its size. */
const CASES = [
  ["GPT-2's table", OF_TABLE, { source: "gpt2", "add-ons": "/dist/" }],
  ["A table of 50,000 rows", [...OF_TABLE, ...OF_WORK], { rows: 50_000 }, { rows: 5000 }],
  ["A run of 20,000 steps", ["Run as CSV", ...OF_WORK], { steps: 20_000 }, { steps: 2000 }],
];

const { server, origin } = await serveFolder(".");
const browser = await puppeteer.launch({
  executablePath: onPath("chromium"),
  protocolTimeout: 900_000,
  downloadBehavior: { policy: "deny" },
  args: process.getuid?.() === 0 ? ["--no-sandbox"] : [],
});

async function measure(...values) {
  const page = await browser.newPage();
  await page.goto(`${origin}/tests/bench/`);
  return page
    .evaluate(`import("./exports.js").then((m) => m.exportCosts(...${JSON.stringify(values)}))`)
    .finally(() => page.close());
}

const medianOf = (costs, kind) => median(costs.map((cost) => cost[kind]));

header("Of", "Export", "Time (ms)", "Longest block (ms)", "Against a tenth (at most 12)");
for (const [name, labels, setUp, smaller] of CASES) {
  const [large, small] = [
    await measure(setUp, labels),
    smaller && (await measure(smaller, labels)),
  ];
  for (const label of labels) {
    const time = medianOf(large[label], "time");
    const growth = small ? short(time / medianOf(small[label], "time")) : "";
    row(name, label, short(time), short(medianOf(large[label], "block")), growth);
  }
}
await browser.close();
server.close();
