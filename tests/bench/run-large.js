// Prints the table of one text of a real model, against the peers, in docs/performance.md. Run it
// on an idle machine.
//
// --ours      Leaves out the peers.
// --rounds N  Three by default.

import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { compare, fail, leadOverPeers, openBench, roundsIn } from "./harness.js";
import { CONTENDERS, MODEL, OURS, SAME_FILE } from "./large-contenders.js";
import { atLeast, header, median, row, spread, targetsHeader } from "./report.js";

const TRIAL = { write: 12, writes: 1, read: 48, reads: 1 };
const ROUND = { write: 24, writes: 2, read: 128, reads: 1, checksText: true };
// Each runtime rounds in its own way, which can flip a near tie later on.
const LEAST_AGREEMENT = 3;

const { values: options } = parseArgs({
  options: { ours: { type: "boolean" }, rounds: { type: "string" } },
});
const rounds = roundsIn(options);
if (!existsSync(`.${MODEL}`)) fail(`.${MODEL} is missing. \`make model\` writes it.`);

const { measure, measureWithCosts, close } = await openBench("large-measures.js");
const prompts = await measure("describeModel");
const download = [];
const results = await compare(
  (options.ours ? [OURS] : Object.keys(CONTENDERS)).map((name) => [
    name,
    CONTENDERS[name].variants,
  ]),
  (name, variant, plan) => measureWithCosts("contender", name, variant, prompts, plan),
  {
    trial: TRIAL,
    round: ROUND,
    rounds,
    beforeRound: async () => download.push(await measure("fetchAlone")),
  },
);

/** How many of our first tokens a contender also writes. */
function agreement({ ids, text }) {
  const ours = results[OURS].lastTurn.greedy;
  const isSame = (id, i) =>
    ids ? ids[i] === id : text.startsWith(ours.tokens.slice(0, i + 1).join(""));
  const count = [...ours.ids, undefined].findIndex((id, i) => id === undefined || !isSame(id, i));
  if (count < LEAST_AGREEMENT) throw new Error(`${ids ?? text} is not ${ours.text} (${ours.ids}).`);
  return `${count} of ${ours.ids.length}`;
}

function printContenders() {
  header(
    "",
    "A token",
    `${ROUND.read}-token prompt`,
    "Load to first token",
    "Peak memory (MB)",
    "Same greedy tokens",
  );
  for (const [name, { token, prompt, load, memory, lastTurn }] of Object.entries(results)) {
    const times = [token, prompt, load].map(spread);
    row(name, ...times, Math.round(median(memory)), agreement(lastTurn.greedy));
  }
  row("Fetching the GGUF file alone", "", "", spread(download), "", "");
  if (options.ours) return;
  console.log();
  for (const [kind, variant] of Object.entries(results[SAME_FILE].variants)) {
    const settings = JSON.stringify(CONTENDERS[SAME_FILE].variants[variant]);
    console.log(`wllama's best settings for a ${kind}: \`${settings}\``);
  }
}

function printTargets() {
  const lead = (kind) => leadOverPeers(results, OURS, kind);
  const sameFile = median(results[SAME_FILE].token) / median(results[OURS].token);
  targetsHeader();
  atLeast("A token, against wllama on the same file", sameFile, 7, "×");
  atLeast("A token, against the fastest peer", lead("token"), 3, "×");
  atLeast(`Reading ${ROUND.read} tokens, against the fastest peer`, lead("prompt"), 2, "×");
  atLeast("Load to first token, against the fastest peer", lead("load"), 2, "×");
}

console.log("Median (least–most); times in ms.");
printContenders();
if (!options.ours) printTargets();
await close();
