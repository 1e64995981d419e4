#!/usr/bin/env node

import { writeFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import { checkIndex, describe, messageOf } from "../../engine/checks.ts";
import { load } from "../../engine/index.ts";
import { Library } from "../../sources/library.ts";
import { chatOf } from "../../sources/model.ts";
import type { Source } from "../../sources/source.ts";
import {
  attributeOf,
  CONTROLS,
  controlsInUse,
  DEFAULT_CONTROLS,
  readControls,
  slidersOf,
} from "../../workspace/controls.ts";
import { writeRecord } from "../../workspace/records/format.ts";
import { recordOf } from "../../workspace/records/segments.ts";
import {
  emptyRun,
  hasEnded,
  MOST_STEPS,
  pathTo,
  taken,
  textOf,
  textsOf,
} from "../../workspace/run.ts";
import type { Setup } from "../../workspace/setup.ts";
import { Stepper } from "../../workspace/stepper.ts";
import { HELP } from "./help.ts";
import { diffFiles, expand, replayFile } from "./runs.ts";
import { oneLine, printable } from "./terminal.ts";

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
  for (const { control: slider } of slidersOf("combined")) {
    if (attributeOf(slider) in options && !controlsInUse(controls).includes(slider)) {
      console.error(`tokenstep: --mode ${setup.mode} ignores --${attributeOf(slider)}.`);
    }
  }
  return setup;
}

async function generate(words: string[], options: Options, library: Library): Promise<Outcome> {
  const [prompt] = words;
  if (prompt === undefined || words.length > 1)
    throw new Error("generate takes one prompt. Put it in quotes.");
  const count = String(options.count ?? 200);
  const stepper = new Stepper();
  const [model] = library.models;
  let run = emptyRun(options.chat ? chatOf(model) : model, prompt);
  const setup = readSetup(options, run.origin.source);
  const { notices } = stepper.stepAfter(run.origin, undefined, setup);
  for (const notice of notices) console.error(`tokenstep: ${notice}`);
  const steps = checkIndex("--count", /^\d+$/.test(count) ? Number(count) : count, MOST_STEPS);
  for (let i = 0; i < steps && !hasEnded(run); i++) {
    run = taken(run, stepper.stepAfter(run.origin, run.tip, setup), setup);
  }
  if (typeof options.record === "string") {
    const record = recordOf({ main: { run, lastGoodSetup: setup }, lanes: [] });
    await writeFile(options.record, writeRecord(record));
  }
  const path = pathTo(run.tip);
  const text = textsOf(model, path).join("");
  const pieces = model.subwords && {
    ids: path.map(({ id }) => id),
    stopped: hasEnded(run) ? "end" : "count",
  };
  return { status: SUCCESS, text: textOf(run), json: { prompt, text, notices, ...pieces } };
}

async function replayAll(words: string[], _: Options, library: Library): Promise<Outcome> {
  if (words.length === 0) throw new Error("replay takes at least one record, folder or link.");
  const results = [];
  let status = SUCCESS;
  for (const file of (await Promise.all(words.map(expand))).flat()) {
    try {
      const verdict = await replayFile(file, library);
      results.push({ file, ...verdict });
      if (!verdict.identical) status = Math.max(status, MISMATCH);
    } catch (error) {
      // One unreadable file must not hide the verdicts on the rest of a class.
      results.push({ file, identical: false, message: messageOf(error) });
      status = BAD_INPUT;
    }
  }
  const lines = results.map(({ file, message }) =>
    oneLine(`${file.replace(/#.*run=.*/s, "#…")}: ${message}`),
  );
  return { status, text: lines.join("\n"), json: results };
}

async function diff(words: string[], _: Options, library: Library): Promise<Outcome> {
  const [first, second] = words;
  if (first === undefined || second === undefined || words.length > 2)
    throw new Error("diff takes two records.");
  const result = await diffFiles(first, second, library).catch((cause) => {
    throw new Error(oneLine(messageOf(cause)), { cause });
  });
  return { status: result.same ? SUCCESS : MISMATCH, text: oneLine(result.message), json: result };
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
      chat: { type: "boolean" },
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
  const [first, ...others] = [...(values.model ?? []), undefined];
  const library = new Library(await load({ model: first }));
  for (const model of others) library.add(await load({ model }));
  const { status, text, json } = await command(words, values, library);
  console.log(values.json ? printable(JSON.stringify(json, undefined, 2)) : text);
  return status;
}

process.exitCode = await main().catch((error) => {
  console.error(`tokenstep: ${printable(messageOf(error))}`);
  return BAD_INPUT;
});
