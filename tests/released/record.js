// Records what a release does, for the tests beside this file. Run it once for each release.
// The page probes drive this checkout's widget, so run it from the commit that is released.
// Usage: node tests/released/record.js BUILT_CHECKOUT COMMIT

import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { chromium } from "playwright-core";
import { serveFolder } from "../../tools/static-server.ts";
import { CASES, fingerprint } from "../support/fingerprint.js";
import { onPath } from "../support/programs.js";
import * as probes from "./engine-probes.js";
import { doWork, surfaceOf, WORKS } from "./page-probes.js";
import { playScript, SCRIPTS } from "./script-probes.js";

const [checkout, commit] = process.argv.slice(2);
const dist = resolve(checkout, "dist");
const folder = `tests/fixtures/release-${commit}`;
// Not recursive, so that it refuses to write over a release's fixtures.
mkdirSync(folder);
const save = (name, value) =>
  writeFileSync(join(folder, name), `${JSON.stringify(value, undefined, 1)}\n`);

const { load } = await import(join(dist, "tokenstep.mjs"));
const hashes = {};
for (const model of probes.MODELS) {
  const engine = await load({ model: join(dist, `${model}.gguf`) });
  const runs = probes.LONG_RUNS.map((run) => [run.name, probes.hashOfRun(engine, run.settings)]);
  hashes[model] = { ...Object.fromEntries(runs), "other calls": probes.hashOfOtherCalls(engine) };
}
const engine = await load();
hashes.fingerprints = CASES.map((each) => fingerprint(engine, each));
hashes.runtimes = probes.spelled(engine.runtimes);
save("hashes.json", hashes);
const samples = (await probes.oddSamples(1500)).map((call) => ({
  ...call,
  history: call.history.join(""),
  hash: probes.hashOfSample(engine, call),
}));
writeFileSync(join(folder, "samples.jsonl"), `${samples.map(probes.spelled).join("\n")}\n`);

const { server, origin } = await serveFolder(dist);
const browser = await chromium.launch({ executablePath: onPath("chromium") });
const open = async (fragment) => {
  const page = await browser.newPage();
  await page.goto(`${origin}/tokenstep.html#${new URLSearchParams(fragment)}`);
  return page;
};

const works = {};
for (const name of Object.keys(WORKS)) {
  const page = await doWork(open, name);
  const { record, link, text } = await page
    .locator("token-step")
    .evaluate((w) => ({ record: w.saveRecord(), link: w.shareLink(), text: w.text }));
  writeFileSync(join(folder, `${name}.json`), record);
  works[name] = { text, link: link.replace(`${origin}/`, "") };
}
save("links.json", works);

const scripts = [];
for (const script of SCRIPTS) {
  const page = await open({});
  scripts.push({ script, seen: await playScript(page, script) });
  await page.close();
}
save("scripts.json", scripts);

const host = await browser.newPage();
const body = '<script src="tokenstep.js"></script><token-step open="source"></token-step>';
await host.route("**/course.html", (route) => route.fulfill({ contentType: "text/html", body }));
await host.goto(`${origin}/course.html`);
await host.getByRole("combobox", { name: "Logits from" }).selectOption("table");
await host.locator("#table").fill("my own 2\ntable 1");
await host.locator("token-step").evaluate((widget) => widget.generate(9));
await host.getByRole("textbox", { name: "p", exact: true }).fill("oops");
await host.reload();
await host.getByText("Last pick").waitFor();
save("tab-storage.json", {
  body,
  ...(await host.evaluate(() => ({
    text: document.querySelector("token-step").text,
    items: { ...sessionStorage },
  }))),
});

const help = execFileSync(process.execPath, [join(dist, "cli.mjs"), "--help"], {
  encoding: "utf8",
});
const makefile = readFileSync(join(checkout, "Makefile"), "utf8");
save("surface.json", {
  page: await surfaceOf(open),
  files: readdirSync(dist),
  options: [...new Set(help.match(/--(?!option)[a-z-]+/g))],
  targets: makefile.match(/^[a-z-]+(?=:.*## )/gm),
});
await browser.close();
server.close();
