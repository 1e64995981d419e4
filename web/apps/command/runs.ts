// The commands `replay` and `diff`.

import { join } from "node:path";
import { resultOf } from "../../base/turns.ts";
import { describe } from "../../engine/checks.ts";
import { COUNTING_NAMES } from "../../sources/counting.ts";
import type { SourceLibrary } from "../../sources/library.ts";
import { countsSpecOf, type ModelSpec, modelSpecOf, type Source } from "../../sources/source.ts";
import { isSameSource } from "../../sources/typed.ts";
import { failure, inARow, messageOf } from "../../strings/message.ts";
import { controlsOf } from "../../workspace/controls.ts";
import { missingDraft } from "../../workspace/records/drafted.ts";
import { parseRecord, type ReadRecord } from "../../workspace/records/format.ts";
import { isLink, recordTextFrom } from "../../workspace/records/link.ts";
import {
  inLane,
  type ReplayResult,
  replay,
  verdictInEnglish,
} from "../../workspace/records/replay.ts";
import { unpackRun } from "../../workspace/records/segments.ts";
import { verdictOn } from "../../workspace/records/verdict.ts";
import { type Draw, partingIndex, pathTo, type Run } from "../../workspace/run.ts";
import { Stepper } from "../../workspace/stepper.ts";
import { BAD_INPUT, type Command, MISMATCH, SUCCESS } from "./command.ts";
import { filesUnder, readText, statsOf } from "./files.ts";
import { hubNameOf, wayToGive } from "./models.ts";
import { SourceFinder } from "./sources.ts";
import { oneLine, shortened } from "./terminal.ts";

/** An argument, or a file in a folder that is one. */
interface RecordFile {
  name: string;
  path?: Buffer;
}

/** A folder stands for the .json files in it and below it. */
async function expand(argument: string): Promise<RecordFile[]> {
  const isFolder = !isLink(argument) && (await statsOf(argument))?.isDirectory();
  if (!isFolder) return [{ name: argument }];
  const files = (await filesUnder(argument)).filter(({ name }) => /\.json$/i.test(name));
  if (files.length === 0) throw failure("folderWithoutRecords", { folder: argument });
  return files
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .map(({ name, path }) => ({ name: join(argument, name), path }));
}

export async function readRecord({ name, path }: RecordFile): Promise<ReadRecord> {
  return parseRecord(recordTextFrom(!path && isLink(name) ? name : await readText(path ?? name)));
}

async function replayFile(
  file: RecordFile,
  library: SourceLibrary,
  finder: SourceFinder,
): Promise<ReplayResult> {
  const record = await readRecord(file);
  const packed = [record.main, ...record.lanes];
  await finder.prepare(
    record,
    packed.map(({ source }) => source),
  );
  const runs = packed.map((data) => unpackRun(data, record.prompt, library));
  if (missingDraft(runs, library)) await library.fetchDraft().catch(() => {});
  const ofDraws = resultOf(replay(runs, new Stepper(), library));
  const sources = runs.map(({ origin }) => origin.source);
  const [lack] = sources.flatMap((source, lane) => {
    const reason = finder.lackOf(source, sources);
    return reason ? inLane(lane, reason) : [];
  });
  const draft = missingDraft(runs, library);
  const models = sources.flatMap((source) => modelSpecOf(source) ?? []);
  const wayToDraft = draft && wayToGive(draft, models);
  const said = wayToDraft ? inARow(ofDraws.message, wayToDraft) : ofDraws.message;
  const message = (!ofDraws.at && lack) || said;
  return verdictOn(record, { ...ofDraws, message }, library.models[0].engine);
}

