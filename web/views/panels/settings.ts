// Every control that the first screen leaves out.

import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { OrderedStage, Runtime } from "../../engine/api.ts";
import {
  CONTROL_PRESETS,
  CONTROLS,
  type Controls,
  MODES,
  readList,
  runtimeDefaults,
} from "../../runs/controls.ts";
import { button, errorFor, type Form, hint, mainForm, selectField, textField } from "../fields.ts";
import type { View } from "../view.ts";

const USUAL_ORDER: OrderedStage[] = [
  "bias",
  "penalties",
  "temperature",
  "top-k",
  "top-p",
  "min-p",
  "typical-p",
];

export const runtimeNames = ({ workspace }: View): Runtime[] =>
  Object.keys(workspace.engines[0].runtimes) as Runtime[];

/** A preset leaves the seed and any locked control alone. */
function apply({ view, track }: Form, values: Partial<Controls>): void {
  const free = CONTROLS.filter(
    (control) => control in values && control !== "seed" && !view.isLocked(control),
  );
  view.workspace.setControls(
    Object.fromEntries(free.map((control) => [control, values[control]])),
    track,
  );
}

function currentOrder(text: string): OrderedStage[] {
  const named = [...new Set(readList(text))].flatMap((name) =>
    USUAL_ORDER.filter((stage) => stage === name),
  );
  const waiting = [...named];
  return USUAL_ORDER.map((stage) => (named.includes(stage) ? (waiting.shift() ?? stage) : stage));
}

function orderEditor(form: Form): TemplateResult {
  const { view, track } = form;
  const { t } = view;
  const runtime = runtimeNames(view).find((name) => name === track.controls.runtime);
  const order = runtime
    ? track.run.source.engine.runtimes[runtime].order
    : currentOrder(track.controls.order);
  const isFixed = runtime !== undefined || view.isLocked("order");
  const arrow = (stage: OrderedStage, by: -1 | 1): TemplateResult => {
    const to = order.indexOf(stage) + by;
    const isAtEnd = to < 0 || to >= order.length;
    const move = (event: Event): void => {
      if (isAtEnd) return;
      const moved = order.filter((other) => other !== stage).toSpliced(to, 0, stage);
      apply(form, { order: String(moved) === String(USUAL_ORDER) ? "" : moved.join(" ") });
      // Moving an element in the document drops its focus.
      const target = event.currentTarget as HTMLElement;
      requestAnimationFrame(() => target.focus());
    };
    return html`<button type="button" aria-disabled=${isAtEnd} @click=${move}
      aria-label=${t(by < 0 ? "moveEarlier" : "moveLater", { stage: t(stage) })}>${by < 0 ? "‹" : "›"}</button>`;
  };
  return html`<div class="field"><span>${t("order")}</span>
    <ol class="order">${repeat(
      order,
      (stage) => stage,
      (stage) =>
        html`<li>${isFixed ? nothing : arrow(stage, -1)}<span>${t(stage)}</span>${isFixed ? nothing : arrow(stage, 1)}</li>`,
    )}</ol>
    ${runtime ? hint(t("orderFixed")) : nothing}${errorFor(form, "order")}
    ${track.controls.order ? html`<div>${button(t("usualOrder"), () => apply(form, { order: "" }), view.isLocked("order"))}</div>` : nothing}
  </div>`;
}

export function advancedFields(form: Form): TemplateResult {
  const { view, track } = form;
  const runtime = runtimeNames(view).find((name) => name === track.controls.runtime);
  const loadDefaults = (): unknown =>
    runtime && apply(form, runtimeDefaults(track.run.source, runtime));
  return html`<div class="grid">
      ${selectField(form, "runtime", ["", ...runtimeNames(view)])}
      <div class="field beside">${button(view.t("loadDefaults"), loadDefaults, !runtime)}</div>
      ${textField(form, "bias", view.t("biasExample"))}
      ${textField(form, "repetitionPenalty")}
      ${textField(form, "frequencyPenalty")}
      ${textField(form, "presencePenalty")}
      ${selectField(form, "renormalize", ["proportional", "uniform"])}
      ${selectField(form, "topPRule", ["reaches", "exceeds"])}
      ${textField(form, "noise")}
    </div>
    ${orderEditor(form)}`;
}

export function settingsPanel(view: View): TemplateResult {
  const form = mainForm(view, "more-");
  const presets = Object.keys(CONTROL_PRESETS) as (keyof typeof CONTROL_PRESETS)[];
  return html`<div class="buttons">
      ${selectField(form, "mode", MODES)}
      <div class="field"><span>${view.t("presets")}</span><div class="buttons">
        ${presets.map((name) => button(view.t(name), () => apply(form, CONTROL_PRESETS[name])))}
      </div></div>
    </div>
    ${advancedFields(form)}`;
}
