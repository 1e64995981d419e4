// The feature behind each panel.

import { assignment } from "../../../features/assignment/index.ts";
import { attention } from "../../../features/attention/index.ts";
import { beam } from "../../../features/beam/index.ts";
import { branches } from "../../../features/branches/index.ts";
import { cache } from "../../../features/cache/index.ts";
import { compare } from "../../../features/compare/index.ts";
import { corpus } from "../../../features/corpus/index.ts";
import { counts } from "../../../features/counts/index.ts";
import { draws } from "../../../features/draws/index.ts";
import { embed } from "../../../features/embed/index.ts";
import { lens } from "../../../features/lens/index.ts";
import { maths } from "../../../features/maths/index.ts";
import { nucleus } from "../../../features/nucleus/index.ts";
import { patterns } from "../../../features/patterns/index.ts";
import { runtimes } from "../../../features/runtimes/index.ts";
import { settings } from "../../../features/settings/index.ts";
import { share } from "../../../features/share/index.ts";
import { source } from "../../../features/source/index.ts";
import { speculation } from "../../../features/speculation/index.ts";
import { stages } from "../../../features/stages/index.ts";
import { stopping } from "../../../features/stopping/index.ts";
import { sweep } from "../../../features/sweep/index.ts";
import { training } from "../../../features/training/index.ts";
import { tries } from "../../../features/tries/index.ts";
import { variety } from "../../../features/variety/index.ts";
import { messageOf } from "../../../strings/message.ts";
import { errorLine } from "../../../ui/controls/notices.ts";
import type { Feature, Render } from "../../../ui/feature.ts";
import type { Host, Service } from "../../../ui/host.ts";
import type { Panel } from "../../../ui/layout/panels.ts";

export const FEATURES: Record<Panel, Feature> = {
  source,
  settings,
  stages,
  runtimes,
  stopping,
  patterns,
  compare,
  tries,
  variety,
  branches,
  sweep,
  beam,
  speculation,
  maths,
  draws,
  nucleus,
  lens,
  counts,
  training,
  corpus,
  cache,
  attention,
  share,
  embed,
  assignment,
};

/** Each starts when it is first shown. */
export function startPanels(host: Host<Service>): (panel: Panel) => Render {
  const started = new Map<Panel, () => Render>();
  return (panel) => {
    const prepare = started.get(panel) ?? FEATURES[panel].start(host);
    started.set(panel, prepare);
    // An opened record can hold steps that this engine refuses. One panel's error spares the rest.
    try {
      return prepare();
    } catch (error) {
      return () => errorLine(host.t(messageOf(error)));
    }
  };
}
