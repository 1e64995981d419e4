// Draws every step of a record again, and finds the first that comes out otherwise.

import { describe } from "../../engine/checks.ts";
import type { SourceLibrary } from "../../sources/library.ts";
import { inARow, type Message, message, messageOf } from "../../strings/message.ts";
import { givenChecker } from "../given-run.ts";
import type { Steps } from "../jobs.ts";
import { kindOf } from "../lane-kind.ts";
import { type Draw, idIn, type Origin, type Run, remover, statsOf, walk } from "../run.ts";
import { STEPS_AT_A_TIME, type Stepper } from "../stepper.ts";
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
    const summary = stepper.summaryAfter(origin, draw.parent, draw.settings, id);
    draw.stats = statsOf(summary);
    if (draw.forced || summary.id === id) return undefined;
    const step = stepper.stepAfter(origin, draw.parent, draw.settings);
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

/** One run's part in a replay. */
class RunCheck {
  /** How many of its steps matched before its `first` fault. */
  steps = 0;
  forced = 0;
  first: Pick<ReplayResult, "message" | "at"> | undefined;
  readonly origin: Origin;
  /** Parents come first. */
  readonly draws: readonly Draw[];
  readonly #lane: number;
  readonly #stepper: Stepper;
  readonly #library: SourceLibrary;
  readonly #checkDraft: ReturnType<typeof draftChecker>;
  readonly #checkGiven: ReturnType<typeof givenChecker>;

  constructor(run: Run, lane: number, stepper: Stepper, library: SourceLibrary) {
    const fault = faultOf(run.origin);
    this.first = fault && { message: inLane(lane, fault) };
    this.origin = run.origin;
    this.draws = run.origin.source.problem ? [] : [...walk(run)];
    this.#lane = lane;
    this.#stepper = stepper;
    this.#library = library;
    this.#checkDraft = draftChecker(run, stepper, library);
    this.#checkGiven = givenChecker(run, stepper);
  }

  *check(draw: Draw): Steps {
    const [lane, step] = [this.#lane, draw.depth + 1];
    yield* this.#stepper.prefill(this.origin, draw.parent);
    const reason =
      findDifference(this.origin, draw, this.#stepper) ??
      (yield* this.#checkDraft(draw)) ??
      (yield* this.#checkGiven(draw));
    const missed = draftMissedBy(draw, this.#library);
    const difference = reason
      ? message("stepDiffers", { step, reason })
      : missed && message("stepNoDraft", { step, name: describe(missed.name) });
    if (difference) this.first ??= { message: inLane(lane, difference), at: { lane, step } };
    if (!this.first) this.steps++;
    if (draw.forced && !draw.settings.draft && !kindOf(draw.settings)) this.forced++;
    yield;
  }
}

function resultOf(checks: readonly RunCheck[]): ReplayResult {
  let [steps, forced] = [0, 0];
  for (const check of checks) {
    steps += check.steps;
    forced += check.forced;
    if (check.first) return { identical: false, steps, ...check.first };
  }
  const key = `replayed${steps === 1 ? "One" : ""}${forced > 0 ? "Forced" : ""}` as const;
  return { identical: true, steps, message: message(key, { count: steps, forced }) };
}

/**
 * Yields after every step. `runs` is the main run, then the lanes. They go side by side, so that a
 * large model computes a text once for all the lanes that have it.
 */
export function* replay(
  runs: readonly Run[],
  stepper: Stepper,
  library: SourceLibrary,
): Steps<ReplayResult> {
  const checks = runs.map((run, lane) => new RunCheck(run, lane, stepper, library));
  const queue = checks
    .flatMap((check) => check.draws.map((draw, turn) => ({ check, draw, turn })))
    .sort((a, b) => a.turn - b.turn);
  for (let start = 0; start < queue.length; start += STEPS_AT_A_TIME) {
    const next = queue.slice(start, start + STEPS_AT_A_TIME);
    try {
      yield* stepper.prepare(
        ...next.map(({ check, draw }) => ({ origin: check.origin, tip: draw.parent })),
      );
    } catch {
      // The step at fault meets the same error, and is named with it.
    }
    for (const { check, draw } of next) yield* check.check(draw);
  }
  return resultOf(checks);
}
