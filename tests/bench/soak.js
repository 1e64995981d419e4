// A million steps over every mode, with edits between them. Memory must stay flat.

import { load } from "../../dist/tokenstep.mjs";
import { CASES } from "../support/fingerprint.js";

const STEPS = 1_000_000;
const WARM_UP = 20_000;
const RUN_LENGTH = 500;

const engine = await load();
const probe = () => engine.generate("Once", "top-p", {}, 1, 50).text;
const before = probe();
let warmBytes = 0;
let text = "";
for (let i = 0; i < STEPS; i++) {
  const run = Math.floor(i / RUN_LENGTH);
  const { mode, params } = CASES[run % CASES.length];
  if (i % RUN_LENGTH === 0) text = text.slice(0, run % 97);
  text += engine.step(text, mode, params, run).token;
  if (i === WARM_UP) warmBytes = engine.memoryBytes;
}

console.log(
  `Memory: ${warmBytes} bytes after ${WARM_UP} steps, and ${engine.memoryBytes} after ${STEPS}.`,
);
if (engine.memoryBytes !== warmBytes) throw new Error("Memory grew.");
if (probe() !== before) throw new Error("The same call now gives another text.");
