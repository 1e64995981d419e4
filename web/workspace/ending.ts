// Whether a run's last token ends it. A run that has ended can still go on.

import type { Ending, Params } from "../engine/api.ts";
import { type Draw, idIn, type Run } from "./run.ts";
import type { Setup } from "./setup.ts";

/** More tokens than the longest stop string has bytes. */
const STOP_REACH = 1000;

/** The last draws of a path that pass a test, oldest first. */
function lastDraws(tip: Draw | undefined, passes: (draw: Draw) => boolean): Draw[] {
  const draws: Draw[] = [];
  for (let at = tip; at && passes(at); at = at.parent) draws.push(at);
  return draws.reverse();
}

/** A pattern starts where it was set, and so holds of the draws that were made under it since. */
export const drawsUnder = (tip: Draw | undefined, { pattern }: Params): Draw[] =>
  pattern ? lastDraws(tip, ({ setup }) => setup.params.pattern === pattern) : [];

/** The params with which the engine takes up a run after `tip`, given how many ids that makes. */
export const takenUp = (params: Params, tip: Draw | undefined, length: number): Params =>
  params.pattern
    ? { ...params, patternStart: Math.max(0, length - drawsUnder(tip, params).length) }
    : params;

/** `setup` is that of the next draw, so an ending lifts once its cause is taken away. */
export function endingOf(
  { origin: { source }, tip }: Run,
  setup: Setup | undefined = tip?.setup,
): Ending | undefined {
  if (!tip || !setup || !source.isLive || source.problem) return undefined;
  if (source.subwords?.isEnd(idIn(source, tip) ?? -1)) return { stopped: "end", stop: "" };
  const { stop, pattern } = setup.params;
  const under = (params: Params, draws: Draw[]): Ending | null =>
    source.engine.ending(
      draws.flatMap((draw) => idIn(source, draw) ?? []),
      params,
    );
  try {
    return (
      (stop &&
        under(
          { stop },
          lastDraws(tip, ({ depth }) => tip.depth - depth < STOP_REACH),
        )) ||
      (pattern && under({ pattern }, drawsUnder(tip, { pattern }))) ||
      undefined
    );
  } catch {
    return undefined; // A record's settings may be bad. The step itself says so.
  }
}

export const hasEnded = (run: Run, setup?: Setup): boolean => endingOf(run, setup) !== undefined;

export const trackHasEnded = ({
  run,
  lastGoodSetup,
}: {
  run: Run;
  lastGoodSetup: Setup;
}): boolean => hasEnded(run, lastGoodSetup);
