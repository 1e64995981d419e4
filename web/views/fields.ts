// Form controls, each with a place for its error.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { type Control, slidersOf } from "../runs/controls.ts";
import type { Track } from "../runs/track.ts";
import { readNumber } from "../tables/spelling.ts";
import type { StringKey } from "./strings.ts";
import { typedValue, type View } from "./view.ts";

/** One track's controls. `prefix` keeps their ids apart from another track's. */
export interface Form {
  view: View;
  track: Track;
  prefix: string;
}

export const mainForm = (view: View, prefix = ""): Form => ({
  view,
  track: view.workspace.main,
  prefix,
});

const SLIDER_RANGES = {
  temperature: { min: 0, max: 2, step: 0.05 },
  k: { min: 1, max: 50, step: 1 },
  p: { min: 0, max: 1, step: 0.01 },
  minP: { min: 0, max: 1, step: 0.01 },
  typicalP: { min: 0, max: 1, step: 0.01 },
};

export function setter({ view, track }: Form, control: Control): (event: Event) => void {
  return (event) => view.workspace.setControls({ [control]: typedValue(event) }, track);
}

export function errorFor(
  { track, prefix }: Form,
  control: Control,
): TemplateResult | typeof nothing {
  const error = track.errors[control];
  return error
    ? html`<p class="error" part="error" id="${prefix}${control}-error" role="alert">${error}</p>`
    : nothing;
}

export function textInput(form: Form, control: Control, placeholder?: string): TemplateResult {
  const { view, track, prefix } = form;
  const isBad = control in track.errors;
  return html`<input id=${prefix + control} type="text" autocomplete="off" autocapitalize="off"
    spellcheck="false" inputmode=${control === "seed" ? "numeric" : control in SLIDER_RANGES ? "decimal" : "text"}
    placeholder=${placeholder ?? nothing} .value=${live(track.controls[control])}
    ?disabled=${view.isLocked(control)} aria-invalid=${isBad}
    aria-describedby=${isBad ? `${prefix}${control}-error` : nothing} @input=${setter(form, control)}>`;
}

function field(form: Form, control: Control, input: TemplateResult): TemplateResult {
  return html`<div class="field"><label for=${form.prefix + control}>${form.view.t(control)}</label>
    ${input}${errorFor(form, control)}</div>`;
}

export function textField(form: Form, control: Control, placeholder?: string): TemplateResult {
  return field(form, control, textInput(form, control, placeholder));
}

export function options(
  entries: [value: string, label: string][],
  chosen: string,
): TemplateResult[] {
  return entries.map(
    ([value, label]) =>
      html`<option value=${value} .selected=${live(value === chosen)}>${label}</option>`,
  );
}

/** Each value is also its label's key. The empty value is labelled as Tokenstep's own rules. */
export function selectField(
  form: Form,
  control: Control,
  values: readonly (StringKey | "")[],
): TemplateResult {
  const { view, track, prefix } = form;
  const chosen = track.controls[control];
  const entries = values.map((value): [string, string] => [value, view.t(value || "ownRules")]);
  if (!values.some((value) => value === chosen)) entries.push([chosen, chosen]);
  return field(
    form,
    control,
    html`<select id=${prefix + control} ?disabled=${view.isLocked(control)}
    @change=${setter(form, control)}>${options(entries, chosen)}</select>`,
  );
}

export function sliders(form: Form): TemplateResult {
  const { view, track, prefix } = form;
  const shown = slidersOf(track.controls.mode);
  return html`<div class="sliders">
    ${track.controls.mode === "greedy" ? html`<p class="hint">${view.t("greedyHint")}</p>` : nothing}
    ${shown.map((control) => {
      const { min, max, step } = SLIDER_RANGES[control];
      const value = readNumber(track.controls[control]) ?? min;
      // k = 0 keeps every token, which is the slider's far end.
      const place = control === "k" && value === 0 ? max : value;
      return html`<div class="slider">
        <label for=${prefix + control}>${view.t(control)}</label>
        <input type="range" min=${min} max=${max} step=${step} .value=${live(String(place))}
          aria-label=${view.t("slider", { name: view.t(control) })}
          ?disabled=${view.isLocked(control)} @input=${setter(form, control)}>
        ${textInput(form, control)}${errorFor(form, control)}
      </div>`;
    })}
  </div>`;
}

export function button(
  label: string,
  action: () => unknown,
  isDisabled = false,
  kind = "",
): TemplateResult {
  // aria-disabled keeps the keyboard's place when a button stops applying, as Undo does.
  return html`<button type="button" part="button" class=${kind} aria-disabled=${isDisabled}
    @click=${() => isDisabled || action()}>${label}</button>`;
}

export function fileButton(
  label: string,
  open: (file: File) => void,
  isDisabled = false,
): TemplateResult {
  const chosen = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    const file = input.files?.[0];
    if (file) open(file);
    input.value = "";
  };
  return html`<label class="file" part="button">${label}<input class="unseen" type="file"
    ?disabled=${isDisabled} @change=${chosen}></label>`;
}

export const hint = (text: string): TemplateResult => html`<p class="hint">${text}</p>`;

/** Lets wide content scroll by keyboard, and keeps it from widening the page. */
export function scroller(label: string, content: unknown, kind = ""): TemplateResult {
  return html`<div class="scroller ${kind}" tabindex="0" role="group" aria-label=${label}>${content}</div>`;
}