export const replayAll: Command = async ({ words, options, library }) => {
  if (words.length === 0) throw failure("replayUsage");
  const finder = new SourceFinder(library, options);
  const results = [];
  let status = SUCCESS;
  for (const each of (await Promise.all(words.map(expand))).flat()) {
    try {
      const verdict = await replayFile(each, library, finder);
      results.push({ file: each.name, ...verdictInEnglish(verdict) });
      if (!verdict.identical) status = Math.max(status, MISMATCH);
    } catch (error) {
      // One unreadable file must not hide the verdicts on the rest of a class.
      results.push({ file: each.name, identical: false, message: messageOf(error).text });
      status = BAD_INPUT;
    }
  }
  const lines = results.map(({ file, message }) => oneLine(`${shortened(file)}: ${message}`));
  return { status, text: lines.join("\n"), json: results };
};

function changedSettings(a: Draw, b: Draw): string[] {
  const second = new Map(Object.entries(controlsOf(b.settings)));
  const changes = Object.entries(controlsOf(a.settings))
    .filter(([name, value]) => value !== second.get(name))
    .map(([name, value]) => `${name} ${value || "off"} against ${second.get(name) || "off"}`);
  if (a.settings.draft || b.settings.draft) return ["a draft model was used", ...changes];
  return a.forced || b.forced ? ["a token was forced", ...changes] : changes;
}

/** As the options spell them. */
function changedModel({ spec: a }: Source, { spec: b }: Source): string[] {
  if (!("sha256" in a && "sha256" in b) || a.sha256 === b.sha256) return [];
  const optionsOf = (spec: ModelSpec) => ({
    model: hubNameOf(spec) ?? describe(spec.name),
    precision: spec.precision ?? "published",
  });
  if (![a, b].some(({ repository, precision }) => repository || precision)) return [];
  const [first, second] = [optionsOf(a), optionsOf(b)];
  return (["model", "precision"] as const)
    .filter((name) => first[name] !== second[name])
    .map((name) => `${name} ${first[name]} against ${second[name]}`);
}

function changedSource(a: Source, b: Source): string[] {
  if (isSameSource(a, b)) return [];
  const ofModels = changedModel(a, b);
  if (ofModels.length > 0) return ofModels;
  const [first, second] = [countsSpecOf(a), countsSpecOf(b)];
  if (!first || !second) return ["their sources differ"];
  if (first.corpus.sha256 !== second.corpus.sha256) return ["they count different texts"];
  const changed = COUNTING_NAMES.filter((name) => first[name] !== second[name]);
  return changed.map((name) => `${name} ${first[name]} against ${second[name]}`);
}

/** Compares their current paths. */
function compared(a: Run, b: Run): { same: boolean; step?: number; message: string } {
  const against = (x: string, y: string): string => `${describe(x)} against ${describe(y)}`;
  const [first, second] = [a.origin.prompt, b.origin.prompt];
  if (first !== second)
    return { same: false, message: `The prompts differ: ${against(first, second)}.` };
  const [pathA, pathB] = [pathTo(a.tip), pathTo(b.tip)];
  const index = partingIndex(pathA, pathB);
  if (index === undefined) {
    const [shorter = 0, longer = 0] = [pathA.length, pathB.length].sort((x, y) => x - y);
    if (shorter === longer) return { same: true, message: `The same ${shorter} tokens.` };
    const message = `The same for ${shorter} tokens; then one goes on to ${longer}.`;
    return { same: false, step: shorter + 1, message };
  }
  const [x, y] = [pathA[index], pathB[index]] as [Draw, Draw];
  const causes = [...changedSource(a.origin.source, b.origin.source), ...changedSettings(x, y)];
  const why = causes.join("; ") || "the settings are the same, so one of them will not replay";
  const message = `They part at step ${index + 1}, ${against(x.token, y.token)}: ${why}.`;
  return { same: false, step: index + 1, message };
}

export const diff: Command = async ({ words, library }) => {
  const [first, second] = words;
  if (first === undefined || second === undefined || words.length > 2) throw failure("diffUsage");
  const mainRunIn = async (name: string): Promise<Run> => {
    const { main, prompt } = await readRecord({ name });
    return unpackRun(main, prompt, library);
  };
  const json = compared(await mainRunIn(first), await mainRunIn(second));
  return { status: json.same ? SUCCESS : MISMATCH, text: oneLine(json.message), json };
};
