// One lane: its settings, its text, and what it kept at each step.

import { html, nothing, type TemplateResult } from "lit";
import { MODES } from "../../engine/catalogue.ts";
import { advancedFields } from "../../ui/advanced-fields.ts";
import { type Stretch, shownPrompt } from "../../ui/drawn-text.ts";
import { selectField, sliders, textField } from "../../ui/fields.ts";
import type { Form } from "../../ui/form.ts";
import { fixed, whole } from "../../ui/numbers.ts";
import { button, type Option, options, scroller, typedValue } from "../../ui/pieces.ts";
import type { Translate } from "../../ui/strings.ts";
import { type Controls, controlsInUse } from "../../workspace/controls.ts";
import { sparkline } from "./plot.ts";

/** A figure at each step, and the largest in any lane, so that all share one scale. */
export interface Series {
  values: number[];
  top: number;
}

export interface LaneProps {
  name: string;
  form: Form;
  prompt: string;
  stretches: Stretch[];
  plots: { keptCount: Series; entropy: Series } | undefined;
  /** Undefined unless the lane has a live model. */
  model: { entries: Option[]; chosen: string; isLocked: boolean } | undefined;
  canRemove: boolean;
  onModel(option: string): void;
  onRemove(): void;
}

function summary(controls: Controls, t: Translate): string {
  const mode = MODES.find((name) => name === controls.mode);
  const values = controlsInUse(controls).map((control) => `${t(control)} ${controls[control]}`);
  const seed = controls.seed ? [`${t("seed")} ${controls.seed}`] : [];
  const named = mode === "temperature" ? [] : [mode ? t(mode) : controls.mode];
  return [...named, ...values, ...seed].join(" · ");
}

function plotsView({ keptCount, entropy }: NonNullable<LaneProps["plots"]>, t: Translate): unknown {
  const range = ({ values }: Series, format: (value: number) => string) => ({
    least: format(Math.min(...values)),
    most: format(Math.max(...values)),
  });
  // A log scale for counts, so that 1 and 8 differ beside 50,000.
  const counts = keptCount.values.map(Math.log2);
  return [
    sparkline(counts, Math.log2(keptCount.top), t("keptPlot", range(keptCount, whole))),
    sparkline(entropy.values, entropy.top, t("entropyPlot", range(entropy, fixed))),
  ];
}

function modelPicker({ model, form: { prefix }, onModel }: LaneProps, t: Translate): unknown {
  if (!model) return nothing;
  return html`<div class="field"><label for="${prefix}model">${t("model")}</label>
    <select id="${prefix}model" ?disabled=${model.isLocked}
      @change=${(event: Event) => onModel(typedValue(event))}>${options(model.entries, model.chosen)}</select></div>`;
}

export function laneView(props: LaneProps, t: Translate): TemplateResult {
  const { name: lane, form, plots } = props;
  const drawn = props.stretches.map(({ kind, text }) => html`<span class=${kind}>${text}</span>`);
  const text = html`${shownPrompt(props.prompt)}<span class="drawn">${drawn}</span>`;
  return html`<div class="lane" part="lane" role="group" aria-label=${t("lane", { lane })}>
    <details>
      <summary title=${t("laneSettings", { lane })}><b>${t("lane", { lane })}</b> ${summary(form.values, t)}</summary>
      <div class="content">
        <div class="grid">
          ${selectField(form, "mode", MODES, t)}${textField(form, "seed", t, t("sharedSeed"))}${modelPicker(props, t)}
        </div>
        ${sliders(form, t)}${advancedFields(form, t)}
        <div>${button(t("removeLane"), props.onRemove, !props.canRemove)}</div>
      </div>
    </details>
    ${Object.values(form.errors).map((error) => html`<p class="error closed-only">${error}</p>`)}
    ${scroller(t("laneText", { lane }), text, "lane-text")}${plots ? plotsView(plots, t) : nothing}
  </div>`;
}
