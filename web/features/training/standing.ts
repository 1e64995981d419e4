// How a model stands against counting, and which of its checkpoints tell the story.

import type { Checkpoint, Curve } from "../../engine/api.ts";
import { endAfter, type Settings } from "../../workspace/training/recipe.ts";

const SHORT_CONTEXTS = 4;
/** Of the steps so far. Most is learnt early. */
const MILESTONES = [0, 1 / 75, 1 / 15, 1 / 3.75, 1];

export interface Rival {
  context: number;
  bits: number;
}

/** The count models worth passing, the weakest first: those that look back a little, and the best. */
export function rivalsIn({ baselines: { counts } }: Curve): Rival[] {
  return counts
    .map((bits, context) => ({ context, bits }))
    .filter(({ bits, context }) => counts.slice(0, context).every((other) => bits < other))
    .filter(({ context }, index, all) => context < SHORT_CONTEXTS || index === all.length - 1);
}

/** The strongest that it has passed, and the weakest that it has not. */
export function standingOf(rivals: Rival[], { unseen }: Checkpoint) {
  return {
    passed: rivals.findLast(({ bits }) => unseen < bits),
    ahead: rivals.find(({ bits }) => !(unseen < bits)),
  };
}

/** Where the round of a step began, if that is a later round and the step does not end it. */
function restartBefore(step: number, settings: Settings): number | undefined {
  const end = endAfter(settings, step - 1);
  return step < end && end > settings.steps ? end / 2 : undefined;
}

/** The step after which a new round raised both curves, if `point` has not yet made up for that. */
export function jumpBefore({ checkpoints }: Curve, point: Checkpoint, settings: Settings) {
  const restart = restartBefore(point.step, settings);
  const start = checkpoints.find(({ step }) => step === restart);
  if (!start || point.unseen <= start.unseen) return undefined;
  const since = checkpoints.filter(({ step }) => step > start.step && step <= point.step);
  return since.some(({ seen }) => seen > start.seen) ? start.step : undefined;
}

const nearest = (steps: number[], wanted: number): number =>
  steps.reduce((best, step) => (Math.abs(step - wanted) < Math.abs(best - wanted) ? step : best));

/** A few, from the first to the last. `chosen` takes the place of its nearest between those two. */
export function milestones(checkpoints: Checkpoint[], chosen: number | undefined): Checkpoint[] {
  if (checkpoints.length <= MILESTONES.length) return checkpoints;
  const steps = checkpoints.map(({ step }) => step);
  const picked: number[] = [];
  for (const share of MILESTONES) {
    // The second checkpoint writes much as the first does.
    const left = steps.filter((step, index) => index !== 1 && !picked.includes(step));
    picked.push(nearest(left, share * (steps.at(-1) ?? 0)));
  }
  if (chosen !== undefined && !picked.includes(chosen))
    picked[picked.indexOf(nearest(picked.slice(1, -1), chosen))] = chosen;
  return checkpoints.filter(({ step }) => picked.includes(step));
}
