// What each lane shows.

import { memoFor } from "../../base/memo.ts";
import { isChat } from "../../sources/source.ts";
import { formOf } from "../../ui/form/form.ts";
import type { Host } from "../../ui/host.ts";
import { passageOf, type Stretch, tailOf, tintOf } from "../../ui/text/drawn-text.ts";
import { seedPhrase } from "../../ui/text/settings-summary.ts";
import { removeLane } from "../../workspace/actions/lanes.ts";
import { trackHasEnded } from "../../workspace/ending.ts";
import { isTyped, unscoredOf } from "../../workspace/lane-growth.ts";
import { kindOf } from "../../workspace/lane-kind.ts";
import { laneName } from "../../workspace/records/replay.ts";
import { type Draw, pathTo, type Run, textsOf, tokensOf } from "../../workspace/run.ts";
import { isSameSettings } from "../../workspace/settings.ts";
import { hasStats, perplexityOf } from "../../workspace/stats.ts";
import { readTypedText } from "../../workspace/typed-text.ts";
import type { Track } from "../../workspace/work.ts";
import { headingsOf } from "./headings.ts";
import { kindFields } from "./kind-fields.ts";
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

/** The first lane, and the one that is first to part from it. Typed texts are the last resort. */
export function usualPair(lanes: readonly Track[]): Pair {
  const untyped = lanes.flatMap((lane, index) => (isTyped(lane) ? [] : { run: lane.run, index }));
  const [first, ...others] = untyped;
  if (!first || others.length === 0) return [0, Math.max(1, first?.index ?? 1)];
  const places = others.map(({ run }) => partingPoint(first.run, run)?.offset ?? Infinity);
  return [first.index, others[places.indexOf(Math.min(...places))]?.index ?? 1];
}

/** How many lanes have all their stats. The others' are on their way. */
export const scoredLanes = ({ workspace }: Host, lanes: readonly Track[]): number =>
  lanes.filter(({ run }) => hasStats(workspace, run.origin, readRun(run).path)).length;

/** The second argument only tells a memo that more tints are known. */
export function readLanes(lanes: readonly Track[], _scored: number, ...pair: Pair): LaneText[] {
  return lanes.map((track, lane) => {
    const { path, repeats, isLooping } = readRun(track.run);
    const other = lanes[pair[lane === pair[0] ? 1 : 0]];
    const isMarked = other && (pair.includes(lane) || !isTyped(track));
    const partsAt = isMarked ? partingPoint(track.run, other.run)?.index : undefined;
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
    const isMixed = [...used].some(
      (each) => !each.searched && !isSameSettings(each, track.lastGoodSettings),
    );
    return { track, path, partsAt, stretches, isLooping, isMixed };
  });
}

function seriesOf(lanes: LaneText[], figure: "keptCount" | "entropy"): Series[] {
  const all = lanes.map(({ track, path }) =>
    kindOf(track.lastGoodSettings) ? [] : path.flatMap(({ stats }) => stats?.[figure] ?? []),
  );
  const top = Math.max(...all.map((values) => Math.max(0, ...values)));
  return all.map((values) => ({ values, top }));
}

function noticesOf(
  { run: { origin }, lastGoodSettings: settings }: Track,
  { workspace, t }: Host,
): string[] {
  const { source, prompt } = origin;
  const kind = kindOf(settings);
  if (kind && !source.readsText && !source.problem) return [t("needsLiveModel")];
  const text = source.problem ? undefined : settings.typedText;
  return [
    // The first screen has those of the main model.
    ...(source === workspace.run.origin.source ? [] : source.read(prompt).messages),
    ...(text === undefined ? [] : readTypedText(origin, text).messages),
  ].map((each) => t(each));
}

/** Without its model, a typed text is shown as it was typed. */
function unscoredIn(track: Track, { workspace }: Host): string {
  const { origin, tip } = track.run;
  if (origin.source.problem) return tip ? "" : (track.lastGoodSettings.typedText ?? "");
  return passageOf(
    origin.source,
    unscoredOf(workspace.work, track),
    tip?.token ?? origin.prompt,
  ).join("");
}

export function presentLanes(host: LanesHost, lanes: LaneText[]) {
  const { workspace, t } = host;
  const [keptCounts, entropies] = [seriesOf(lanes, "keptCount"), seriesOf(lanes, "entropy")];
  const headings = headingsOf(
    lanes.map(({ track }) => track),
    workspace.work.main,
    t,
  );
  const canRemove = lanes.length > 2 && !host.author.isLocked("lanes");
  return lanes.map(({ track, path, partsAt, stretches, isLooping, isMixed }, index) => {
    const { source, prompt } = track.run.origin;
    const [keptCount, entropy] = [keptCounts[index], entropies[index]];
    const isScored = path.length > 0 && path.every(({ stats }) => stats);
    const { title = "", details = [] } = headings[index] ?? {};
    const kind = kindOf(track.lastGoodSettings);
    const seed = !kind && track.controls.seed.trim() && seedPhrase(track.lastGoodSettings, t);
    const [form, unscored] = [formOf(host, `lane-${index}-`, index + 1), unscoredIn(track, host)];
    const hasPerplexity = source.readsText && !unscored && !host.author.hides("perplexity");
    return {
      name: laneName(index),
      index,
      kind: kindOf(track.controls),
      kindFields: kindFields(form, t),
      title,
      details: [
        ...details,
        seed || "",
        isMixed ? t("laneMixed") : "",
        trackHasEnded(track) ? t("laneEnded") : "",
      ].filter(Boolean),
      form,
      prompt: tailOf(prompt, PROMPT_LETTERS) + (isChat(source) ? " → " : ""),
      stretches,
      unscored,
      tally: source.readsText ? undefined : { path, marked: path[partsAt ?? -1] },
      isLooping,
      plots: isScored && !kind && keptCount && entropy ? { keptCount, entropy } : undefined,
      perplexity: hasPerplexity ? perplexityOf(path) : undefined,
      modelFields: modelFields(host, source, index),
      isModelLocked: host.author.isLocked("source") || host.author.isLocked("lanes"),
      notices: noticesOf(track, host),
      onRemove: canRemove ? () => removeLane(workspace, index) : undefined,
    };
  });
}
