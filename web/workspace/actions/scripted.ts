// A script's `undo()` takes back text, and passes the settings that the script made since.
// Released programs count on that to draw a token again under other settings.

import { type Work, withRun } from "../work.ts";
import type { Workspace } from "../workspace.ts";
import { undo } from "./travel.ts";

const madeByScript = new WeakSet<Work>();

export function byScript<Result>(workspace: Workspace, act: () => Result): Result {
  const before = workspace.work;
  const result = act();
  if (workspace.work !== before) madeByScript.add(workspace.work);
  return result;
}

/** Rearranges the newest entries, so that one Undo reaches the text and one Redo returns. */
function bringTextForward({ history }: Workspace): void {
  const { states, at, present } = history;
  const isPassed = (i: number): boolean =>
    madeByScript.has(states[i] as Work) && states[i]?.main.run.tip === states[i - 1]?.main.run.tip;
  let entry = at;
  while (entry > 0 && isPassed(entry)) entry--;
  const [before, after] = [states[entry - 1], states[entry]];
  if (entry === at || !before || !after) return;
  const [old, { origin, tip }] = [before.main.run, after.main.run];
  if (tip && tip.parent === old.tip && origin === old.origin) {
    const withoutToken = withRun(present, old);
    madeByScript.add(withoutToken);
    history.replacePast(entry, [withoutToken]);
  } else if (!tip && madeByScript.has(after)) {
    history.replacePast(entry, []);
  }
}

export function undoByScript(workspace: Workspace): void {
  bringTextForward(workspace);
  undo(workspace);
}
