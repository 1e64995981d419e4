// Writing to the end of a sentence, and trying again with the next seed.

import { rest } from "../../base/turns.ts";
import { textWith, tokensFor } from "../../sources/source.ts";
import type { Steps } from "../jobs.ts";
import { emptyRun, pathTo, type Run, tokensOf } from "../run.ts";
import { withRun } from "../work.ts";
import type { Workspace } from "../workspace.ts";
import { withControls } from "./controls.ts";
import { drawOne, nextStep, readyToDraw } from "./draws.ts";
import { redrawLanes } from "./lanes.ts";

/** In letters. */
const LONGEST_SENTENCE = 200;
/** Enough tokens to hold "Mrs." or `?!")`. */
const TAIL = 8;

const END = /[.!?…。！？؟।]["'”’»」』)）]*\s*$/;
const TITLE = /\b(Mrs?|Ms|Dr|Sra?|St)\.$/;
const CLOSES = /^[.!?…。！？"'”’»」』)）]/;

function tailOf({ origin: { source, prompt }, tip }: Run): string {
  const draws = pathTo(tip, ({ depth }) => depth > (tip?.depth ?? 0) - TAIL);
  return textWith(source, draws.length < TAIL ? prompt.slice(-TAIL) : "", tokensOf(draws));
}

/** The next draw is known in advance, and tells a full stop from that of `3.5` or `no."`. */
function* hasFinished(workspace: Workspace): Steps<boolean> {
  const { run } = workspace;
  const tail = tailOf(run);
  if (!run.tip?.token.trim() || !END.test(tail) || TITLE.test(tail)) return false;
  if (/\s$/.test(tail) || !(yield* readyToDraw(workspace))) return true;
  const { token } = nextStep(workspace);
  return !CLOSES.test(token) && !(/\d\.$/.test(tail) && /^\d/.test(token));
}

/**
 * Draws to the end of a sentence, as one entry of the history, and rests so many milliseconds after
 * each token. Resolves to true if it gave up. A fixed table has only the one blank to fill.
 */
export async function finishSentence(workspace: Workspace, pace: number): Promise<boolean> {
  const { source } = workspace.run.origin;
  const [most, gesture] = [tokensFor(source, LONGEST_SENTENCE), {}];
  function* steps(): Generator<unknown, boolean> {
    for (let count = 0; count < most; count++) {
      if (!(yield* readyToDraw(workspace))) return false;
      drawOne(workspace, gesture);
      if (!source.readsText || (yield* hasFinished(workspace))) return false;
      // From outside the job, whose own renders may be skipped.
      queueMicrotask(() => workspace.listener.changed());
      yield rest(pace);
    }
    return true;
  }
  workspace.interrupt();
  return !!(await workspace.jobs.add(steps(), most));
}

function startWithNextSeed(workspace: Workspace, run: Run): void {
  const seed = String(BigInt.asUintN(64, BigInt(workspace.work.main.lastGoodSettings.seed) + 1n));
  const isLocked = workspace.locks?.isLocked("seed");
  workspace.replace(withRun(withControls(workspace, isLocked ? {} : { seed }), run));
  void redrawLanes(workspace);
}

/** Back to the prompt, with the next seed unless that is locked. The text stays as a branch. */
export const tryAgain = (workspace: Workspace): void =>
  startWithNextSeed(workspace, { ...workspace.run, tip: undefined });

/** The same, with no branches left. */
export function startOver(workspace: Workspace): void {
  const { source, prompt } = workspace.run.origin;
  startWithNextSeed(workspace, emptyRun(source, prompt));
}
