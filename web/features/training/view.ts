import { html, nothing, type TemplateResult } from "lit";
import type { Translate } from "../../strings/translate.ts";
import { type Action, button, checkbox, hint, link } from "../../ui/controls/basics.ts";
import { errorLine, noticeLine } from "../../ui/controls/notices.ts";
import { type Output, outputView } from "../../ui/export/text-box.ts";
import { whole } from "../../ui/text/numbers.ts";
import { type CurveProps, curveView } from "./plot-view.ts";
import { type SettingsProps, settingsView } from "./settings-view.ts";
import { type TableProps, tableView } from "./table-view.ts";

const SHORT_HASH = 12;

/** What there is to see from the first checkpoint on. */
export interface Results {
  curve: CurveProps;
  table: TableProps;
  standing: string;
  /** Why the curves have gone up, while they are. */
  jump: string;
  advice: string;
  /** The dashed lines in words. */
  baselines: string;
  overfitting: { step: number; onUse: Action } | undefined;
  file: { step: number; sha256: string };
  output: Output | undefined;
  onSave(): void;
  onExport(): void;
  onEveryPoint(): void;
}

export interface TrainingProps {
  action: { label: string; take(): void };
  facts: string[];
  /** From 0 to 1, while it runs. */
  progress: number | undefined;
  /** It changes only as the training starts and stops, so that a screen reader is not flooded. */
  status: string;
  intro: string;
  problem: string | undefined;
  isAtRisk: boolean;
  results: Results | undefined;
  settings: SettingsProps;
}

export interface NoText {
  onGiveText: Action;
}

function resultsView(results: Results, t: Translate): TemplateResult {
  const { overfitting } = results;
  const best = overfitting && { step: whole(overfitting.step) };
  const offer = overfitting?.onUse && link(t("useStep", best), overfitting.onUse);
  return html`${curveView(results.curve, t)}${tableView(results.table, t)}
    <p>${results.standing} ${results.jump} <span class="muted">${results.advice}</span></p>
    ${best ? noticeLine(html`${t("overfits", best)} ${offer}`) : nothing}`;
}

function detailsView(results: Results, t: Translate): TemplateResult {
  const { file, table } = results;
  return html`<details class="training-more">
    <summary>${t("hashOfStep", { step: whole(file.step) })} <code>${file.sha256.slice(0, SHORT_HASH)}…</code></summary>
    <div><code class="training-hash">${file.sha256}</code></div></details>
    ${checkbox(t("everyPoint"), table.hasBits, results.onEveryPoint)}`;
}

const numbersView = ({ baselines, onExport, output }: Results, t: Translate): TemplateResult =>
  html`<p><span class="hint">${baselines}</span> ${link(t("curveCsv"), onExport)}</p>
    ${outputView("curve-output", output, 4, t)}`;

export function trainingView(props: TrainingProps | NoText, t: Translate): TemplateResult {
  if ("onGiveText" in props)
    return html`<p>${t("trainingNeedsText")} ${props.onGiveText && link(t("corpus"), props.onGiveText)}</p>`;
  const { action, progress, results } = props;
  return html`<div class="panel-tools">
      ${button(action.label, action.take, false, "primary")}
      ${results && button(t("saveModel"), results.onSave)}
      ${progress === undefined ? nothing : html`<progress aria-hidden="true" .value=${progress}></progress>`}
      <span class="hint at-end">${props.facts.join(" · ")}</span>
    </div>
    <p class="unseen" role="status">${props.status}</p>
    ${props.problem ? errorLine(props.problem) : nothing}
    ${results ? resultsView(results, t) : html`<p>${props.intro}</p>${hint(t("trainingIntroHint"))}`}
    ${props.isAtRisk ? hint(t("trainingAtRisk")) : nothing}
    <div class="training-foot flow">${settingsView(props.settings, t)}${results && detailsView(results, t)}</div>
    ${results?.table.hasBits ? numbersView(results, t) : nothing}`;
}
