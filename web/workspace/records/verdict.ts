// The verdict on a record's draws, widened to all that the record shows.

import { worded } from "../../base/messages.ts";
import type { Engine } from "../../engine/api.ts";
import { checkSeed, messageOf } from "../../engine/checks.ts";
import type { Setup } from "../setup.ts";
import { type ReadRecord, versionPreface } from "./format.ts";
import { inLane, type Verdict } from "./replay.ts";

function faultOfNext({ mode, params, seed }: Setup, engine: Engine): string | undefined {
  // A bias is keyed by the tokens of a source, which may not be at hand.
  const { logitBias: _, ...others } = params;
  try {
    engine.check(mode, others);
    checkSeed(seed);
    return undefined;
  } catch (error) {
    return `${worded("nextCannotRun")} ${messageOf(error)}`;
  }
}

export function verdictOn(record: ReadRecord, ofDraws: Verdict, engine: Engine): Verdict {
  const [ofNext] = [record.main, ...record.lanes].flatMap(({ setup }, lane) => {
    const fault = faultOfNext(setup, engine);
    return fault ? inLane(lane, fault) : [];
  });
  const fault = record.found.hasUnreadLanes ? worded("lanesUnread") : ofNext;
  const verdict =
    fault && ofDraws.identical ? { ...ofDraws, identical: false, message: fault } : ofDraws;
  return { ...verdict, message: versionPreface(record.version) + verdict.message };
}
