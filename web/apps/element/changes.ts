import type { StringKey } from "../../ui/strings.ts";
import { CONTROLS, slidersOf } from "../../workspace/controls.ts";
import { isSameDraft, isSameLanes, type Work } from "../../workspace/work.ts";

/** Labels for what differs, if none of it shows on the first screen. */
export function unseenChanges(a: Work, b: Work): StringKey[] {
  const [first, second] = [a.main, b.main];
  const controls = CONTROLS.filter((name) => first.controls[name] !== second.controls[name]);
  const inView = ["mode", "seed", ...slidersOf(second.controls.mode).map(({ control }) => control)];
  const isSeen =
    first.run.tip !== second.run.tip ||
    first.run.origin.prompt !== second.run.origin.prompt ||
    first.run.origin.source !== second.run.origin.source ||
    controls.some((name) => inView.includes(name));
  if (isSeen) return [];
  return [
    ...controls,
    ...(isSameLanes(a.lanes, b.lanes) ? [] : (["compare"] as const)),
    ...(isSameDraft(a.draft, b.draft) ? [] : (["yourTable"] as const)),
  ];
}
