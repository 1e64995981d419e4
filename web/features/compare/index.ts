import styles from "text:./styles.css";
import { memo } from "../../base/memo.ts";
import { messageOf } from "../../engine/checks.ts";
import { feature, type Host } from "../../ui/feature.ts";
import {
  addLane,
  advanceLanes,
  restartLanes,
  restoreLanes,
  startLanes,
} from "../../workspace/actions/lanes.ts";
import { ALL_OFF, type Controls } from "../../workspace/controls.ts";
import { MOST_LANES } from "../../workspace/records/format.ts";
import type { Stepper } from "../../workspace/stepper.ts";
import { checked } from "../../workspace/work.ts";
import { type LaneText, presentLanes, readLanes } from "./lanes.ts";
import { explainParting, type Fork } from "./parting.ts";
import { type CompareProps, compareView, MANY, type Preset } from "./view.ts";

const PLAIN = { ...ALL_OFF, k: "8", p: "0.9" };
const PRESETS: Record<Preset, { lanes: Partial<Controls>[]; count: number }> = {
  fourWays: {
    lanes: [
      { ...PLAIN, mode: "greedy" },
      { ...PLAIN, mode: "temperature", temperature: "0.7" },
      { ...PLAIN, mode: "top-k" },
      { ...PLAIN, mode: "top-p" },
    ],
    count: MANY,
  },
  noiseLanes: { lanes: [{ noise: "0" }, { noise: "0.05" }], count: MANY },
  twoLanes: { lanes: [{}, {}], count: 0 },
};

/** Of the lane that was asked about, or else of the first to part. */
function findParting(
  lanes: LaneText[],
  asked: number | undefined,
  stepper: Stepper,
): CompareProps["parting"] {
  const places = lanes.map(({ partsAt }) => partsAt ?? Infinity);
  const isParted = asked !== undefined && lanes[asked]?.partsAt !== undefined;
  const other = isParted ? asked : places.indexOf(Math.min(...places));
  const forkOf = (lane: number): Fork | undefined => {
    const draw = lanes[lane]?.path[places[other] ?? Infinity];
    return draw && lanes[lane] && { lane, draw, origin: lanes[lane].track.run.origin };
  };
  const [first, second] = [forkOf(0), forkOf(other)];
  try {
    return first && second && explainParting(first, second, stepper);
  } catch (error) {
    return messageOf(error);
  }
}

function presenter(host: Host): () => CompareProps {
  const { workspace } = host;
  const [textsOf, partingOf] = [memo(readLanes), memo(findParting)];
  let asked: number | undefined;
  return () => {
    const { work } = workspace;
    const lanes = textsOf(work.lanes);
    return {
      lanes: presentLanes(host, lanes),
      parted: lanes.flatMap(({ partsAt }, lane) => (partsAt === undefined ? [] : lane)),
      parting: partingOf(lanes, asked, workspace.stepper),
      hasDrawn: work.lanes[0]?.run.tip !== undefined,
      canAdvance: work.lanes.every((lane) => checked(work, lane).setup),
      canAdd: lanes.length < MOST_LANES,
      onPreset: (name) => startLanes(workspace, PRESETS[name].lanes, PRESETS[name].count),
      onAdvance: (count) => advanceLanes(workspace, count),
      onRestart: () => restartLanes(workspace),
      onAdd: () => addLane(workspace),
      onRestore: work.earlierLanes.length > 0 ? () => restoreLanes(workspace) : undefined,
      onExplain(lane) {
        asked = lane;
        host.update();
      },
    };
  };
}

export const compare = feature(presenter, compareView, styles);
