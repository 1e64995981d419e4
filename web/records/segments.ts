// Between a run's tree and the segments that a record stores.

import type { Engine } from "../engine/api.ts";
import { type Draw, Run, sameSetup } from "../runs/run.ts";
import { resolveSource, type Setup } from "../runs/sources.ts";
import type { RunData, Segment } from "./format.ts";

export function packRun(run: Run, setup: Setup): RunData {
  const segments: Segment[] = [];
  const segmentOf = new Map<Draw | undefined, number>();
  for (const [draw] of run.walk()) {
    const { parent } = draw;
    const continues =
      parent?.children.length === 1 &&
      parent !== run.tip &&
      parent.forced === draw.forced &&
      sameSetup(parent.setup, draw.setup);
    if (!continues) {
      const forced = draw.forced ? { forced: true } : {};
      segments.push({
        parent: segmentOf.get(parent) ?? null,
        setup: draw.setup,
        ...forced,
        tokens: [],
      });
    }
    segments.at(-1)?.tokens.push(draw.token);
    segmentOf.set(draw, segments.length - 1);
  }
  return { source: run.source.spec, setup, segments, tip: segmentOf.get(run.tip) ?? null };
}

export function unpackRun(
  data: RunData,
  prompt: string,
  engines: readonly [Engine, ...Engine[]],
): Run {
  const run = new Run(resolveSource(data.source, engines), prompt);
  const ends: (Draw | undefined)[] = [];
  for (const { parent, setup, tokens, forced = false } of data.segments) {
    let draw = ends[parent ?? -1];
    for (const token of tokens) draw = run.attach(draw, token, setup, forced);
    ends.push(draw);
  }
  run.moveTo(ends[data.tip ?? -1]);
  return run;
}
