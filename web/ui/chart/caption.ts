import type { Host } from "../feature.ts";
import { summaryOf } from "../settings-summary.ts";

export interface Caption {
  /** Which step the table belongs to. */
  title: string;
  /** What made it. Empty where the controls on top of the table say so. */
  settings: string[];
}

export function captionOf({ workspace, t }: Host, alwaysWithSettings = false): Caption {
  const { run, inspected } = workspace;
  const { next, origin } = run.origin.source.look;
  const { setup } = workspace.shown();
  const when = inspected
    ? t(inspected === run.tip ? "lastPick" : "earlierPick", { step: inspected.depth + 1 })
    : t(next);
  const settings = [...summaryOf(setup, t), `${t("seed")} ${setup.seed}`];
  return {
    title: origin ? `${when} (${t(...origin)})` : when,
    settings: inspected || alwaysWithSettings ? settings : [],
  };
}
