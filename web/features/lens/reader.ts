// Gets the lens of the step on screen. A large model's takes many turns of the page.

import { resultOf } from "../../base/turns.ts";
import type { Lens } from "../../engine/api.ts";
import type { Host } from "../../ui/host.ts";
import { positionsOf } from "../../ui/text/attended.ts";
import { Jobs, PAUSE, type Steps } from "../../workspace/jobs.ts";
import type { Draw, Origin } from "../../workspace/run.ts";
import { type Row, rowsOf } from "./rows.ts";

/** The step that follows a draw, or without one the prompt. */
interface Place {
  origin: Origin;
  after: Draw | undefined;
}

export interface Reading extends Place {
  lens: Lens;
  rows: Row[];
  /** By position. */
  texts: string[];
}

export const isAt = (a: Place | undefined, b: Place): boolean =>
  a?.origin === b.origin && a.after === b.after;

/** Gives the latest reading, which is of an earlier step while that of `place` is on its way. */
export function lensReader(host: Host<"panels">): (place: Place) => Reading | undefined {
  const { workspace } = host;
  const jobs = new Jobs(
    () => undefined,
    (error) => workspace.report(error),
  );
  let latest: Reading | undefined;
  let wanted: Place | undefined;

  function* read({ origin, after }: Place): Steps {
    const { source } = origin;
    const ids = workspace.stepper.idsTo(origin, after).slice();
    const slices = source.engine.lensInSlices(ids);
    for (let next = slices.next(); ; next = slices.next()) {
      if (next.done) {
        const lens = next.value;
        const { texts } = positionsOf(source, ids, lens.attention);
        latest = { origin, after, lens, rows: rowsOf(lens), texts };
        return;
      }
      yield PAUSE;
      if (host.panels.isOpen("lens")) continue;
      wanted = undefined;
      return;
    }
  }

  return (place) => {
    if (isAt(wanted, place)) return latest;
    jobs.stop();
    wanted = undefined;
    if (isAt(latest, place)) return latest;
    if (!place.origin.source.isLarge) resultOf(read(place));
    // A run in progress should not wait for it.
    else if (workspace.jobs.progress === undefined && !workspace.shown().isReading) {
      wanted = place;
      void jobs.add(read(place), 1).then(() => host.update());
    }
    return latest;
  };
}
