#!/usr/bin/env node

import { writeFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import { attributeOf } from "../element/settings.ts";
import { checkIndex, describe } from "../engine/checks.ts";
import { load } from "../engine/index.ts";
import { FORMAT, VERSION, writeRecord } from "../records/format.ts";
import { packRun } from "../records/segments.ts";
import {
  CONTROLS,
  controlsInUse,
  DEFAULT_CONTROLS,
  messageOf,
  readControls,
  slidersOf,
} from "../runs/controls.ts";
import { MOST_STEPS, Run } from "../runs/run.ts";
import { modelSource, type Setup, type Source } from "../runs/sources.ts";
import { HELP } from "./help.ts";
import { diffFiles, type Engines, expand, replayFile } from "./runs.ts";

const [SUCCESS, MISMATCH, BAD_INPUT] = [0, 1, 2];

type Options = Record<string, unknown>;

interface Outcome {
  status: number;
  text: string;
  json: unknown;
}

function readSetup(options: Options, source: Source): Setup {
  const controls = { ...DEFAULT_CONTROLS };
  for (const control of CONTROLS)
    controls[control] = String(options[attributeOf(control)] ?? controls[control]);
  const { setup, errors } = readControls(controls, source);
  if (!setup) {
    throw new Error(
      Object.entries(errors)
        .map(([name, error]) => `--${attributeOf(name)}: ${error}`)
        .join("\n"),
    );
  }
  for (const slider of slidersOf("combined")) {
    if (attributeOf(slider) in options && !controlsInUse(controls).includes(slider)) {
      console.error(`tokenstep: --mode ${setup.mode} ignores --${attributeOf(slider)}.`);
    }
  }
  return setup;
}

async function generate(words: string[], options: Options, [engine]: Engines): Promise<Outcome> {
  const [prompt] = words;
  if (prompt === undefined || words.length > 1)
    throw new Error("generate takes one prompt. Put it in quotes.");
  const count = String(options.count ?? 200);
  const run = new Run(modelSource(engine), prompt);
  const setup = readSetup(options, run.source);
  const { notices } = run.stepAt(undefined, setup);
  for (const notice of notices) console.error(`tokenstep: ${notice}`);
  for (
    let left = checkIndex("--count", /^\d+$/.test(count) ? Number(count) : count, MOST_STEPS);
    left > 0;
    left--
  ) {
    run.draw(setup);
  }
  if (typeof options.record === "string") {
    await writeFile(
      options.record,
      writeRecord({
        format: FORMAT,
        version: VERSION,
        prompt,
        main: packRun(run, setup),
        lanes: [],
      }),
    );
  }
  const text = run.tokens.join("");
  return { status: SUCCESS, text: prompt + text, json: { prompt, text, notices } };
}

async function replayAll(words: string[], _: Options, engines: Engines): Promise<Outcome> {
  if (words.length === 0) throw new Error("replay takes at least one record, folder or link.");
  const results = [];
  let status = SUCCESS;
  for (const file of (await Promise.all(words.map(expand))).flat()) {
    try {
      const verdict = await replayFile(file, engines);
      results.push({ file, ...verdict });
      if (!verdict.identical) status = Math.max(status, MISMATCH);
    } catch (error) {
      // One unreadable file must not hide the verdicts on the rest of a class.
      results.push({ file, identical: false, message: messageOf(error) });
      status = BAD_INPUT;
    }
  }
  const lines = results.map(
    ({ file, message }) => `${file.replace(/#.*run=.*/, "#…")}: ${message}`,
  );
  return { status, text: lines.join("\n"), json: results };
}

async function diff(words: string[], _: Options, engines: Engines): Promise<Outcome> {
  const [first, second] = words;
  if (first === undefined || second === undefined || words.length > 2)
    throw new Error("diff takes two records.");
  const result = await diffFiles(first, second, engines);
  return { status: result.same ? SUCCESS : MISMATCH, text: result.message, json: result };
}

const COMMANDS = new Map([
  ["generate", generate],
  ["replay", replayAll],
  ["diff", diff],
]);

async function main(): Promise<number> {
  const textOptions = [...CONTROLS.map(attributeOf), "count", "record"];
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      ...Object.fromEntries(textOptions.map((name) => [name, { type: "string" as const }])),
      model: { type: "string", multiple: true },
      json: { type: "boolean" },
      help: { type: "boolean", short: "h" },
    },
  });
  const [name, ...words] = positionals;
  if (values.help || name === undefined) {
    console.log(HELP);
    return values.help ? SUCCESS : BAD_INPUT;
  }
  const command = COMMANDS.get(name);
  if (!command)
    throw new Error(`${describe(name)} is not a command. Try generate, replay, diff or --help.`);
  const engines = await Promise.all(
    [...(values.model ?? []), undefined].map((model) => load({ model })),
  );
  const { status, text, json } = await command(words, values, engines as Engines);
  console.log(values.json ? JSON.stringify(json, undefined, 2) : text);
  return status;
}

process.exitCode = await main().catch((error) => {
  console.error(`tokenstep: ${messageOf(error)}`);
  return BAD_INPUT;
});
