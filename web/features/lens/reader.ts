// Gets the lens of the step on screen. A large model's takes many turns of the page.

import { resultOf } from "../../base/turns.ts";
import type { Lens } from "../../engine/api.ts";
import type { Host } from "../../ui/host.ts";
import { positionsOf } from "../../ui/text/attended.ts";
import { Jobs, PAUSE, type Steps } from "../../workspace/jobs.ts";
import type { Draw, Origin } from "../../workspace/run.ts";
import type { Stepper } from "../../workspace/stepper.ts";
import { type Row, rowOf } from "./rows.ts";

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

function* read(stepper: Stepper, { origin, after }: Place): Generator<void, Reading> {
  const { source } = origin;
  const ids = stepper.idsTo(origin, after).slice();
  const lens = yield* source.engine.lensInSlices(ids);
  const rows: Row[] = [];
  for (const index of lens.states.keys()) {
    yield;
    rows.push(rowOf(lens, index));
  }
  return { origin, after, lens, rows, texts: positionsOf(source, ids, lens.attention).texts };
}

/** Gives the latest reading, which is of an earlier step while that of `place` is on its way. */
export function lensReader(host: Host<"panels">): (place: Place) => Reading | undefined {
  const { workspace } = host;
  const jobs = new Jobs(
    () => undefined,
    (error) => workspace.report(error),
  );
  let latest: Reading | undefined;
  let wanted: Place | undefined;

  /** It gives up once the panel is closed. */
  function* whileOpen(place: Place): Steps {
    const slices = read(workspace.stepper, place);
    for (let next = slices.next(); host.panels.isOpen("lens"); next = slices.next()) {
      if (next.done) {
        latest = next.value;
        return;
      }
      yield PAUSE;
    }
    wanted = undefined;
  }

  return (place) => {
    if (isAt(wanted, place)) return latest;
    jobs.stop();
    wanted = undefined;
    if (isAt(latest, place)) return latest;
    if (!place.origin.source.isLarge) latest = resultOf(read(workspace.stepper, place));
    // A run in progress should not wait for it.
    else if (workspace.jobs.progress === undefined && !workspace.shown().isReading) {
      wanted = place;
      void jobs.add(whileOpen(place), 1).then(() => host.update());
    }
    return latest;
  };
}
