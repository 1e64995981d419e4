// The run of a lane that samples nothing. Its tokens are forced: a typed text's, or a search's best.

import { memoFor } from "../base/memo.ts";
import type { AnyEngine } from "../engine/api.ts";
import { describe } from "../engine/checks.ts";
import { inARow, type Message, message, messageOf } from "../strings/message.ts";
import { PAUSE, type Steps } from "./jobs.ts";
import { kindOf } from "./lane-kind.ts";
import {
  checkRoom,
  type Draw,
  idIn,
  lengthOf,
  MOST_STEPS,
  newDraw,
  type Origin,
  pathTo,
  type Run,
} from "./run.ts";
import { isSameSettings, type Settings } from "./settings.ts";
import { computeStats } from "./stats.ts";
import { STEPS_AT_A_TIME, type Stepper } from "./stepper.ts";
import { readTypedText } from "./typed-text.ts";

/** Those of four lanes, and of the four before them. */
const KEPT_SEARCHES = 8;

/** By engine, so that a model that is freed takes its searches along. The latest comes last. */
const searchesOf = memoFor(
  (_engine: AnyEngine) => new Map<string, ReturnType<AnyEngine["growBeams"]>>(),
);

/** A longer search goes on from a shorter one. */
function* bestBeam(
  origin: Origin,
  settings: Settings,
  length: number,
  stepper: Stepper,
): Steps<Uint32Array> {
  checkRoom(length);
  yield* stepper.prefill(origin, undefined);
  const { engine } = origin.source;
  const { ids, params } = stepper.takeUp(origin, undefined, settings);
  const { beams: width = 1 } = settings;
  const [searches, key] = [searchesOf(engine), JSON.stringify([String(ids), width, params])];
  const search = searches.get(key) ?? engine.growBeams(ids, width, MOST_STEPS, params);
  // One that fails, or is stopped, is not put back.
  searches.delete(key);
  const passes = search(length);
  let pass = passes.next();
  for (; !pass.done; pass = passes.next()) yield PAUSE;
  const [oldest = ""] = searches.keys();
  if (searches.set(key, search).size > KEPT_SEARCHES) searches.delete(oldest);
  return pass.value;
}

/** How many steps a run has come. A search may have gone further than its best beam. */
export const reachOf = (run: Run): number => run.tip?.settings.searched ?? lengthOf(run);

function* idsFor(
  origin: Origin,
  settings: Settings,
  reach: number,
  stepper: Stepper,
): Steps<Uint32Array> {
  if (settings.typedText === undefined) return yield* bestBeam(origin, settings, reach, stepper);
  return readTypedText(origin, settings.typedText).ids;
}

const endingIn = (origin: Origin, tip: Draw | undefined): Run => ({ origin, newest: tip, tip });

/** The same token after the same text has the same probability. */
const copied = (draw: Draw, parent: Draw | undefined, settings: Settings): Draw => ({
  ...newDraw(parent, parent, { ...draw, settings, forced: true }),
  ...(draw.stats && { stats: draw.stats }),
});

/** As much of a run as agrees with `ids`, under `settings`. It keeps no other branch. */
export function startOf({ origin, tip }: Run, ids: Uint32Array, settings: Settings): Run {
  const isSame = memoFor((other: Settings) => isSameSettings(other, settings));
  let last: Draw | undefined;
  for (const draw of pathTo(tip)) {
    if (draw.depth === ids.length || idIn(origin.source, draw) !== ids[draw.depth]) break;
    const stays = draw.parent === last && draw.previous === last && isSame(draw.settings);
    last = stays ? draw : copied(draw, last, settings);
  }
  return endingIn(origin, last);
}

/** The whole text, or the best beam of `reach` steps. It yields once for each token that `run` lacked. */
export function* givenRun(
  run: Run,
  settings: Settings,
  reach: number,
  stepper: Stepper,
): Steps<Run> {
  const { origin } = run;
  const ids = yield* idsFor(origin, settings, reach, stepper);
  checkRoom(ids.length);
  let { tip } = startOf(run, ids, settings);
  for (let start = (tip?.depth ?? -1) + 1; start < ids.length; start += STEPS_AT_A_TIME) {
    const draws = Array.from(ids.subarray(start, start + STEPS_AT_A_TIME), (id) => {
      const token = origin.source.vocabulary[id] ?? "";
      tip = newDraw(tip, tip, { id, token, settings, forced: true });
      return tip;
    });
    yield* stepper.prepare(...draws.map(({ parent }) => ({ origin, tip: parent })));
    for (const draw of draws) {
      draw.stats = yield* computeStats(origin, draw, stepper);
      yield;
    }
    yield PAUSE;
  }
  if (tip && settings.beams && ids.length < reach)
    tip = copied(tip, tip.parent, { ...settings, searched: reach });
  return endingIn(origin, tip);
}

/** For a replay: gives a function that says why a draw is not what its lane's kind gives. */
export function givenChecker(
  run: Run,
  stepper: Stepper,
): (draw: Draw) => Steps<Message | undefined> {
  const { origin, tip } = run;
  let ids: Uint32Array | undefined;
  return function* (draw) {
    const kind = tip && kindOf(tip.settings);
    if (!kind) return undefined;
    try {
      ids ??= yield* idsFor(origin, tip.settings, reachOf(run), stepper);
    } catch (error) {
      ids = new Uint32Array();
      return inARow(message("stepCannotRun"), messageOf(error));
    }
    // A text may have been saved before it was scored to its end.
    const isCutShort = kind === "beams" && draw === tip && ids.length > lengthOf(run);
    if (idIn(origin.source, draw) === ids[draw.depth] && !isCutShort) return undefined;
    const values = { token: describe(draw.token) };
    return message(kind === "beams" ? "stepNotBestBeam" : "stepNotTyped", values);
  };
}
