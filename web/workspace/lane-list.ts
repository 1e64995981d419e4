// Lanes as an author writes them: mode=greedy; mode=top-p p=0.5 bias="e=-5, x=ban"

import { describe } from "../engine/checks.ts";
import { attributeOf, CONTROLS, type Control, type Controls } from "./controls.ts";
import { MOST_LANES } from "./records/format.ts";
import type { Work } from "./work.ts";

const LONGEST_LIST = 50_000;
const ITEM = /[\s,]*(?:;|([\w-]+)\s*=\s*("(?:[^"\\]|\\["\\])*"|'[^']*'|[^\s;"'][^\s;]*))/y;

function unquote(value: string): string {
  if (value.startsWith('"')) return value.slice(1, -1).replace(/\\(.)/g, "$1");
  return value.startsWith("'") ? value.slice(1, -1) : value.replace(/,$/, "");
}

const quote = (value: string): string =>
  /^[\w.+-]+$/.test(value) ? value : `"${value.replace(/["\\]/g, "\\$&")}"`;

/** Values are left for each lane's own fields to judge. */
export function readLaneList(text: string): Partial<Controls>[] {
  if (text.length > LONGEST_LIST)
    throw new Error(`lanes takes at most ${LONGEST_LIST} characters.`);
  let lane: Partial<Record<Control, string>> = {};
  const all = [lane];
  for (let start = 0; text.slice(start).trim() !== ""; start = ITEM.lastIndex) {
    ITEM.lastIndex = start;
    const [item, name, value = ""] = ITEM.exec(text) ?? [];
    if (item === undefined) {
      const rest = describe(text.slice(start).trim());
      throw new Error(`lanes cannot read ${rest}. Write them as mode=greedy; mode=top-p p=0.5.`);
    }
    if (name === undefined) {
      lane = {};
      all.push(lane);
      continue;
    }
    const control = CONTROLS.find((each) => each === name || attributeOf(each) === name);
    if (!control) {
      throw new Error(
        `lanes takes ${CONTROLS.map(attributeOf).join(", ")}; got ${describe(name)}.`,
      );
    }
    if (control in lane)
      throw new Error(`lanes gives ${name} twice in one lane. Is a ";" missing?`);
    lane[control] = unquote(value);
  }
  const lanes = all.filter((each) => Object.keys(each).length > 0);
  if (lanes.length <= MOST_LANES) return lanes;
  throw new Error(`lanes takes at most ${MOST_LANES} lanes; got ${lanes.length}.`);
}

/** Each lane's mode, and whatever else it would not get from the main controls. */
export function writeLaneList({ main, lanes }: Work): string {
  const inherited = { ...main.controls, mode: undefined, seed: "" };
  const write = ({ controls }: { controls: Controls }): string =>
    CONTROLS.filter((name) => controls[name] !== inherited[name])
      .map((name) => `${attributeOf(name)}=${quote(controls[name])}`)
      .join(" ");
  return lanes.map(write).join("; ");
}
