import { memo } from "../../base/memo.ts";
import { joined } from "../../ui/drawn-text.ts";
import { feature, type Host } from "../../ui/feature.ts";
import { passageOf } from "../../ui/seen-text.ts";
import { type Draw, type Origin, pathTo } from "../../workspace/run.ts";
import type { Stepper } from "../../workspace/stepper.ts";
import { type CacheProps, cacheView } from "./view.ts";

/** Of the tokens that have left the window. */
const MOST_SHOWN = 40;

type Counts = Pick<CacheProps, "left" | "reused" | "computed" | "run" | "stretches">;

function countsAt(stepper: Stepper, origin: Origin, after: Draw | undefined): Counts {
  const { source } = origin;
  const ids = stepper.idsTo(origin, after);
  const run = { steps: 0, computed: 0, without: 0 };
  const path = [undefined, ...pathTo(after)];
  const counts = path.map((last, index) => {
    const length = ids.length - (path.length - 1 - index);
    // A model reads something even of an empty text.
    const seen = Math.max(1, length - source.windowStart(Math.max(0, length)));
    const read = stepper.tokensComputed(origin, last);
    const computed = Math.min(seen, read ?? 0);
    if (read !== undefined) {
      run.steps++;
      run.computed += computed;
      run.without += seen;
    }
    return { reused: seen - computed, computed };
  });
  const { reused = 0, computed = 0 } = counts.at(-1) ?? {};
  const left = source.windowStart(ids.length);
  const first = Math.max(0, left - MOST_SHOWN);
  const kindAt = (index: number): string =>
    index < left ? "lost" : index < left + reused ? "held" : "fresh";
  const stretches = passageOf(source, ids.subarray(first)).map((text, index) => ({
    kind: kindAt(first + index),
    text: (index === 0 && first > 0 ? "…" : "") + text,
    depth: undefined,
  }));
  return { left, reused, computed, run, stretches: joined(stretches) };
}

function presenter({ workspace }: Host): () => CacheProps | "needsLiveModel" | undefined {
  const counts = memo(countsAt);
  return () => {
    const { origin, after, step } = workspace.shown();
    if (!origin.source.isLive) return "needsLiveModel";
    if (!step) return undefined;
    const { shape, cacheBytes, model } = origin.source.engine;
    return {
      ...counts(workspace.stepper, origin, after),
      window: model.window,
      positionBytes: shape.positionBytes,
      cacheBytes,
    };
  };
}

export const cache = feature(presenter, cacheView);
