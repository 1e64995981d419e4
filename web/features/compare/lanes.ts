// What each lane shows.

import { memoFor } from "../../base/memo.ts";
import { isChat } from "../../sources/source.ts";
import { formOf } from "../../ui/form/form.ts";
import type { Host } from "../../ui/host.ts";
import { joined, type Stretch, tailOf, tintOf } from "../../ui/text/drawn-text.ts";
import { seedPhrase } from "../../ui/text/settings-summary.ts";
import { removeLane } from "../../workspace/actions/lanes.ts";
import { trackHasEnded } from "../../workspace/ending.ts";
import { laneName } from "../../workspace/records/replay.ts";
import { type Draw, pathTo, type Run, textsOf, tokensOf } from "../../workspace/run.ts";
import { isSameSettings } from "../../workspace/settings.ts";
import { hasStats, perplexityOf } from "../../workspace/stats.ts";
import type { Track } from "../../workspace/work.ts";
import { headingsOf } from "./headings.ts";
import { type LanesHost, modelFields } from "./lane-model.ts";
import type { Series } from "./lane-view.ts";
import { partingPoint } from "./parting-point.ts";
import { endsInLoop, findRepeats } from "./repeats.ts";

const PROMPT_LETTERS = 14;

/** Two lanes, by index. The others are marked where they part from the first. */
export type Pair = readonly [number, number];

export interface LaneText {
  track: Track;
  path: Draw[];
  /** Where it parts from the first of the pair, which itself parts from the second. */
  partsAt: number | undefined;
  stretches: Stretch[];
  isLooping: boolean;
  isMixed: boolean;
}

const readRun = memoFor(({ tip, origin }: Run) => {
  const path = pathTo(tip);
  const tokens = origin.source.readsText ? tokensOf(path) : [];
  return {
    path,
    repeats: findRepeats(tokens, origin.source),
    isLooping: endsInLoop(tokens, origin.source),
  };
});

/** The first lane, and the one that is first to part from it. */
export function usualPair(lanes: readonly Track[]): Pair {
  const [first, ...others] = lanes.map(({ run }) => run);
  const places = others.map((run) => (first && partingPoint(first, run)?.offset) ?? Infinity);
  return [0, Math.max(0, places.indexOf(Math.min(...places))) + 1];
}

/** How many lanes have all their stats. The others' are on their way. */
export const scoredLanes = ({ workspace }: Host): number =>
  workspace.work.lanes.filter(({ run }) => hasStats(workspace, run.origin, readRun(run).path))
    .length;

/** The second argument only tells a memo that more tints are known. */
export function readLanes(lanes: readonly Track[], _scored: number, ...pair: Pair): LaneText[] {
  return lanes.map((track, lane) => {
    const { path, repeats, isLooping } = readRun(track.run);
    const other = lanes[pair[lane === pair[0] ? 1 : 0]];
    const partsAt = other && partingPoint(track.run, other.run)?.index;
    const { source } = track.run.origin;
    const texts = textsOf(source, path, track.run.origin.prompt);
    const stretches = path.map(({ token, depth, stats }) => ({
      kind:
        depth === partsAt
          ? "marked"
          : `${tintOf(stats?.surprisal)} ${repeats[depth] ? "repeat" : ""}`,
      // Paragraphs run on, to get more of the text into a few lines.
      text: source.presentation
        .inText(texts[depth] || (depth === partsAt ? token : ""), depth === partsAt)
        .replaceAll("\n", "\u200B"),
      depth,
    }));
    const used = new Set(path.map(({ settings }) => settings));
    const isMixed = [...used].some((each) => !isSameSettings(each, track.lastGoodSettings));
    return { track, path, partsAt, stretches: joined(stretches), isLooping, isMixed };
  });
}

function seriesOf(lanes: LaneText[], figure: "keptCount" | "entropy"): Series[] {
  const all = lanes.map(({ path }) => path.flatMap(({ stats }) => stats?.[figure] ?? []));
  const top = Math.max(...all.map((values) => Math.max(0, ...values)));
  return all.map((values) => ({ values, top }));
}

export function presentLanes(host: LanesHost, lanes: LaneText[]) {
  const { workspace, t } = host;
  const [keptCounts, entropies] = [seriesOf(lanes, "keptCount"), seriesOf(lanes, "entropy")];
  const headings = headingsOf(
    lanes.map(({ track }) => track),
    t,
  );
  const canRemove = lanes.length > 2 && !host.author.isLocked("lanes");
  return lanes.map(({ track, path, partsAt, stretches, isLooping, isMixed }, index) => {
    const { source, prompt } = track.run.origin;
    const [keptCount, entropy] = [keptCounts[index], entropies[index]];
    const isScored = path.length > 0 && path.every(({ stats }) => stats);
    const { title = "", details = [] } = headings[index] ?? {};
    const seed = track.controls.seed.trim() && seedPhrase(track.lastGoodSettings, t);
    return {
      name: laneName(index),
      title,
      details: [
        ...details,
        seed,
        isMixed ? t("laneMixed") : "",
        trackHasEnded(track) ? t("laneEnded") : "",
      ].filter(Boolean),
      form: formOf(host, `lane-${index}-`, index + 1),
      prompt: tailOf(prompt, PROMPT_LETTERS) + (isChat(source) ? " → " : ""),
      stretches,
      tally: source.readsText ? undefined : { path, marked: path[partsAt ?? -1] },
      isLooping,
      plots: isScored && keptCount && entropy ? { keptCount, entropy } : undefined,
      perplexity: source.readsText ? perplexityOf(path) : undefined,
      modelFields: modelFields(host, source, index),
      isModelLocked: host.author.isLocked("source") || host.author.isLocked("lanes"),
      // The first screen has those of the main model.
      notices: source === workspace.run.origin.source ? [] : source.read(prompt).messages,
      onRemove: canRemove ? () => removeLane(workspace, index) : undefined,
    };
  });
}
