// Prints the tables for a real model in docs/performance.md. Run it on an idle machine.
//
// --ours      Leaves out the peers, and stops the widget's longest jobs early.
// --rounds N  Three by default.

import { existsSync, statSync } from "node:fs";
import { parseArgs } from "node:util";
import { bestVariants, leadOverPeers, openBench } from "./harness.js";
import { CONTENDERS, MODEL, OURS, SAME_FILE } from "./large-contenders.js";
import { atLeast, atMost, header, median, row, short, spread, targetsHeader } from "./report.js";

const TRIAL = { write: 12, writes: 1, read: 48, reads: 1 };
const ROUND = { write: 24, writes: 2, read: 128, reads: 1 };
// Each runtime rounds in its own way, which can flip a near tie later on.
const LEAST_AGREEMENT = 3;
const SECONDS_A_JOB_WITH_OURS = 5;

function fail(message) {
  console.error(message);
  process.exit(2);
}

const { values: options } = parseArgs({
  options: { ours: { type: "boolean" }, rounds: { type: "string" } },
});
const rounds = Number(options.rounds ?? 3);
if (!Number.isInteger(rounds) || rounds < 1) fail("--rounds must be a whole number, 1 or more.");
if (!existsSync(`.${MODEL}`)) fail(`.${MODEL} is missing. \`make model\` writes it.`);

const { machine, call, inFreshPage, closeBrowser, closeServer } =
  await openBench("large-measures.js");
const measure = async (...all) => (await inFreshPage(call(...all))).value;
const { weights, prompts, long } = await measure("describeModel");
const contend = (name, variant, plan) =>
  inFreshPage(call("contender", name, variant, prompts, plan));

async function chooseVariants(name) {
  const { variants } = CONTENDERS[name];
  if (variants.length === 1) return { token: 0, prompt: 0 };
  const tryOut = (variant) => contend(name, variant, TRIAL);
  return (await bestVariants(variants.keys(), ["token", "prompt"], tryOut)).variants;
}

/** How many of our first tokens a contender also writes. */
function agreement(ours, { ids, text }) {
  const isSame = (id, i) =>
    ids ? ids[i] === id : text.startsWith(ours.tokens.slice(0, i + 1).join(""));
  const parting = ours.ids.findIndex((id, i) => !isSame(id, i));
  return parting < 0 ? ours.ids.length : parting;
}

async function takeTurn(name, result) {
  const { token, prompt } = result.variants;
  const isOnePage = token === prompt;
  const plan = { ...ROUND, reads: isOnePage ? ROUND.reads : 0, checksText: !result.greedy };
  const { value, memory } = await contend(name, token, plan);
  const reader = isOnePage ? value : (await contend(name, prompt, { ...ROUND, writes: 0 })).value;
  result.token.push(...value.token);
  result.prompt.push(...reader.prompt);
  result.load.push(value.load);
  result.memory.push(memory);
  result.greedy ||= value.greedy;
  result.sizes = value.sizes;
}

async function compare(names) {
  const results = {};
  for (const name of names) {
    const variants = await chooseVariants(name);
    results[name] = { variants, token: [], prompt: [], load: [], memory: [] };
  }
  const [limit, download] = [[], []];
  for (let round = 0; round < rounds; round++) {
    // Right before our own turn, so that a slow spell of the machine falls on both.
    download.push(await measure("fetchAlone"));
    limit.push(...(await measure("timeBareLoop", weights, ROUND.write, ROUND.writes)));
    for (const [name, result] of Object.entries(results)) {
      await takeTurn(name, result);
      const texts = [results[OURS].greedy, result.greedy];
      result.agreement = agreement(...texts);
      if (result.agreement < LEAST_AGREEMENT)
        throw new Error(`${name} writes other text: ${JSON.stringify(texts)}`);
    }
  }
  return { results, limit, download };
}

function printContenders({ results, download }) {
  header(
    "",
    "A token",
    `${ROUND.read}-token prompt`,
    "Load to first token",
    "Peak memory (MB)",
    "Same greedy tokens",
  );
  for (const [name, result] of Object.entries(results)) {
    row(
      name,
      spread(result.token),
      spread(result.prompt),
      spread(result.load),
      Math.round(median(result.memory)),
      `${result.agreement} of ${results[OURS].greedy.ids.length}`,
    );
  }
  row("Fetching the GGUF file alone", "", "", spread(download), "", "");
  if (options.ours) return;
  console.log();
  for (const [kind, variant] of Object.entries(results[SAME_FILE].variants)) {
    const settings = JSON.stringify(CONTENDERS[SAME_FILE].variants[variant]);
    console.log(`wllama's best settings for a ${kind}: \`${settings}\``);
  }
}

function printEngineTargets({ results, limit }) {
  const token = median(results[OURS].token);
  if (!options.ours) {
    const lead = (kind) => leadOverPeers(results, OURS, kind);
    const sameFile = median(results[SAME_FILE].token) / token;
    atLeast("A token, against wllama on the same file", sameFile, 7, "×");
    atLeast("A token, against the fastest peer", lead("token"), 3, "×");
    atLeast(`Reading ${ROUND.read} tokens, against the fastest peer`, lead("prompt"), 2, "×");
    atLeast("Load to first token, against the fastest peer", lead("load"), 2, "×");
  }
  const share = (100 * median(limit)) / token;
  atLeast(`A token, as a share of the limit (${spread(limit)} ms)`, share, 75, "%");
  const { memory, cache } = results[OURS].sizes;
  atMost(
    `WebAssembly memory (${short(memory / 1e6)} MB) less the cache in use (${short(cache / 1e6)} MB), against the file`,
    (memory - cache) / statSync(`.${MODEL}`).size,
    1.3,
    "×",
  );
}

function printWidgetTargets({ clicks, moves, blocks }) {
  const worst = (times) => `(at worst ${short(Math.max(...times))} ms)`;
  atMost(`Click to painted table ${worst(clicks)}`, median(clicks), 50, " ms");
  atMost(`A slider's move to painted frame ${worst(moves)}`, median(moves), 16, " ms");
  for (const { name, longest, duration, wasStopped } of blocks) {
    const span = `${wasStopped ? "stopped after " : ""}${short(duration / 1000)} s`;
    atMost(`The page's longest block in ${name} (${span})`, longest, 100, " ms");
  }
}

console.log(`${machine}. Median (least–most); times in ms.`);
const comparison = await compare(options.ours ? [OURS] : Object.keys(CONTENDERS));
printContenders(comparison);
targetsHeader();
printEngineTargets(comparison);
printWidgetTargets(await measure("widget", long, options.ours ? SECONDS_A_JOB_WITH_OURS : 0));
await closeBrowser();
closeServer();
