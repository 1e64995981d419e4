// Reads run records from disk, and replays or compares them.

import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import type { Engine } from "../engine/api.ts";
import { describe } from "../engine/checks.ts";
import { checkRecordSize, parseRecord, versionPreface } from "../records/format.ts";
import { recordTextFrom } from "../records/link.ts";
import { replay, type Verdict } from "../records/replay.ts";
import { unpackRun } from "../records/segments.ts";
import { partingIndex } from "../runs/comparison.ts";
import { controlsOf } from "../runs/controls.ts";
import type { Draw, Run } from "../runs/run.ts";
import { ADD_ONS } from "../tables/recorded.ts";
import { decodeText } from "../tables/text-file.ts";

export type Engines = [Engine, ...Engine[]];

const isLink = (argument: string): boolean => /[#&]run=/.test(argument);

/** A folder stands for the .json files in it and below it. */
export async function expand(argument: string): Promise<string[]> {
  const isFolder =
    !isLink(argument) && (await stat(argument).catch(() => undefined))?.isDirectory();
  if (!isFolder) return [argument];
  const names = (await readdir(argument, { recursive: true })).filter((name) =>
    /\.json$/i.test(name),
  );
  if (names.length === 0) throw new Error(`${argument} holds no .json files.`);
  return names.sort().map((name) => join(argument, name));
}

async function openRuns(
  argument: string,
  engines: Engines,
): Promise<{ runs: [Run, ...Run[]]; version: number }> {
  if (!isLink(argument)) checkRecordSize((await stat(argument)).size);
  const text = isLink(argument) ? argument : decodeText(await readFile(argument));
  const { prompt, main, lanes, version } = parseRecord(recordTextFrom(text));
  for (const { source } of [main, ...lanes]) {
    if (source.kind !== "recorded" || !Object.hasOwn(ADD_ONS, source.id)) continue;
    await import(new URL(`tokenstep-${source.id}.js`, import.meta.url).href);
  }
  return {
    runs: [
      unpackRun(main, prompt, engines),
      ...lanes.map((lane) => unpackRun(lane, prompt, engines)),
    ],
    version,
  };
}

export async function replayFile(argument: string, engines: Engines): Promise<Verdict> {
  const { runs, version } = await openRuns(argument, engines);
  const steps = replay(runs);
  let next = steps.next();
  while (!next.done) next = steps.next();
  return { ...next.value, message: versionPreface(version) + next.value.message };
}

function changedSettings(a: Draw, b: Draw): string[] {
  const second = new Map(Object.entries(controlsOf(b.setup)));
  const changes = Object.entries(controlsOf(a.setup))
    .filter(([name, value]) => value !== second.get(name))
    .map(([name, value]) => `${name} ${value || "off"} against ${second.get(name) || "off"}`);
  return a.forced || b.forced ? ["a token was forced", ...changes] : changes;
}

/** Compares the current paths of two records' main runs. */
export async function diffFiles(
  first: string,
  second: string,
  engines: Engines,
): Promise<{ same: boolean; step?: number; message: string }> {
  const [a] = (await openRuns(first, engines)).runs;
  const [b] = (await openRuns(second, engines)).runs;
  if (a.prompt !== b.prompt) {
    return {
      same: false,
      message: `The prompts differ: ${describe(a.prompt)} against ${describe(b.prompt)}.`,
    };
  }
  const index = partingIndex(a.tokens, b.tokens);
  if (index === undefined) {
    const [shorter = 0, longer = 0] = [a.path.length, b.path.length].sort((x, y) => x - y);
    if (shorter === longer) return { same: true, message: `The same ${shorter} tokens.` };
    return {
      same: false,
      step: shorter + 1,
      message: `The same for ${shorter} tokens; then one goes on to ${longer}.`,
    };
  }
  const [x, y] = [a.path[index], b.path[index]] as [Draw, Draw];
  const otherSource = JSON.stringify(a.source.spec) !== JSON.stringify(b.source.spec);
  const causes = [...(otherSource ? ["their sources differ"] : []), ...changedSettings(x, y)];
  const why = causes.join("; ") || "the settings are the same, so one of them will not replay";
  return {
    same: false,
    step: index + 1,
    message: `They part at step ${index + 1}, ${describe(x.token)} against ${describe(y.token)}: ${why}.`,
  };
}
