// The first screen, from top to bottom.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Mode } from "../../engine/api.ts";
import type { Notice } from "../../ui/feature.ts";
import { errorFor, slider } from "../../ui/fields.ts";
import type { Form } from "../../ui/form.ts";
import type { HistoryBar } from "../../ui/history-bar.ts";
import { fixed, whole } from "../../ui/numbers.ts";
import { button, link, statusArea, toggle } from "../../ui/pieces.ts";
import type { Translate } from "../../ui/strings.ts";
import { slidersOf } from "../../workspace/controls.ts";
import { type KeyProps, keyView } from "./key-view.ts";
import { type StepProps, stepView } from "./step-view.ts";
import { type TallyProps, tallyView } from "./tally-view.ts";
import { type TextProps, textView } from "./text-view.ts";

export interface ActionsProps {
  canDraw: boolean;
  canChoose: boolean;
  history: HistoryBar;
  onDraw(count: number): void;
  onNextChoice(): void;
  onReset(): void;
}

export interface SampleProps {
  form: Form;
  modes: Mode[];
  story: TextProps | TallyProps;
  perplexity: number | undefined;
  actions: ActionsProps;
  notices: Notice[];
  errors: Notice[];
  step: StepProps | undefined;
  /** Undefined while it is closed. */
  key: KeyProps | undefined;
  onKey(): void;
}

function storyView({ story, perplexity, onKey }: SampleProps, t: Translate): TemplateResult {
  const isText = "pieces" in story;
  const [name, figure] = isText
    ? [t("perplexity"), perplexity === undefined ? "–" : fixed(perplexity)]
    : [t("drawCount"), whole(story.path.length)];
  return html`<div class="story">${isText ? textView(story, t) : tallyView(story, t)}
    <button type="button" class="figure-of-text" part="perplexity" @click=${onKey}>${name} <b>${figure}</b></button></div>`;
}

function actionsView(props: ActionsProps, t: Translate): TemplateResult {
  const { canDraw, onDraw } = props;
  return html`<div class="actions" part="actions">
    ${button(t("sample"), () => onDraw(1), !canDraw, "primary")}
    ${button(t("nextChoice"), props.onNextChoice, !props.canChoose, "choice")}
    ${button(t("fifty"), () => onDraw(50), !canDraw)}
    ${props.history.buttons}${button(t("reset"), props.onReset, false, "quiet")}
  </div>`;
}

function modesView({ form, modes }: SampleProps, t: Translate): TemplateResult {
  return html`<div class="segmented" part="controls" role="radiogroup" aria-label=${t("mode")}>
    ${modes.map(
      (name) => html`<label><input type="radio" name="mode" value=${name}
        .checked=${live(name === form.values.mode)} ?disabled=${form.isLocked("mode")}
        @change=${() => form.onSet({ mode: name })}><span>${t(name)}</span></label>`,
    )}
  </div>`;
}

const errorView = ({ text, offer }: Notice): TemplateResult =>
  html`<p class="error" part="error" role="alert">${text}${offer ? html` ${link(offer.label, offer.take)}` : nothing}</p>`;

export function sampleView(props: SampleProps, t: Translate): TemplateResult {
  const { form, step, key } = props;
  const looseSliders = (): TemplateResult =>
    html`<div class="sliders">${slidersOf(form.values.mode).map((field) => slider(form, field, t))}</div>`;
  return html`${storyView(props, t)}
    <div class="toolbar moves">
      ${actionsView(props.actions, t)}${modesView(props, t)}${props.actions.history.progress}
    </div>
    ${errorFor(form, "mode")}${statusArea(props.notices)}${props.errors.map(errorView)}
    ${step ? stepView(step, toggle(t("key"), !!key, props.onKey, "small"), t) : looseSliders()}
    ${key ? keyView(key, t) : nothing}`;
}
