// A script's `undo()` takes back text, and passes the settings that the script made since.
// Released programs count on that to draw a token again under other settings.

import { type Track, type Work, withRun } from "../work.ts";
import type { Workspace } from "../workspace.ts";
import { undo } from "./travel.ts";

// By the main track, which stays the same while a change's lanes are drawn again.
const madeByScript = new WeakSet<Track>();

export function byScript<Result>(workspace: Workspace, act: () => Result): Result {
  const before = workspace.work.main;
  const result = workspace.asAuthor(act);
  if (workspace.work.main !== before) madeByScript.add(workspace.work.main);
  return result;
}

/** Rearranges the newest entries, so that one Undo reaches the text and one Redo returns. */
function bringTextForward({ history }: Workspace): void {
  const { states, at, present } = history;
  const isScripted = (i: number): boolean =>
    madeByScript.has((states[i] as Work).main) && states[i]?.main !== states[i - 1]?.main;
  const isPassed = (i: number): boolean =>
    isScripted(i) && states[i]?.main.run.tip === states[i - 1]?.main.run.tip;
  let entry = at;
  while (entry > 0 && isPassed(entry)) entry--;
  const [before, after] = [states[entry - 1], states[entry]];
  if (entry === at || !before || !after) return;
  const [old, { origin, tip }] = [before.main.run, after.main.run];
  if (tip && tip.parent === old.tip && origin === old.origin) {
    const withoutToken = withRun(present, old);
    madeByScript.add(withoutToken.main);
    history.replacePast(entry, [withoutToken]);
  } else if (!tip && isScripted(entry)) {
    history.replacePast(entry, []);
  }
}

export function undoByScript(workspace: Workspace): void {
  bringTextForward(workspace);
  undo(workspace);
}
