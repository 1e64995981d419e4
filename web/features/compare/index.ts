import styles from "text:./styles.css";
import { memo } from "../../base/memo.ts";
import { tokensFor } from "../../sources/source.ts";
import { messageOf } from "../../strings/message.ts";
import { historyBar } from "../../ui/controls/history-bar.ts";
import { lanesCsv } from "../../ui/export/csv.ts";
import { Exporter } from "../../ui/export/exporter.ts";
import { feature, stateOf } from "../../ui/feature.ts";
import { formOf } from "../../ui/form/form.ts";
import type { Host } from "../../ui/host.ts";
import { modelSummary } from "../../ui/text/model-summary.ts";
import { sourceName } from "../../ui/text/source-names.ts";
import {
  addLane,
  advanceLanes,
  restartLanes,
  restoreLanes,
  startLanes,
} from "../../workspace/actions/lanes.ts";
import type { Steps } from "../../workspace/jobs.ts";
import { MOST_LANES } from "../../workspace/records/format.ts";
import { laneName } from "../../workspace/records/replay.ts";
import { lengthOf } from "../../workspace/run.ts";
import { checked, sourceOf } from "../../workspace/work.ts";
import type { LanesHost } from "./lane-model.ts";
import type { Glance } from "./lane-view.ts";
import {
  type LaneText,
  type Pair,
  presentLanes,
  readLanes,
  scoredLanes,
  usualPair,
} from "./lanes.ts";
import { chartsOf, explainParting, type Fork } from "./parting.ts";
import { isAsLong } from "./parting-point.ts";
import type { PartingProps } from "./parting-view.ts";
import { PRESETS, type PresetName } from "./presets.ts";
import { type CompareProps, compareView } from "./view.ts";

function forksOf(lanes: readonly LaneText[], pair: Pair): Fork[] {
  return pair.flatMap((lane) => {
    const text = lanes[lane];
    const draw = text?.path[text.partsAt ?? -1];
    return text && draw ? { lane, draw, origin: text.track.run.origin } : [];
  });
}

/** Explains a parting once, since it stays the same while the lanes grow past it. */
function partingFinder({ workspace }: Host): (forks: Fork[]) => PartingProps["parting"] {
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

/** What the reader has chosen to look at. */
interface Focus {
  pair?: Pair | undefined;
  editing?: number | undefined;
  glance: Glance;
  showsCharts?: boolean;
}

function presetsOf(host: Host<"author">, onStart: () => void): CompareProps["presets"] {
  const { canSet } = formOf(host, "");
  // New lanes start from the main settings, which would drop a locked value that a lane has.
  const isFree =
    !host.author.isLocked("lanes") &&
    host.workspace.work.lanes.every(({ controls: { seed, ...own } }) =>
      canSet(seed.trim() ? { ...own, seed } : own),
    );
  return (Object.keys(PRESETS) as PresetName[]).map((name) => {
    const { lanes, count, until } = PRESETS[name];
    const start = (): void => {
      onStart();
      const { source } = host.workspace.run.origin;
      const further = until && { ...until, most: tokensFor(source, until.most) };
      void startLanes(host.workspace, lanes, tokensFor(source, count), further);
    };
    return { name, start: isFree && lanes.every(canSet) ? start : undefined };
  });
}

function presenter(host: LanesHost & Host<"layout">): () => CompareProps {
  const { workspace, t } = host;
  const [textsOf, partingOf, chartsFor] = [memo(readLanes), partingFinder(host), memo(chartsOf)];
  const [focus, focusOn] = stateOf<Focus>(host, { glance: { at: "loop" } });
  const exporter = new Exporter(host);
  function csv(): Steps<string> {
    const lanes = workspace.work.lanes.map(({ run }, index) => ({
      name: laneName(index),
      source: run.origin.source.corpus
        ? modelSummary(run.origin.source, t).join(", ")
        : sourceName(run.origin.source, t, (model) => model.name),
      run,
    }));
    return lanesCsv(lanes, workspace.stepper);
  }
  return () => {
    const { work } = workspace;
    const pair = focus.pair?.every((lane) => work.lanes[lane]) ? focus.pair : usualPair(work.lanes);
    const lanes = textsOf(work.lanes, scoredLanes(host), ...pair);
    const parting = partingOf(forksOf(lanes, pair));
    const isExplained = focus.showsCharts && typeof parting === "object" && "sides" in parting;
    const isFree = !host.author.isLocked("lanes");
    const isAwaited = work.lanes
      .map(sourceOf)
      .some((source) => host.models.awaitedBy(source) || host.corpora.isAwaited(source));
    const isSaid = typeof parting === "object" && "code" in parting && workspace.isSaying(parting);
    const steps = work.lanes.reduce((sum, { run }) => sum + lengthOf(run), 0);
    const [first, second] = pair.map((lane) => work.lanes[lane]?.run);
    const partingProps = {
      laneCount: lanes.length,
      pair,
      parting,
      isUneven: !!first && !!second && !isAsLong(first, second),
      charts: isExplained ? chartsFor(parting, host.layout.room, t, host.labels) : undefined,
      onPair: (chosen: Pair) => focusOn({ pair: chosen, glance: { at: "parting" } }),
      onCharts: () => focusOn({ showsCharts: !focus.showsCharts, glance: { at: "parting" } }),
    };
    return {
      lanes: presentLanes(host, lanes).map((lane, index) => ({
        ...lane,
        isEditing: index === focus.editing,
        onEditing: () => focusOn({ editing: index === focus.editing ? undefined : index }),
      })),
      glance: focus.glance,
      parting: lanes.length > 1 && steps > 0 && !isAwaited && !isSaid ? partingProps : undefined,
      presets: presetsOf(host, () =>
        focusOn({ pair: undefined, editing: undefined, glance: { at: "loop" } }),
      ),
      canAdvance: !isAwaited && work.lanes.every((lane) => checked(work, lane).settings),
      sharesSeed:
        new Set(work.lanes.map(({ lastGoodSettings }) => lastGoodSettings.seed)).size <= 1,
      isFixed: !isFree && !!host.author.figure,
      history: historyBar(host),
      output: exporter.last,
      onAdvance(count) {
        focusOn({ glance: { at: "end" } });
        void advanceLanes(workspace, count);
      },
      onRestart: () => restartLanes(workspace),
      onAdd: isFree && lanes.length < MOST_LANES ? () => addLane(workspace) : undefined,
      onRestore: isFree && work.earlierLanes.length > 0 ? () => restoreLanes(workspace) : undefined,
      onCsv: () => exporter.saveInSlices("tokenstep-lanes.csv", csv, steps),
    };
  };
}

export const compare = feature(presenter, compareView, styles);
