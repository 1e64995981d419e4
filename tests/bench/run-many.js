// Prints the tables of many runs of a real model in docs/performance.md. Run it on an idle machine.
// Usage: run-many.js [ROW...] [--rounds N] [--precision published|8-bit]
// The rows are those of ROWS below, and by default all. There are three rounds by default.

import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { startHub } from "../support/stand-in-hub.js";
import { fail, openBench, roundsIn } from "./harness.js";
import { MODEL } from "./large-contenders.js";
import { LENGTH, RUNS, SCORED } from "./many-measures.js";
import { atLeast, atMost, header, median, row, short, spread, targetsHeader } from "./report.js";

const ROWS = ["many", "peers", "compare", "token", "score", "slider", "memory", "blocks"];
const HUB_MODEL = "hf:HuggingFaceTB/SmolLM2-135M-Instruct";
const RELEASED = "/build/bench/released";
/** BF16, and Q8_0 with its scale for each 32. */
const BYTES_A_WEIGHT = { published: 2, "8-bit": 34 / 32 };
const MANY = `${RUNS} runs of ${LENGTH} tokens`;

const { values: options, positionals } = parseArgs({
  options: { rounds: { type: "string" }, precision: { type: "string" } },
  allowPositionals: true,
});
const rounds = roundsIn(options);
const unknown = positionals.find((name) => !ROWS.includes(name));
if (unknown) fail(`There is no row "${unknown}". The rows are: ${ROWS.join(", ")}.`);
const wants = (...names) => positionals.length === 0 || names.some((n) => positionals.includes(n));
const precisions = Object.keys(BYTES_A_WEIGHT).filter((p) => p === (options.precision ?? p));
if (precisions.length === 0) fail("--precision must be published or 8-bit.");
const needed = [
  MODEL,
  wants("compare") && `${RELEASED}/tokenstep.js`,
  wants("peers", "token") && "/build/bench/subwords-f32.onnx",
];
const absent = needed.find((path) => path && !existsSync(`.${path}`));
if (absent) fail(`.${absent} is missing. \`make bench\` writes it.`);

const hub = await startHub();
const { measure, close } = await openBench("many-measures.js");
const facts = await measure("describeModel");
const modelAt = (precision) => ({ model: HUB_MODEL, hub: hub.address, precision });

/** Every figure so far, by its row's name. */
const figures = new Map();
const note = (name, ...values) => figures.set(name, [...(figures.get(name) ?? []), ...values]);
const typical = (name) => median(figures.get(name));
/** Each target that has been measured, by its row's name. It prints itself. */
const targets = new Map();
const aim = (name, check, figureOf, target, unit = "×") =>
  targets.set(name, () => check(name, figureOf(), target, unit));
const ratio = (over, under) => () => typical(over) / typical(under);

function expectSame(first, second) {
  if (first.length === 0 || JSON.stringify(first) !== JSON.stringify(second))
    throw new Error(`These are not the same texts:\n${first.join("\n")}\n\n${second.join("\n")}`);
}

async function measureRuns(precision) {
  const batch = await measure("runs", modelAt(precision), "generateMany");
  const together = `${MANY}, ${precision}: generateMany`;
  note(together, batch.duration);
  const memory = `WebAssembly memory after them, less the cache, ${precision}`;
  note(`${memory} (MB)`, batch.memory / 1e6);
  const weights = (facts.weights * BYTES_A_WEIGHT[precision]) / 1e6;
  aim(`${memory}, against the weights`, atMost, () => typical(`${memory} (MB)`) / weights, 1.2);
  if (!wants("many")) return;
  const apart = await measure("runs", modelAt(precision), "generate");
  expectSame(batch.texts, apart.texts);
  const inTurn = `${MANY}, ${precision}: one after another`;
  note(inTurn, apart.duration);
  aim(`${MANY}, ${precision}, against one after another`, atLeast, ratio(inTurn, together), 2);
}

async function measureOnnx(variant) {
  const plan = { runs: wants("peers"), tokens: wants("token") && variant === "f32" };
  if (!plan.runs && !plan.tokens) return;
  const { duration, token } = await measure("onnx", variant, facts, plan);
  if (plan.runs) note(`${MANY}: ONNX Runtime Web, ${variant}`, duration);
  if (plan.tokens) note("A token: ONNX Runtime Web, f32", ...token);
}

