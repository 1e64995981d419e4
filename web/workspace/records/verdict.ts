// The verdict on a record's draws, widened to all that the record shows.

import type { AnyEngine } from "../../engine/api.ts";
import { checkSeed } from "../../engine/checks.ts";
import { inARow, type Message, message, messageOf } from "../../strings/message.ts";
import { type Settings, withoutTokens } from "../settings.ts";
import { ofVersion, type ReadRecord } from "./format.ts";
import { inLane, type ReplayResult } from "./replay.ts";
import { hasUnreadKeys } from "./unread.ts";

function faultOfNext({ mode, params, seed }: Settings, engine: AnyEngine): Message | undefined {
  try {
    // The source may not be at hand.
    engine.check(mode, withoutTokens(params));
    checkSeed(seed);
    return undefined;
  } catch (error) {
    return inARow(message("nextCannotRun"), messageOf(error));
  }
}

export function verdictOn(
  record: ReadRecord,
  ofDraws: ReplayResult,
  engine: AnyEngine,
): ReplayResult {
  const [ofNext] = [record.main, ...record.lanes].flatMap(({ setup: settings }, lane) => {
    const fault = faultOfNext(settings, engine);
    return fault ? inLane(lane, fault) : [];
  });
  const ofLanes = record.found.hasUnreadLanes ? message("lanesUnread") : undefined;
  const fault = ofDraws.identical ? ofNext : ofDraws.message;
  let said = fault && ofLanes ? inARow(fault, ofLanes) : (fault ?? ofLanes ?? ofDraws.message);
  if (!ofLanes && hasUnreadKeys(record)) said = inARow(message("keysUnread"), said);
  return { ...ofDraws, identical: !fault && !ofLanes, message: ofVersion(record.version, said) };
}
