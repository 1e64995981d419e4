// The parting of the two lanes that the reader has chosen, once their models have read so far.

import { messageOf } from "../../strings/message.ts";
import type { Host } from "../../ui/host.ts";
import type { LaneText, Pair } from "./lanes.ts";
import { explainParting, type Fork } from "./parting.ts";
import type { PartingProps } from "./parting-view.ts";

export function forksOf(lanes: readonly LaneText[], pair: Pair): Fork[] {
  return pair.flatMap((lane) => {
    const text = lanes[lane];
    const draw = text?.path[text.partsAt ?? -1];
    return text && draw ? { lane, draw, origin: text.track.run.origin } : [];
  });
}

/** Explains a parting once, since it stays the same while the lanes grow past it. */
export function partingFinder({ workspace }: Host): (forks: Fork[]) => PartingProps["parting"] {
  const { prefiller, stepper } = workspace;
  let known: { parts: unknown[]; parting: PartingProps["parting"] } | undefined;
  return (forks) => {
    const [first, second] = forks;
    if (!first || !second) return undefined;
    // A source changes in place when its model is freed.
    const parts = forks.flatMap(({ lane, draw, origin }) => [
      lane,
      draw,
      origin,
      origin.source.problem,
    ]);
    if (known?.parts.every((part, index) => part === parts[index])) return known.parting;
    if (!forks.every(({ origin, draw }) => prefiller.has("parting", origin, draw.parent)))
      return true;
    try {
      known = { parts, parting: explainParting(first, second, stepper) };
      return known.parting;
    } catch (error) {
      return messageOf(error);
    }
  };
}
