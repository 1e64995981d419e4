// The button, the fields and the progress that each view of the tries has.

import { html, nothing, type TemplateResult } from "lit";
import type { Translate } from "../../strings/translate.ts";
import { type Action, button } from "../controls/basics.ts";
import type { HistoryBar } from "../controls/history-bar.ts";
import { errorLine, noticeLine } from "../controls/notices.ts";
import { type AfterDraws, afterDrawsView } from "../form/after-draws.ts";
import { textInput } from "../form/fields.ts";
import type { Form } from "../form/form.ts";
import { whole } from "../text/numbers.ts";
import { type OptionField, optionInput } from "./option-field.ts";

export interface Toolbar {
  seedCount: number;
  onRun: Action;
  /** Undefined unless tries are being drawn. */
  onStop: Action;
  /** How many are drawn, of how many. */
  count: number;
  total: number;
  /** The button was pressed with nothing left to draw. */
  isInVain: boolean;
  history: HistoryBar;
  tries: OptionField;
  length: OptionField;
  form: Form;
  hasStop: boolean;
  afterDraws: AfterDraws | undefined;
  problem: string | undefined;
}

export const inlineField = (label: string, input: unknown, kind = ""): TemplateResult =>
  html`<label class="inline-field ${kind}"><span aria-hidden="true">${label}</span>${input}</label>`;

export const labelledOption = (label: string, field: OptionField, kind = ""): TemplateResult =>
  inlineField(label, optionInput(label, field), kind);

function progressView({ onStop, count, total, history }: Toolbar, t: Translate): unknown {
  const words = t("countOf", { count: whole(count), total: whole(total) });
  if (onStop)
    return html`<progress aria-label=${t("progress")} .value=${count / total}></progress>${button(t("stop"), onStop, false, "small")}`;
  const isPartial = count > 0 && count < total;
  return isPartial
    ? html`<span class="hint">${t("stoppedAt", { words })}</span>`
    : history.progress;
}

/** `own` stands beside the button, which says `label` until some are drawn and the rest wait. */
export function toolbarView(bar: Toolbar, label: string, own: unknown, t: Translate): unknown {
  const { form, problem } = bar;
  const isPartial = !bar.onStop && bar.count > 0 && bar.count < bar.total;
  const stop = textInput(form, "stopStrings", t, t("stopExample"));
  return html`<div class="toolbar of-tries">${button(isPartial ? t("goOn") : label, bar.onRun, !bar.onRun, "primary")}${own}</div>
    <div class="toolbar of-tries">
      ${labelledOption(t("tries"), bar.tries, "short")}${labelledOption(t("tryLength"), bar.length, "short")}
      ${bar.hasStop ? inlineField(t("stopStrings"), stop) : nothing}
      ${afterDrawsView(bar.afterDraws, t)}<span class="buttons">${bar.history.buttons}</span>
      <span class="progress">${progressView(bar, t)}</span>
    </div>
    ${problem ? html`<div id="${form.prefix}stopStrings-error">${errorLine(problem)}</div>` : nothing}
    <div role="status" class="if-any">${bar.isInVain ? noticeLine(t("allDrawn")) : nothing}</div>`;
}