/** Only the f32 peer keeps the published numbers, so that precision is set against it too. */
function aimAtPeers(precision) {
  const ours = `${MANY}, ${precision}: generateMany`;
  const peers = [...figures.keys()].filter((name) => name.startsWith(`${MANY}: `));
  const lead = () => Math.min(...peers.map(typical)) / typical(ours);
  aim(`${MANY}, ${precision}, against the fastest peer's batch`, atLeast, lead, 1.5);
  if (precision !== "published") return;
  const f32 = ratio(`${MANY}: ONNX Runtime Web, f32`, ours);
  aim(`${MANY}, published, against ONNX Runtime Web's in f32`, atLeast, f32, 1.5);
}

async function measureToken(precision) {
  const isRounded = precision === "8-bit";
  const weights = isRounded ? facts.weights : 0;
  const { token, limit } = await measure("tokens", modelAt(precision), facts, weights);
  const ours = `A token through step, ${precision}`;
  note(ours, ...token);
  if (isRounded) {
    const bare = "The bare loop over as many 8-bit weights";
    note(bare, ...limit);
    aim(`${ours}, as a share of the bare loop`, atLeast, () => 100 * ratio(bare, ours)(), 85, "%");
  } else {
    const lead = ratio("A token: ONNX Runtime Web, f32", ours);
    aim(`${ours}, against ONNX Runtime Web in f32`, atLeast, lead, 1.5);
  }
}

async function measureScore(precision) {
  const { reading, scoring } = await measure("scoring", modelAt(precision));
  const [read, scored] = ["Reading", "Scoring"].map(
    (verb) => `${verb} ${SCORED} tokens, ${precision}`,
  );
  note(read, reading);
  note(scored, scoring);
  aim(`${scored}, against reading them`, atMost, ratio(scored, read), 1.5);
}

/** On the GGUF file, which both builds read, and to the same texts. */
async function measureComparing() {
  const [ours, released] = ["this", "the released"].map(
    (b) => `Comparing four methods: ${b} build`,
  );
  const now = await measure("comparing", { model: MODEL }, "/dist");
  const before = await measure("comparing", { model: MODEL }, RELEASED);
  expectSame(now.texts, before.texts);
  note(ours, now.duration);
  note(released, before.duration);
  aim("Comparing four methods, against the released build", atMost, ratio(ours, released), 0.5);
}

async function measureResponses(precision) {
  const { clicks, moves } = await measure("responses", modelAt(precision));
  for (const [act, times, most] of [
    ["Click to painted table", clicks, 50],
    ["A slider's move to painted frame", moves, 16],
  ]) {
    const name = `${act}, ${precision}`;
    note(name, ...times);
    aim(name, atMost, () => typical(name), most, " ms");
  }
}

async function measureBlocks(precision) {
  const jobs = await measure("blocks", modelAt(precision));
  for (const [job, { longest, duration }] of Object.entries(jobs)) {
    const name = `The longest block in ${job}, ${precision} (${short(duration / 1000)} s)`;
    aim(name, atMost, () => longest, 100, " ms");
  }
}

// Rivals take turns, so that a slow spell of the machine falls on all.
for (let round = 0; round < rounds; round++) {
  for (const precision of precisions) {
    if (wants("many", "peers", "memory")) await measureRuns(precision);
    if (wants("token")) await measureToken(precision);
    if (wants("score")) await measureScore(precision);
  }
  for (const variant of ["f32", "int8"]) await measureOnnx(variant);
  if (wants("compare")) await measureComparing();
}
if (wants("peers")) {
  // Once, since it takes as long as all the other peers' rounds.
  note(`${MANY}: wllama, Q8_0`, await measure("wllama"));
  precisions.forEach(aimAtPeers);
}
// The slider's figure is the median of many moves, and the sampler's work is alike at both.
if (wants("slider")) await measureResponses(precisions[0]);
for (const precision of wants("blocks") ? precisions : []) await measureBlocks(precision);
await close();
hub.close();

if (figures.size > 0) header("", "Median (least–most); times in ms");
for (const [name, values] of figures) row(name, spread(values));
targetsHeader();
for (const print of targets.values()) print();
