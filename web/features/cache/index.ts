import { memo } from "../../base/memo.ts";
import { feature, needingTransformer } from "../../ui/feature.ts";
import type { Host } from "../../ui/host.ts";
import { joined, passageOf } from "../../ui/text/drawn-text.ts";
import type { Draw, Origin } from "../../workspace/run.ts";
import type { Stepper } from "../../workspace/stepper.ts";
import { costOf } from "./cost.ts";
import { type CacheProps, cacheView } from "./view.ts";

/** Of the tokens that have left the window. */
const MOST_SHOWN = 40;

function countsAt(stepper: Stepper, origin: Origin, after: Draw | undefined) {
  const { source } = origin;
  const ids = stepper.idsTo(origin, after);
  const counts = costOf(origin, ids.length, (after?.depth ?? -1) + 2);
  const { left, reused } = counts;
  const first = Math.max(0, left - MOST_SHOWN);
  const kindAt = (index: number): string =>
    index < left ? "lost" : index < left + reused ? "held" : "fresh";
  const stretches = passageOf(source, ids.subarray(first)).map((text, index) => ({
    kind: kindAt(first + index),
    text: (index === 0 && first > 0 ? "…" : "") + text,
  }));
  return { ...counts, stretches: joined(stretches) };
}

function presenter({ workspace }: Host): () => CacheProps | undefined {
  const counts = memo(countsAt);
  return () => {
    const { origin, after, draw, step } = workspace.shown();
    if (!step) return undefined;
    const { shape, cacheBytes, model } = origin.source.engine;
    return {
      ...counts(workspace.stepper, origin, after),
      isLastPick: draw === workspace.run.tip,
      window: model.window,
      positionBytes: shape.positionBytes,
      cacheBytes,
    };
  };
}

export const cache = needingTransformer(feature(presenter, cacheView));
