// Lanes that share a prompt and advance together.

import { html, nothing, type TemplateResult } from "lit";
import { MOST_LANES } from "../../records/format.ts";
import { laneName } from "../../records/replay.ts";
import { findParting, type Parting, partingIndex } from "../../runs/comparison.ts";
import { CONTROL_PRESETS, type Controls } from "../../runs/controls.ts";
import { fixed } from "../../tables/numbers.ts";
import { button, hint } from "../fields.ts";
import type { Translate } from "../strings.ts";
import { stripView } from "../strip.ts";
import { tableView } from "../table.ts";
import { quoted, stageInSentence, type View } from "../view.ts";
import { laneEntries, laneView } from "./lane.ts";

const MANY = 200;
const TINY_NOISE = "0.05";
const PARTING_ROWS = 5;

const PLAIN = { ...CONTROL_PRESETS.code, k: "8", p: "0.9", temperature: "1" };
const FOUR_WAYS: Partial<Controls>[] = [
  { ...PLAIN, mode: "greedy" },
  { ...PLAIN, mode: "temperature", temperature: "0.7" },
  { ...PLAIN, mode: "top-k" },
  { ...PLAIN, mode: "top-p" },
];

function whyParted({ index, sides: [a, b], cause }: Parting, t: Translate): string {
  const u = fixed(a.step.u);
  const reasons = {
    seed: t("partedSeed", { u, secondU: fixed(b.step.u) }),
    model: t("partedModel"),
    ranges: t("partedRanges", {
      u,
      firstToken: quoted(a.draw.token, t),
      secondToken: quoted(b.draw.token, t),
    }),
  };
  const reason =
    cause.kind === "removed"
      ? t("partedRemoved", {
          u,
          stage: stageInSentence(cause.stage, t),
          token: quoted(cause.token, t),
          lane: laneName(cause.lane),
        })
      : reasons[cause.kind];
  return `${t("parted", { first: laneName(a.lane), second: laneName(b.lane), step: index + 1 })} ${reason}`;
}

function partingView(view: View): unknown {
  const { workspace, screen, t } = view;
  const runs = workspace.lanes.map(({ run }) => run);
  const parted = runs
    .map((run, lane) => ({ lane, index: partingIndex(runs[0]?.tokens ?? [], run.tokens) ?? -1 }))
    .filter(({ index }) => index >= 0);
  const [earliest] = parted.toSorted((a, b) => a.index - b.index);
  const chosen = parted.find(({ lane }) => lane === screen.explainedLane) ?? earliest;
  const parting = chosen && findParting(runs, 0, chosen.lane);
  if (!parting) return runs[0]?.tip ? hint(t("notParted")) : nothing;
  const explain = (lane: number) => (): void => {
    screen.explainedLane = lane;
    view.update();
  };
  return html`<p class="notice" part="parting">${whyParted(parting, t)}</p>
    ${parted.length > 1 ? html`<div class="buttons">${parted.map(({ lane }) => button(t("whyParted", { lane: laneName(lane) }), explain(lane), false, "link"))}</div>` : nothing}
    <div class="pair">${parting.sides.map(({ lane, run, draw, step }) => {
      const display = { step, draw, source: run.source };
      const caption = t("lane", { lane: laneName(lane) });
      return html`<div>${stripView(display, t)}${tableView(display, { caption, rows: PARTING_ROWS }, t)}</div>`;
    })}</div>`;
}

function toolbar({ workspace, t }: View): TemplateResult {
  const cannotAdvance = workspace.lanes.some(({ setup }) => !setup);
  const entries = laneEntries(workspace.lanes);
  return html`<div class="buttons">
    ${button(t("advanceOne"), () => workspace.advanceLanes(1), cannotAdvance, "primary")}
    ${button(t("advanceMany"), () => workspace.advanceLanes(MANY), cannotAdvance)}
    ${button(t("restartLanes"), () => workspace.setLanes(entries))}
    ${button(t("addLane"), () => workspace.setLanes([...entries, { controls: {} }]), entries.length >= MOST_LANES)}
    ${workspace.earlierLanes ? button(t("restoreLanes"), () => workspace.restoreLanes(), false, "link") : nothing}
  </div>`;
}

export function comparePanel(view: View): TemplateResult {
  const { workspace, t } = view;
  const start = (lanes: Partial<Controls>[]) => (): void => {
    workspace.setLanes(lanes.map((controls) => ({ controls })));
    void workspace.advanceLanes(MANY);
  };
  return html`${hint(t("compareHint"))}
    <div class="buttons">
      ${button(t("fourWays"), start(FOUR_WAYS))}
      ${button(t("noiseLanes"), start([{ noise: "0" }, { noise: TINY_NOISE }]))}
      ${button(t("twoLanes"), () => workspace.setLanes([{ controls: {} }, { controls: {} }]))}
    </div>
    ${
      workspace.lanes.length === 0
        ? nothing
        : html`${toolbar(view)}
      <div class="pair">${workspace.lanes.map((_, index) => laneView(view, index))}</div>
      ${hint(t("laneKey"))}${partingView(view)}`
    }`;
}
