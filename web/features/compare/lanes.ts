// What each lane shows.

import { joined } from "../../ui/drawn-text.ts";
import type { Host } from "../../ui/feature.ts";
import { formOf } from "../../ui/form.ts";
import { modelOptions } from "../../ui/models.ts";
import { removeLane, setLaneModel } from "../../workspace/actions/lanes.ts";
import { laneName } from "../../workspace/records/replay.ts";
import { type Draw, partingIndex, pathTo, tokensOf } from "../../workspace/run.ts";
import type { Track } from "../../workspace/work.ts";
import type { LaneProps, Series } from "./lane-view.ts";
import { findRepeats } from "./repeats.ts";

export interface LaneText {
  track: Track;
  path: Draw[];
  /** Where it parts from the first lane. */
  partsAt: number | undefined;
  stretches: LaneProps["stretches"];
}

export function readLanes(lanes: readonly Track[]): LaneText[] {
  const paths = lanes.map(({ run }) => pathTo(run.tip));
  const partings = paths.map((path) => partingIndex(paths[0] ?? [], path));
  const earliest = Math.min(...partings.filter((index) => index !== undefined));
  return lanes.map((track, lane) => {
    const path = paths[lane] ?? [];
    const marked = lane === 0 ? earliest : partings[lane];
    const repeats = findRepeats(tokensOf(path));
    const stretches = path.map(({ token, depth }) => ({
      kind: depth === marked ? "marked" : repeats[depth] ? "repeat" : "",
      text: track.run.origin.source.look.inText(token, depth === marked),
      depth,
    }));
    return { track, path, partsAt: partings[lane], stretches: joined(stretches) };
  });
}

function seriesOf(lanes: LaneText[], figure: "keptCount" | "entropy"): Series[] {
  const all = lanes.map(({ path }) => path.flatMap(({ figures }) => figures?.[figure] ?? []));
  const top = Math.max(...all.map((values) => Math.max(0, ...values)));
  return all.map((values) => ({ values, top }));
}

export function presentLanes(host: Host, lanes: LaneText[]): LaneProps[] {
  const { workspace, t } = host;
  const { library } = workspace;
  const [keptCounts, entropies] = [seriesOf(lanes, "keptCount"), seriesOf(lanes, "entropy")];
  return lanes.map(({ track, path, stretches }, index) => {
    const { source, prompt } = track.run.origin;
    const [keptCount, entropy] = [keptCounts[index], entropies[index]];
    const model = {
      entries: modelOptions(library, t),
      chosen: `model:${library.models.indexOf(source)}`,
      isLocked: host.isLocked("source"),
    };
    if (source.problem) model.entries.push([model.chosen, t("missingSource")]);
    return {
      name: laneName(index),
      form: formOf(host, `lane-${index}-`, index + 1),
      prompt,
      stretches,
      plots: path[0]?.figures && keptCount && entropy && { keptCount, entropy },
      model: source.isLive ? model : undefined,
      canRemove: lanes.length > 2,
      onModel(option) {
        const chosen = library.models[Number(option.split(":")[1])];
        if (chosen) void setLaneModel(workspace, index, chosen);
      },
      onRemove: () => removeLane(workspace, index),
    };
  });
}
