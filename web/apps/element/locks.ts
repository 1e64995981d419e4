// A record that a reader opens is one more route to the prompt, the source and the settings.

import { isSameSource } from "../../sources/typed.ts";
import type { Host } from "../../ui/feature.ts";
import type { StringKey } from "../../ui/strings.ts";
import { withNewLanes } from "../../workspace/actions/lanes.ts";
import { CONTROLS, controlsOf } from "../../workspace/controls.ts";
import { type Track, tracksOf, type Work } from "../../workspace/work.ts";

/** The label of the first lock that the opened work cannot be shown under. */
function brokenLock(opened: Work, host: Host): StringKey | undefined {
  const { work, run } = host.workspace;
  if (host.isLocked("prompt") && opened.main.run.origin.prompt !== run.origin.prompt)
    return "prompt";
  const hasOtherSource = (track: Track): boolean =>
    !isSameSource(track.run.origin.source, run.origin.source);
  if (host.isLocked("source") && tracksOf(opened).some(hasOtherSource)) return "sourceGroup";
  const hasOtherLanes = opened.lanes.length > 0 && opened.lanes.length !== work.lanes.length;
  if (host.isLocked("lanes") && hasOtherLanes) return "lanes";
  // A lane's heading must be true of its text, so it cannot take the locked value instead.
  const own = tracksOf(work).map(({ lastGoodSetup }) => controlsOf(lastGoodSetup));
  const theirs = opened.lanes.map(({ lastGoodSetup }) => controlsOf(lastGoodSetup));
  return CONTROLS.find(
    (name) =>
      host.isLocked(name) && theirs.some((lane) => own.every((each) => each[name] !== lane[name])),
  );
}

/** With each locked control as it was. The draws keep the settings that made them. */
export function withinLocks(opened: Work, host: Host): Work {
  const { workspace, t } = host;
  const broken = brokenLock(opened, host);
  if (broken) throw new Error(t("recordLocked", { what: t(broken) }));
  const { main, lanes } = workspace.work;
  const locked = CONTROLS.filter((name) => host.isLocked(name));
  const kept = Object.fromEntries(locked.map((name) => [name, main.controls[name]]));
  const work = {
    ...opened,
    main: { ...opened.main, controls: { ...opened.main.controls, ...kept } },
  };
  const losesLanes = host.isLocked("lanes") && opened.lanes.length === 0;
  return losesLanes
    ? withNewLanes(
        work,
        lanes.map(({ controls }) => controls),
      )
    : work;
}
