// Draws every step of a record again, and finds the first that comes out otherwise.

import { describe } from "../../engine/checks.ts";
import type { SourceLibrary } from "../../sources/library.ts";
import { inARow, type Message, message, messageOf } from "../../strings/message.ts";
import type { Steps } from "../jobs.ts";
import { type Draw, idIn, type Origin, type Run, remover, statsOf, walk } from "../run.ts";
import type { Stepper } from "../stepper.ts";
import { draftChecker, draftMissedBy } from "./drafted.ts";

export interface ReplayResult {
  identical: boolean;
  /** How many steps were replayed and matched. */
  steps: number;
  message: Message;
  /** The first step that differs: its lane (0 for the main run) and number, from 1. */
  at?: { lane: number; step: number };
}

/** As `openRecord` and the command give it. */
export const verdictInEnglish = (verdict: ReplayResult) => ({
  ...verdict,
  message: verdict.message.text,
});

export const laneName = (index: number): string => String.fromCharCode(65 + index);

/** Lane 0 is the main run. */
export const inLane = (lane: number, reason: Message): Message =>
  lane > 0 ? message("ofLane", { lane: laneName(lane - 1), reason }) : reason;

/** Recorded logits are true of their own prompt alone. */
function faultOf({ source, prompt }: Origin): Message | undefined {
  const other = source.fixed?.prompt;
  if (other === undefined || [prompt, prompt.trimEnd()].includes(other)) return source.problem;
  return message("promptMismatch", { prompt: describe(prompt), other: describe(other) });
}

function findDifference(origin: Origin, draw: Draw, stepper: Stepper): Message | undefined {
  const id = idIn(origin.source, draw);
  if (id === undefined) return message("stepUnknownToken", { token: describe(draw.token) });
  try {
    const step = stepper.stepAfter(origin, draw.parent, draw.settings);
    draw.stats = statsOf(step, id);
    if (draw.forced || step.id === id) return undefined;
    const stage = remover(step, id);
    return message(stage ? "stepRemovedToken" : "stepOtherToken", {
      token: describe(draw.token),
      stage: stage ?? "",
      seed: draw.settings.seed,
      u: step.u.toFixed(4),
      drawn: describe(step.token),
    });
  } catch (error) {
    return inARow(message("stepCannotRun"), messageOf(error));
  }
}

/** Yields after every step. `runs` is the main run, then the lanes. */
export function* replay(
  runs: readonly Run[],
  stepper: Stepper,
  library: SourceLibrary,
): Steps<ReplayResult> {
  let steps = 0;
  let forced = 0;
  let first: Omit<ReplayResult, "steps" | "identical"> | undefined;
  for (const [lane, run] of runs.entries()) {
    const fault = faultOf(run.origin);
    if (fault) first ??= { message: inLane(lane, fault) };
    if (run.origin.source.problem) continue;
    const checkDraft = draftChecker(run, stepper, library);
    for (const draw of walk(run)) {
      yield* stepper.prefill(run.origin, draw.parent);
      const reason = findDifference(run.origin, draw, stepper) ?? (yield* checkDraft(draw));
      const step = draw.depth + 1;
      const missed = draftMissedBy(draw, library);
      const difference = reason
        ? message("stepDiffers", { step, reason })
        : missed && message("stepNoDraft", { step, name: describe(missed.name) });
      if (difference) first ??= { message: inLane(lane, difference), at: { lane, step } };
      if (!first) steps++;
      if (draw.forced && !draw.settings.draft) forced++;
      yield;
    }
  }
  if (first) return { identical: false, steps, ...first };
  const key = `replayed${steps === 1 ? "One" : ""}${forced > 0 ? "Forced" : ""}` as const;
  return { identical: true, steps, message: message(key, { count: steps, forced }) };
}
