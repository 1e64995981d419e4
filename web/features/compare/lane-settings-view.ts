// What opens under a lane: its kind, its model, and the settings that its kind heeds.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { MODES } from "../../engine/catalogue.ts";
import type { StringKey, Translate } from "../../strings/translate.ts";
import {
  type Action,
  button,
  hint,
  type Option,
  options,
  typedValue,
} from "../../ui/controls/basics.ts";
import { advancedFields } from "../../ui/form/advanced-fields.ts";
import { errorFor, selectField, slider, textField } from "../../ui/form/fields.ts";
import type { Form } from "../../ui/form/form.ts";
import { type LaneKind, slidersOf } from "../../workspace/controls.ts";

export interface ListField {
  label: StringKey;
  entries: Option<unknown>[];
  chosen: unknown;
  /** Whether its entry needs more room than other fields have. */
  isLong?: boolean;
  onChoose(index: number): void;
}

export interface LaneSettingsProps {
  name: string;
  form: Form;
  kind: LaneKind | undefined;
  /** Its kind, and a search's width. */
  kindFields: ListField[];
  modelFields: ListField[];
  isModelLocked: boolean;
  onRemove: Action;
}

function listField(
  field: ListField,
  prefix: string,
  isDisabled: boolean,
  t: Translate,
): TemplateResult {
  const { label, entries, chosen, isLong, onChoose } = field;
  return html`<div class="field ${isLong ? "long" : ""}"><label for=${prefix + label}>${t(label)}</label>
    <select id=${prefix + label} ?disabled=${isDisabled}
      @change=${(event: Event) => onChoose((event.target as HTMLSelectElement).selectedIndex)}>${options(entries, chosen)}</select></div>`;
}

function typedTextField(form: Form, t: Translate): TemplateResult {
  const id = `${form.prefix}typedText`;
  const isBad = "typedText" in form.errors;
  return html`<div class="field"><label for=${id}>${t("typedText")}</label>
    <textarea id=${id} class="words" dir="auto" rows="3" placeholder=${t("typedTextHelp")}
      .value=${live(form.values.typedText ?? "")} ?disabled=${form.isLocked("mode")} aria-invalid=${isBad}
      aria-describedby=${isBad ? `${id}-error` : nothing}
      @input=${(event: Event) => form.onType("typedText", typedValue(event))}></textarea>
    ${errorFor(form, "typedText")}</div>`;
}

export function laneSettingsView(props: LaneSettingsProps, t: Translate): TemplateResult {
  const { form, kind } = props;
  const lists = (fields: ListField[], isDisabled: boolean): TemplateResult[] =>
    fields.map((field) => listField(field, form.prefix, isDisabled, t));
  const sliders = kind
    ? errorFor(form, "beams")
    : html`<div class="sliders">${slidersOf(form.values).map((field) => slider(form, field, t))}</div>`;
  const more = html`<details><summary>${t("laneMore")}</summary>
    <div class="content">${kind ? hint(t("laneBeamsHeed")) : nothing}${advancedFields(form, t)}</div></details>`;
  return html`<div class="content lane-settings" role="group" aria-label=${t("laneSettings", { lane: props.name })}>
    <div class="grid">
      ${lists(props.kindFields, form.isLocked("mode"))}
      ${kind ? nothing : [selectField(form, "mode", MODES, t), textField(form, "seed", t, t("sharedSeed"))]}
      ${lists(props.modelFields, props.isModelLocked)}
    </div>
    ${kind === "typedText" ? typedTextField(form, t) : sliders}
    <div class="lane-foot">${button(t("removeLane"), props.onRemove)}${kind === "typedText" ? nothing : more}</div>
  </div>`;
}
