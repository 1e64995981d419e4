// Where two lanes part, and why.

import type { StageName, Step } from "../../engine/api.ts";
import { idOf, type Source } from "../../sources/source.ts";
import type { Translate } from "../../strings/translate.ts";
import { type Chart, chartOf } from "../../ui/chart/chart.ts";
import { givenTo } from "../../ui/chart/columns.ts";
import { type Display, displayOf } from "../../ui/chart/display.ts";
import { TABLE_EM } from "../../ui/chart/sizes.ts";
import { halfOf, type Room } from "../../ui/layout/room.ts";
import type { LaneKind } from "../../workspace/controls.ts";
import { kindOf } from "../../workspace/lane-kind.ts";
import { type Draw, type Origin, remover } from "../../workspace/run.ts";
import { isSameSettings } from "../../workspace/settings.ts";
import type { Stepper } from "../../workspace/stepper.ts";

const PARTING_LINES = 7;

/** One lane's draw at the step where they part. */
export interface Fork {
  lane: number;
  origin: Origin;
  draw: Draw;
}

/** Its `named` token is the other lane's. */
export interface Side extends Display {
  lane: number;
  token: string;
  /** False in a lane that draws nothing, and so has no u. */
  isSampled: boolean;
}

interface Removal {
  kind: "removed";
  stage: StageName;
  token: string;
  lane: number;
}

export type Cause =
  | { kind: "model" | "modelAndU" | "rounding" | "reading" | "position" }
  | { kind: "noise" | "best" | "sole" | "seed" | "ranges" | "seedAndRanges" }
  | { kind: "undrawn"; side: Side }
  | { kind: LaneKind; lane: number }
  | Removal;

export interface Parting {
  /** Of each side's draw. They differ where the two models cut the text differently. */
  indices: [number, number];
  sides: [Side, Side];
  cause: Cause;
}

export const usesU = ({ step }: Side): boolean => step.keptCount > 1;

const isEqual = (a: Float64Array, b: Float64Array): boolean =>
  a.length === b.length && a.every((value, id) => value === b[id]);

const isGreedy = ({ cutBy }: Step): boolean => cutBy === "greedy" || cutBy === "temperature";

/** The stage that took the other lane's token out of this one. */
function removalIn({ step, named, vocabulary, lane }: Side): Removal | undefined {
  const stage = remover(step, named);
  return stage && { kind: "removed", stage, token: vocabulary[named ?? -1] ?? "", lane };
}

/** Whether the other lane's token was ahead of this one's pick, until a stage removed it. */
function wasOverruled({ step, named = -1 }: Side): boolean {
  const given = givenTo(step, (step.removedBy[named] ?? 0) - 1);
  return (given[named] ?? 0) > (given[step.id] ?? 0);
}

/** Whether they are one model at two precisions, reading in the same way. */
const isRounding = ({ model: a, choice }: Source, { model: b, choice: other }: Source): boolean =>
  !!a && a.name === b?.name && a.precision !== b.precision && choice === other;

/** The first of these rules that holds. Only lanes that both have a choice can part over u. */
function causeOf(sides: [Side, Side], [first, second]: [Fork, Fork]): Cause {
  const [a, b] = sides;
  for (const { lane, draw } of [second, first]) {
    const kind = kindOf(draw.settings);
    if (kind) return { kind, lane };
  }
  const undrawn = sides.find(({ pick, step }) => pick?.forced || pick?.id !== step.id);
  if (undrawn) return { kind: "undrawn", side: undrawn };

  const hasOwnU = sides.every(usesU) && a.step.u !== b.step.u;
  const hasOtherTokens = a.vocabulary[a.step.id] !== b.vocabulary[a.step.id];
  if (hasOtherTokens || !isEqual(a.step.logits, b.step.logits)) {
    const [one, other] = [first.origin.source, second.origin.source];
    if (isRounding(one, other) && sides.every(usesU) && !hasOwnU) return { kind: "rounding" };
    if (!one.readsText || !other.readsText || one.engine !== other.engine)
      return { kind: hasOwnU ? "modelAndU" : "model" };
    return { kind: hasOwnU && a.step.position !== b.step.position ? "position" : "reading" };
  }

  if (!sides.some(usesU)) {
    const overruled = sides.filter(wasOverruled).map(removalIn)[0];
    if (overruled) return overruled;
    const [{ settings }, { settings: other }] = [first.draw, second.draw];
    if (settings.params.logitNoise && isSameSettings(settings, { ...other, seed: settings.seed }))
      return { kind: "noise" };
    return { kind: isGreedy(a.step) && isGreedy(b.step) ? "best" : "sole" };
  }

  const removals = sides.flatMap((side) => removalIn(side) ?? []);
  // Greedy removes all but one, so any other stage says more.
  const removal = removals.find(({ stage }) => stage !== "greedy") ?? removals[0];
  if (removal) return removal;
  if (!hasOwnU) return { kind: "ranges" };
  return { kind: isEqual(a.step.probabilities, b.step.probabilities) ? "seed" : "seedAndRanges" };
}

export function explainParting(first: Fork, second: Fork, stepper: Stepper): Parting {
  const sideOf = ({ lane, origin, draw }: Fork, other: Fork): Side => {
    const step = stepper.stepAfter(origin, draw.parent, draw.settings);
    const named = idOf(origin.source, other.draw.token);
    const isSampled = !kindOf(draw.settings);
    return { ...displayOf(step, origin.source, draw), named, lane, token: draw.token, isSampled };
  };
  const sides: [Side, Side] = [sideOf(first, second), sideOf(second, first)];
  const cause = causeOf(sides, [first, second]);
  return { indices: [first.draw.depth, second.draw.depth], sides, cause };
}

/** Side by side where there is room. The last argument only tells a memo that labels changed. */
export function chartsOf(
  { sides }: Parting,
  room: Room,
  hidesLogits: boolean,
  t: Translate,
  _labels: object,
): Chart[] {
  const shown = ["model", "final"] as const;
  const layout = {
    width: halfOf(room).width / TABLE_EM,
    isNarrow: true,
    lines: PARTING_LINES,
    all: shown,
    shown,
    withSlider: [],
    hidesLogits,
  };
  return sides.map((side) =>
    chartOf(side, { ...layout, strip: side.isSampled ? "flat" : "none" }, t),
  );
}
