// The command `generate`: by sampling, by speculation, or by beam search.

import type { Generation } from "../../engine/api.ts";
import { parametersOf } from "../../engine/catalogue.ts";
import { checkIndex } from "../../engine/checks.ts";
import { titleOf } from "../../sources/corpus.ts";
import { chatOf, infoOf, modelRefOf } from "../../sources/model.ts";
import { isChat, type Source } from "../../sources/source.ts";
import { readNumber } from "../../sources/spelling.ts";
import { readThinking } from "../../sources/thinking.ts";
import { errorOf, failure, message } from "../../strings/message.ts";
import {
  attributeOf,
  CONTROLS,
  DEFAULT_CONTROLS,
  FIELDS,
  readControls,
} from "../../workspace/controls.ts";
import { carriagesOf, withCorpora } from "../../workspace/records/corpora.ts";
import { writeRecord } from "../../workspace/records/format.ts";
import { recordOf } from "../../workspace/records/segments.ts";
import { emptyRun, extended, MOST_STEPS, type Run, textOf } from "../../workspace/run.ts";
import type { Settings } from "../../workspace/settings.ts";
import { Stepper } from "../../workspace/stepper.ts";
import { readTexts, writeTexts } from "../../workspace/text-list.ts";
import { type Command, type Given, numberIn, type Options, type Outcome } from "./command.ts";
import { loadNamed } from "./models.ts";
import { forTerminal, warn } from "./terminal.ts";

/** Those that take a value, besides the widget's controls. */
export const GENERATE_OPTIONS = ["count", "record", "draft", "lookahead", "beams", "lengthPenalty"];
const SLIDERS = FIELDS.filter(({ slider }) => slider);
const NEEDS = { lookahead: "draft", "length-penalty": "beams" };

interface Generated extends Generation {
  /** What a record says made the tokens. */
  settings: Settings;
  forced: boolean;
  details?: object;
}

function readSettings(options: Options, source: Source): Settings {
  const controls = { ...DEFAULT_CONTROLS };
  for (const control of CONTROLS) {
    const given = options[attributeOf(control)] ?? controls[control];
    controls[control] = Array.isArray(given) ? writeTexts(given.flatMap(readTexts)) : String(given);
  }
  const { settings, errors } = readControls(controls, source);
  if (!settings) {
    const faults = Object.entries(errors).map(([name, reason]) =>
      message("ofOption", { option: attributeOf(name), reason }),
    );
    throw errorOf(faults.reduce((first, second) => message("lines", { first, second })));
  }
  for (const field of SLIDERS) {
    const option = attributeOf(field.control);
    if (option in options && !parametersOf(settings.mode).includes(field))
      warn(message("optionIgnored", { by: `--mode ${settings.mode}`, option }));
  }
  return settings;
}

async function make(
  run: Run,
  settings: Settings,
  count: number,
  options: Options,
): Promise<Generated> {
  const { source, prompt } = run.origin;
  const { engine } = source;
  const taken = new Stepper().takeUp(run.origin, undefined, settings);
  // Only as text can a prompt end in half of a line break.
  const [start, { params }] = [isChat(source) ? taken.ids : prompt, taken];
  if (options.beams !== undefined) {
    const lengthPenalty = numberIn(options, "length-penalty", 0);
    // The sliders' own defaults need no notice.
    const unasked = SLIDERS.filter(({ control }) => !(attributeOf(control) in options));
    const asked = { ...params, ...Object.fromEntries(unasked.map(({ key }) => [key, undefined])) };
    const width = numberIn(options, "beams", 1);
    const { beams, messages } = engine.beamSearch(start, width, count, { ...asked, lengthPenalty });
    messages.forEach(warn);
    const details = { beams: beams.map(({ ids: _ids, node: _node, ...shown }) => shown) };
    return { ...(beams[0] as Generation), settings, forced: true, details };
  }
  const call = [start, settings.mode, params, settings.seed, count] as const;
  if (options.draft === undefined) return { ...engine.generate(...call), settings, forced: false };
  const draft = await loadNamed(String(options.draft), options);
  const lookahead = numberIn(options, "lookahead", 4);
  const { rounds, ...generation } = engine.speculate(draft, ...call, { lookahead });
  const drafted = { ...settings, draft: { ...modelRefOf(infoOf(draft)), lookahead, start: 0 } };
  return { ...generation, settings: drafted, forced: true, details: { rounds } };
}

function checkOptions(options: Options): void {
  if ("beams" in options && "draft" in options) throw failure("beamsAndDraft");
  for (const [name, needed] of Object.entries(NEEDS)) {
    if (name in options && !(needed in options))
      throw failure("optionNeeds", { option: name, needed });
  }
}

async function saveRecord(run: Run, settings: Settings, { options, library, write }: Given) {
  const record = writeRecord(recordOf({ main: { run, lastGoodSettings: settings }, lanes: [] }));
  const withholds = !!options["no-text"];
  const carriages = carriagesOf([run.origin.source.corpus], library.corpora, "record", withholds);
  await write?.(withCorpora(record, carriages));
  for (const { ref, isCarried } of carriages)
    warn(message(isCarried ? "recordHolds" : "recordNames", { name: titleOf(ref) }));
}

export async function continuation(source: Source, prompt: string, given: Given): Promise<Outcome> {
  const { options, write } = given;
  checkOptions(options);
  const empty = emptyRun(source, prompt);
  const settings = readSettings(options, source);
  const { notices, messages } = new Stepper().stepAfter(empty.origin, undefined, settings);
  messages.forEach(warn);
  const typed = String(options.count ?? 200);
  const number = /[.,]/.test(typed) ? undefined : readNumber(typed);
  const count = checkIndex("--count", number ?? typed, MOST_STEPS);
  const made = await make(empty, settings, count, options);
  const { text, ids, stopped, details } = made;
  if (settings.params.pattern && stopped === "count")
    warn(message("countBeforePattern", { count }));
  if (write) {
    const how = { settings: made.settings, forced: made.forced };
    let run = empty;
    for (const id of ids) run = extended(run, { id, token: source.vocabulary[id] ?? "", ...how });
    await saveRecord(run, settings, given);
  }
  // Tokens that are longer than a character cannot be told from their text.
  const needsIds = source.presentation.unit !== "character";
  const canEnd = needsIds || settings.params.stop || settings.params.pattern;
  const json = {
    prompt,
    text,
    notices,
    ...(needsIds && { ids: [...ids] }),
    ...(canEnd && { stopped }),
    ...details,
  };
  const whole = textOf(empty) + text;
  return { text: process.stdout.isTTY ? forTerminal(whole) : whole, json };
}

export const generate: Command = async (given) => {
  const [[prompt, other], [model]] = [given.words, given.library.models];
  if (prompt === undefined || other !== undefined) throw failure("generateUsage");
  const thinking = readThinking(given.options.thinking?.toString(), "--thinking");
  if (thinking !== undefined && !given.options.chat) throw failure("thinkingNeedsChat");
  return continuation(given.options.chat ? chatOf(model, thinking) : model, prompt, given);
};
