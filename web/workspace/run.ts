// A run is a tree of drawn tokens under one prompt, with one current path through it. It never
// changes: a new draw gives a new run that shares all the old ones, so a history costs little.

import { memo } from "../base/memo.ts";
import type { StageName, StageResult, Step, Summary } from "../engine/api.ts";
import { idOf, type Source, textWith } from "../sources/source.ts";
import { failure } from "../strings/message.ts";
import { isSameSettings, type Settings } from "./settings.ts";

export const MOST_STEPS = 20_000;

export interface Choice {
  /** Undefined if the token came from a record while its source was missing, or has no id. */
  readonly id: number | undefined;
  readonly token: string;
  readonly settings: Settings;
  /** Chosen by hand, not by u. */
  readonly forced: boolean;
}

export interface Draw extends Choice {
  readonly parent: Draw | undefined;
  /** How many draws come before this one on its path. */
  readonly depth: number;
  /** The draw that was added just before it, on whichever branch, and how many were. */
  readonly previous: Draw | undefined;
  readonly serial: number;
  /** Known once the step has been computed on this device. */
  stats?: Stats;
}

export interface Stats extends Pick<Step, "position" | "u" | "keptCount" | "entropy" | "margin"> {
  /** Of the token, after every stage and before any. */
  probability: number;
  modelProbability: number;
  /** In nats, under the model and before any setting. */
  surprisal: number;
  /** By a pattern. */
  thrownAway: number | undefined;
}

/** What all versions of one run have in common. */
export interface Origin {
  readonly source: Source;
  readonly prompt: string;
  /** The record that it came from, if that held more than was read, and the part that was. */
  readonly unread?: { readonly original: string; readonly asRead: string };
}

export interface Run {
  readonly origin: Origin;
  readonly newest?: Draw | undefined;
  readonly tip?: Draw | undefined;
}

export const emptyRun = (source: Source, prompt: string): Run => ({ origin: { source, prompt } });

export const sizeOf = ({ newest }: Run): number => (newest?.serial ?? -1) + 1;
export const lengthOf = ({ tip }: Run): number => (tip?.depth ?? -1) + 1;

export const idIn = (source: Source, draw: Choice): number | undefined =>
  draw.id ?? idOf(source, draw.token);

/** Lists `last` and the draws that it links back to, as long as they pass, oldest first. */
const backAlong =
  (link: "parent" | "previous") =>
  (last: Draw | undefined, passes = (_: Draw) => true): Draw[] => {
    const draws: Draw[] = [];
    for (let at = last; at && passes(at); at = at[link]) draws.push(at);
    return draws.reverse();
  };

/** The path to a draw, or the end of it that passes a test. */
export const pathTo = backAlong("parent");
/** The same in the order of their adding, on whichever branch. */
export const addedUpTo = backAlong("previous");

export const tokensOf = (draws: readonly { token: string }[]): string[] =>
  draws.map(({ token }) => token);

/** What each draw adds to the text, after `before`. */
export const textsOf = (
  source: Source,
  draws: readonly { token: string }[],
  before = "",
): readonly string[] => source.textsOf(tokensOf(draws), before);

/** The prompt, and the current path after it. */
export const textOf = ({ origin: { source, prompt }, tip }: Run): string =>
  textWith(source, prompt, tokensOf(pathTo(tip)));

export const patternIn = ({ stages }: Step): StageResult<"pattern"> | undefined =>
  stages.find((stage): stage is StageResult<"pattern"> => stage.name === "pattern");

/** What the engine's `draw` would say of a step, if asked about the token `id`. */
function summaryOf(step: Step, id: number): Summary {
  const pattern = patternIn(step);
  return {
    ...step,
    probability: step.probabilities[id] ?? 0,
    modelProbability: step.modelProbabilities[id] ?? 0,
    ...(pattern && { thrownAway: pattern.used.thrownAway }),
  };
}

export function statsOf(summary: Summary): Stats {
  const { position, u, keptCount, entropy, margin, probability, modelProbability } = summary;
  return {
    position,
    u,
    keptCount,
    entropy,
    margin,
    probability,
    modelProbability,
    surprisal: -Math.log(modelProbability),
    thrownAway: summary.thrownAway,
  };
}

/** The stage that removed a token, if one did. */
export const remover = (step: Step, id: number | undefined): StageName | undefined =>
  step.stages[(step.removedBy[id ?? -1] ?? 0) - 1]?.name;

export function newDraw(
  previous: Draw | undefined,
  parent: Draw | undefined,
  { id, token, settings, forced }: Choice,
): Draw {
  const [serial, depth] = [(previous?.serial ?? -1) + 1, (parent?.depth ?? -1) + 1];
  return { id, token, settings, forced, parent, depth, previous, serial };
}

export function checkRoom(size: number): void {
  if (size > MOST_STEPS) throw failure("runTooLong", { limit: MOST_STEPS });
}

/** Each draw's children, oldest first. Those of `undefined` are the first tokens. */
export const childrenIn = memo((newest: Draw | undefined) => {
  const children = new Map<Draw | undefined, Draw[]>();
  for (const draw of addedUpTo(newest))
    children.set(draw.parent, [...(children.get(draw.parent) ?? []), draw]);
  return (parent?: Draw): readonly Draw[] => children.get(parent) ?? [];
});

/** Goes on from the tip, along an old branch if this very draw was made before. */
export function extended({ origin, newest, tip }: Run, choice: Choice): Run & { tip: Draw } {
  const isSame = (old: Draw): boolean =>
    idIn(origin.source, old) === choice.id &&
    old.forced === choice.forced &&
    isSameSettings(old.settings, choice.settings);
  const old = tip === newest ? undefined : childrenIn(newest)(tip).find(isSame);
  if (old) return { origin, newest, tip: old };
  const draw = newDraw(newest, tip, choice);
  checkRoom(draw.serial + 1);
  return { origin, newest: draw, tip: draw };
}

/** Takes the pick of a step that was computed at the tip, or else the token `forcedId`. */
export function taken(run: Run, step: Step | Summary, settings: Settings, forcedId?: number): Run {
  const id = forcedId ?? step.id;
  const token = run.origin.source.vocabulary[id] ?? "";
  const next = extended(run, { id, token, settings, forced: forcedId !== undefined });
  next.tip.stats = statsOf("stages" in step ? summaryOf(step, id) : step);
  return next;
}

/** Every draw, each before its children. */
export function* walk({ newest }: Run): Generator<Draw> {
  const childrenOf = childrenIn(newest);
  const waiting = childrenOf().toReversed();
  for (let draw = waiting.pop(); draw; draw = waiting.pop()) {
    yield draw;
    waiting.push(...childrenOf(draw).toReversed());
  }
}

/** The index of the first token that differs, if two paths have parted. */
export function partingIndex(a: readonly Draw[], b: readonly Draw[]): number | undefined {
  const index = a.findIndex(({ token }, i) => i < b.length && token !== b[i]?.token);
  return index < 0 ? undefined : index;
}
