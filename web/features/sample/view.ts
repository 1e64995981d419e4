// The first screen, from top to bottom.

import { html, nothing, type TemplateResult } from "lit";
import type { Notice } from "../../ui/feature.ts";
import { button, errorLine } from "../../ui/pieces.ts";
import type { Translate } from "../../ui/strings.ts";
import { type ControlsProps, controlsView } from "./controls-view.ts";
import { type StepProps, stepView } from "./step-view.ts";
import { type TextProps, textView } from "./text-view.ts";

export interface ActionsProps {
  canDraw: boolean;
  canUndo: boolean;
  canRedo: boolean;
  progress: number | undefined;
  onDraw(count: number): void;
  onUndo(): void;
  onRedo(): void;
  onReset(): void;
  onStop(): void;
}

export interface SampleProps {
  controls: ControlsProps;
  text: TextProps;
  actions: ActionsProps;
  notices: Notice[];
  errors: string[];
  step: StepProps | undefined;
}

function actionsView(props: ActionsProps, t: Translate): TemplateResult {
  const { progress, canDraw, onDraw } = props;
  return html`<div class="actions" part="actions">
    ${button(t("sample"), () => onDraw(1), !canDraw, "primary")}
    ${button(t("fifty"), () => onDraw(50), !canDraw)}
    ${button(t("undo"), props.onUndo, !props.canUndo)}
    ${button(t("redo"), props.onRedo, !props.canRedo)}
    ${button(t("reset"), props.onReset)}
    ${
      progress === undefined
        ? nothing
        : html`<span class="progress">
      <progress aria-label=${t("progress")} .value=${progress}></progress>${button(t("stop"), props.onStop)}</span>`
    }
  </div>`;
}

function noticeView({ text, isProblem, offer }: Notice): TemplateResult {
  return html`<p class=${isProblem ? "error" : "notice"} part="message">${text}${
    offer ? html` ${button(offer.label, offer.take, false, "link")}` : nothing
  }</p>`;
}

export function sampleView(props: SampleProps, t: Translate): TemplateResult {
  return html`
    ${controlsView(props.controls, t)}${textView(props.text, t)}${actionsView(props.actions, t)}
    <div role="status">${props.notices.map(noticeView)}</div>
    ${props.errors.map(errorLine)}
    ${props.step ? stepView(props.step, t) : nothing}`;
}
