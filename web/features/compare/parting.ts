// Where two lanes part, and why.

import type { StageName } from "../../engine/api.ts";
import { idOf, type Source } from "../../sources/source.ts";
import { type Chart, chartOf } from "../../ui/chart/chart.ts";
import { TABLE_EM } from "../../ui/chart/sizes.ts";
import { type Display, displayOf } from "../../ui/display.ts";
import { halfOf, type Room } from "../../ui/room.ts";
import type { Translate } from "../../ui/strings.ts";
import { type Draw, type Origin, remover } from "../../workspace/run.ts";
import type { Stepper } from "../../workspace/stepper.ts";

const PARTING_LINES = 7;

/** One lane's draw at the step where they part. */
export interface Fork {
  lane: number;
  origin: Origin;
  draw: Draw;
}

export interface Side extends Display {
  lane: number;
  token: string;
}

interface Removal {
  kind: "removed";
  stage: StageName;
  token: string;
  lane: number;
}

export type Cause = { kind: "seed" | "model" | "position" | "ranges" | "best" } | Removal;

export interface Parting {
  index: number;
  sides: [Side, Side];
  cause: Cause;
}

function removal(side: Side, source: Source, { token }: Side): Removal | undefined {
  const stage = remover(side.step, idOf(source, token));
  return stage && { kind: "removed", stage, token, lane: side.lane };
}

export function explainParting(first: Fork, second: Fork, stepper: Stepper): Parting {
  const sideOf = ({ lane, origin, draw }: Fork): Side => {
    const step = stepper.stepAfter(origin, draw.parent, draw.setup);
    return { ...displayOf(step, origin.source, draw), lane, token: draw.token };
  };
  const [a, b] = [sideOf(first), sideOf(second)];
  const [sourceA, sourceB] = [first.origin.source, second.origin.source];
  const causeOf = (): Cause => {
    if ((sourceA.subwords || sourceB.subwords) && a.step.position !== b.step.position)
      return { kind: "position" };
    if (sourceA.engine !== sourceB.engine) return { kind: "model" };
    if (a.step.u !== b.step.u) return { kind: "seed" };
    const removals = [removal(a, sourceA, b), removal(b, sourceB, a)].filter((each) => !!each);
    // Greedy removes all but one, so any other stage says more.
    const telling = removals.find(({ stage }) => stage !== "greedy");
    if (telling) return telling;
    if (removals.length > 1) return { kind: "best" };
    return removals[0] ?? { kind: "ranges" };
  };
  return { index: first.draw.depth, sides: [a, b], cause: causeOf() };
}

/** Side by side where there is room. The last argument only tells a memo that labels changed. */
export function chartsOf({ sides }: Parting, room: Room, t: Translate, _labels: object): Chart[] {
  const width = halfOf(room).width / TABLE_EM;
  const shown = ["model", "final"] as const;
  const options = {
    width,
    isNarrow: true,
    strip: "flat" as const,
    lines: PARTING_LINES,
    all: shown,
    shown,
    withSlider: [],
  };
  return sides.map((side) => chartOf(side, options, t));
}
