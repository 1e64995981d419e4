// Lanes as an author writes them: mode=greedy; mode=top-p p=0.5 bias="e=-5, x=ban"

import { describe } from "../engine/checks.ts";
import type { SourceLibrary } from "../sources/library.ts";
import type { Source } from "../sources/source.ts";
import { failure } from "../strings/message.ts";
import { attributeOf, CONTROLS, type Controls, LANE_KINDS } from "./controls.ts";
import { HEEDED, kindOf } from "./lane-kind.ts";
import { laneChoiceOf, MODEL_NAMES, type ModelChoice } from "./model-choice.ts";
import { MOST_LANES } from "./records/format.ts";
import { sourceOf, type Track, type Work } from "./work.ts";

const LONGEST_LIST = 50_000;
/** A single quote is an apostrophe, unless a semicolon, another setting or the end follows it. */
const ITEM =
  /[\s,]*(?:;|([\w-]+)\s*=\s*("(?:[^"\\]|\\["\\])*"|'(?:[^']|'(?![\s,]*(?:;|$|[\w-]+\s*=)))*'|[^\s;"'][^\s;]*))/y;

const EXAMPLES = {
  lanes: "mode=greedy; mode=top-p p=0.5",
  beside: "source=unsure k=3",
  training: "steps=300 width=32",
};

function unquote(value: string): string {
  if (value.startsWith('"')) return value.slice(1, -1).replace(/\\(.)/g, "$1");
  return value.startsWith("'") ? value.slice(1, -1) : value.replace(/,$/, "");
}

const quote = (value: string): string =>
  /^[\w.+-]+$/.test(value) ? value : `"${value.replace(/["\\]/g, "\\$&")}"`;

/** Up to `most` lists, with semicolons between them. Their own fields judge the values. */
export function readSettingLists<Name extends string>(
  text: string,
  {
    attribute,
    names,
    most,
  }: { attribute: keyof typeof EXAMPLES; names: readonly Name[]; most: number },
): Partial<Record<Name, string>>[] {
  if (text.length > LONGEST_LIST)
    throw failure("takesAtMost", { attribute, limit: LONGEST_LIST }, attribute);
  const isOne = most === 1;
  const all: Partial<Record<Name, string>>[] = [{}];
  for (let start = 0; text.slice(start).trim() !== ""; start = ITEM.lastIndex) {
    ITEM.lastIndex = start;
    const [item, name, value = ""] = ITEM.exec(text) ?? [];
    if (item === undefined) {
      const example = EXAMPLES[attribute];
      const rest = describe(text.slice(start).trim());
      throw failure("listUnreadable", { attribute, text: rest, example }, attribute);
    }
    if (name === undefined) {
      if (!isOne) all.push({});
      continue;
    }
    const known = names.find((each) => each === name || attributeOf(each) === name);
    if (!known) {
      const allowed = names.map(attributeOf).join(", ");
      throw failure("takesOnly", { attribute, list: allowed, value: describe(name) }, attribute);
    }
    const list: Partial<Record<Name, string>> = all.at(-1) ?? {};
    if (known in list) {
      throw isOne
        ? failure("givenTwice", { token: describe(name) }, attribute)
        : failure("lanesRepeat", { name }, attribute);
    }
    list[known] = unquote(value);
  }
  const lists = all.filter((each) => Object.keys(each).length > 0);
  if (lists.length <= most) return lists;
  throw failure("tooManyLanes", { limit: most, value: lists.length }, attribute);
}

export type LaneSetup = Partial<Controls> & ModelChoice;

export function readLaneList(text: string): LaneSetup[] {
  const attribute = "lanes";
  const names = [...CONTROLS, ...LANE_KINDS, ...MODEL_NAMES];
  const lanes = readSettingLists(text, { attribute, names, most: MOST_LANES });
  if (lanes.some((lane) => LANE_KINDS.every((kind) => kind in lane)))
    throw failure("kindsClash", {}, attribute);
  return lanes;
}

/** Each lane's mode or kind, and whatever else it would not get from the main run. */
export function writeLaneList(
  { main, lanes }: Work,
  library: SourceLibrary,
  choiceOf = (source: Source) => laneChoiceOf(library, main, source),
): string {
  const inherited = { ...main.controls, mode: undefined, seed: "" };
  const write = (lane: Track): string => {
    const kind = kindOf(lane.controls);
    const own = (kind ? HEEDED[kind] : CONTROLS).filter(
      (name) => lane.controls[name] !== inherited[name],
    );
    return [
      ...Object.entries(choiceOf(sourceOf(lane)) ?? {}),
      ...[kind ?? [], own]
        .flat()
        .map((name) => [attributeOf(name), lane.controls[name] ?? ""] as const),
    ]
      .map(([name, value]) => `${name}=${quote(value)}`)
      .join(" ");
  };
  return lanes.map(write).join("; ");
}
