import { html, nothing, type TemplateResult } from "lit";
import type { Translate } from "../../strings/translate.ts";
import { type Action, button, checkbox, hint } from "../../ui/controls/basics.ts";
import { errorLine, noticeLine } from "../../ui/controls/notices.ts";
import { type WayToModel, wayView } from "../../ui/controls/way-to-model.ts";
import { type AfterDraws, afterDrawsView } from "../../ui/form/after-draws.ts";
import { type OptionChoice, optionPicker } from "../../ui/form/option-picker.ts";
import { part } from "../../ui/parts.ts";
import { isolated } from "../../ui/text/tokens.ts";
import type { Toolbar } from "../../ui/tree/continuations.ts";
import { branchingView, openedView, type Tree } from "../../ui/tree/view.ts";
import type { Ranked } from "./ranking.ts";
import type { Detail } from "./tree.ts";

interface Row extends Ranked {
  score: string;
  /** Its log probability, where that is not its score. */
  alone: string | undefined;
  isFinished: boolean;
  isCurrent: boolean;
  onOpen: Action;
}

export interface Found {
  /** The end of the text that the beams go on from. */
  start: string;
  rows: Row[];
  tree: Tree;
  detail: Detail;
  /** Whether they are few enough to draw. */
  hasRunnersUp: boolean;
  onDetail(detail: Detail): void;
  /** What a score is, and which settings it heeds. */
  notes: string;
  sentence: string;
}

interface SearchProps extends Toolbar {
  /** What a length counts. */
  unit: "beamLength" | "beamTokens";
  isSlow: boolean;
  /** Whether a new search is about to take the place of the one on screen. */
  isSearching: boolean;
  afterDraws: AfterDraws | undefined;
  width: OptionChoice;
  length: OptionChoice;
  /** Undefined where beams cannot differ in length. */
  lengthPenalty: OptionChoice | undefined;
  found: Found | undefined;
}

export type BeamProps = SearchProps | { toModel: WayToModel };

function rowView(row: Row, rank: number, t: Translate): TemplateResult {
  const { shared, own, like, onOpen } = row;
  return html`<li><button type="button" part=${part("beam")} aria-current=${row.isCurrent} aria-disabled=${!onOpen} @click=${() => onOpen?.()}>
    <span class="rank">${rank + 1}</span>
    <span class="beam-text" dir="auto">${like ? html`<small>${t("beamLike", { rank: like })}</small> ` : nothing}<span class="muted">${shared}</span><b>${own}</b>${row.isFinished ? html` <small>${t("finished")}</small>` : nothing}</span>
    <span class="score">${row.score}${row.alone ? html` <small>${row.alone}</small>` : nothing}</span></button></li>`;
}

function detailView({ detail, hasRunnersUp, onDetail }: Found, t: Translate): TemplateResult {
  const [withPruned, withRunnersUp] = [detail !== "beams", detail === "runnersUp"];
  const runnersUp = hasRunnersUp
    ? checkbox(t("showPruned"), withRunnersUp, () =>
        onDetail(withRunnersUp ? "pruned" : "runnersUp"),
      )
    : hint(t("tooManyRunnersUp"));
  return html`<div class="toolbar"><b>${t("beamTree")}</b>
    ${checkbox(t("showDropped"), withPruned, () => onDetail(withPruned ? "beams" : "pruned"))}${runnersUp}</div>`;
}

function foundView(found: Found, isSearching: boolean, t: Translate): TemplateResult {
  const { rows, tree } = found;
  return html`${tree.isStale && !isSearching ? noticeLine(t("staleTree")) : nothing}
    <div class="beams" aria-busy=${isSearching}>
      <div>
        <p class="beams-head hint"><span>${t("beamsAfter", { text: isolated(found.start) })}</span><span>${t("beamScore")}</span></p>
        <ol aria-label=${t("beamRanking")}>${rows.map((row, rank) => rowView(row, rank, t))}</ol>
      </div>
      <div role="status">${isSearching ? hint(t("searching")) : openedView(tree, t)}</div>
      ${hint(rows.some(({ shared }) => shared) ? `${found.notes} ${t("beamShared")}` : found.notes)}
      ${detailView(found, t)}
      ${branchingView(t("beam"), tree)}
      <p>${found.sentence}</p>
    </div>`;
}

export function beamView(props: BeamProps, t: Translate): TemplateResult {
  if ("toModel" in props) return html`${hint(t("beamNeedsModel"))}${wayView(props.toModel)}`;
  const { found, lengthPenalty, history, problem } = props;
  const instead = props.isSearching ? t("searching") : t("beamHint");
  return html`<div class="toolbar">
      ${button(t("runBeam"), props.onRun)}${history.buttons}
      ${optionPicker(t("beamWidth"), props.width)}${optionPicker(t(props.unit), props.length)}
      ${lengthPenalty ? optionPicker(t("lengthPenalty"), lengthPenalty) : nothing}
      ${afterDrawsView(props.afterDraws, t)}${props.isSlow ? history.progress : nothing}
    </div>
    ${problem ? errorLine(problem) : nothing}${found ? foundView(found, props.isSearching, t) : hint(instead)}`;
}
