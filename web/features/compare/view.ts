// Lanes that share a prompt and advance together.

import { html, nothing, type TemplateResult } from "lit";
import { fixed } from "../../ui/numbers.ts";
import { button, errorLine, hint } from "../../ui/pieces.ts";
import type { Translate } from "../../ui/strings.ts";
import { stripView } from "../../ui/strip.ts";
import { tableView } from "../../ui/table.ts";
import { quoted, stageInSentence } from "../../ui/tokens.ts";
import { laneName } from "../../workspace/records/replay.ts";
import { type LaneProps, laneView } from "./lane-view.ts";
import type { Parting } from "./parting.ts";

export const MANY = 200;
const PARTING_ROWS = 5;

export type Preset = "fourWays" | "noiseLanes" | "twoLanes";

export interface CompareProps {
  lanes: LaneProps[];
  /** Those that have parted from the first. */
  parted: number[];
  /** A text says why it cannot be explained. */
  parting: Parting | string | undefined;
  hasDrawn: boolean;
  canAdvance: boolean;
  canAdd: boolean;
  onPreset(preset: Preset): void;
  onAdvance(count: number): void;
  onRestart(): void;
  onAdd(): void;
  onRestore: (() => void) | undefined;
  onExplain(lane: number): void;
}

function whyParted({ index, sides: [a, b], cause }: Parting, t: Translate): string {
  const u = fixed(a.step.u);
  const reasons = {
    seed: t("partedSeed", { u, secondU: fixed(b.step.u) }),
    model: t("partedModel"),
    ranges: t("partedRanges", {
      u,
      firstToken: quoted(a.token, t),
      secondToken: quoted(b.token, t),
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

function partingView(
  { parting, parted, hasDrawn, onExplain }: CompareProps,
  t: Translate,
): unknown {
  if (!parting) return hasDrawn ? hint(t("notParted")) : nothing;
  if (typeof parting === "string") return errorLine(parting);
  const link = (lane: number): unknown =>
    button(t("whyParted", { lane: laneName(lane) }), () => onExplain(lane), false, "link");
  return html`<p class="notice" part="parting">${whyParted(parting, t)}</p>
    ${parted.length > 1 ? html`<div class="buttons">${parted.map(link)}</div>` : nothing}
    <div class="pair">${parting.sides.map((side) => {
      const caption = t("lane", { lane: laneName(side.lane) });
      return html`<div>${stripView(side, t)}${tableView(side, { caption, rows: PARTING_ROWS }, t)}</div>`;
    })}</div>`;
}

function lanesView(props: CompareProps, t: Translate): TemplateResult {
  const { canAdvance, onAdvance, onRestore } = props;
  return html`<div class="buttons">
      ${button(t("advanceOne"), () => onAdvance(1), !canAdvance, "primary")}
      ${button(t("advanceMany"), () => onAdvance(MANY), !canAdvance)}
      ${button(t("restartLanes"), props.onRestart)}
      ${button(t("addLane"), props.onAdd, !props.canAdd)}
      ${onRestore ? button(t("restoreLanes"), onRestore, false, "link") : nothing}
    </div>
    <div class="pair">${props.lanes.map((lane) => laneView(lane, t))}</div>
    ${hint(t("laneKey"))}${partingView(props, t)}`;
}

export function compareView(props: CompareProps, t: Translate): TemplateResult {
  const presets: Preset[] = ["fourWays", "noiseLanes", "twoLanes"];
  return html`${hint(t("compareHint"))}
    <div class="buttons">${presets.map((name) => button(t(name), () => props.onPreset(name)))}</div>
    ${props.lanes.length > 0 ? lanesView(props, t) : nothing}`;
}
