// One lane: its heading, its text, and what it kept at each step. Its settings open under it.

import { html, nothing, type TemplateResult } from "lit";
import { MODES } from "../../engine/catalogue.ts";
import type { Message } from "../../strings/message.ts";
import type { StringKey, Translate } from "../../strings/translate.ts";
import { pilesView } from "../../ui/chart/tally.ts";
import { type Action, button, type Option, options } from "../../ui/controls/basics.ts";
import { errorLine, noticeLine } from "../../ui/controls/notices.ts";
import { advancedFields } from "../../ui/form/advanced-fields.ts";
import { selectField, slider, textField } from "../../ui/form/fields.ts";
import type { Form } from "../../ui/form/form.ts";
import { keepInView } from "../../ui/layout/keep-in-view.ts";
import { part } from "../../ui/parts.ts";
import type { Stretch } from "../../ui/text/drawn-text.ts";
import { fixed, whole } from "../../ui/text/numbers.ts";
import { slidersOf } from "../../workspace/controls.ts";
import type { Draw } from "../../workspace/run.ts";

const MOST_MARKS = 6;

/** A figure at each step, and the largest in any lane, so that all share one scale. */
export interface Series {
  values: number[];
  top: number;
}

export interface ModelField {
  label: StringKey;
  entries: Option<unknown>[];
  chosen: unknown;
  /** Whether its entry needs more room than other fields have. */
  isLong?: boolean;
  onChoose(index: number): void;
}

export interface LaneProps {
  name: string;
  title: string;
  details: string[];
  form: Form;
  prompt: string;
  stretches: Stretch[];
  /** In place of a text, for a fixed table. */
  tally: { path: Draw[]; marked: Draw | undefined } | undefined;
  isLooping: boolean;
  plots: { keptCount: Series; entropy: Series } | undefined;
  perplexity: number | undefined;
  modelFields: ModelField[];
  isModelLocked: boolean;
  /** What its own model made of the prompt. */
  notices: readonly Message[];
  onRemove: Action;
  /** Whether its settings are open. */
  isEditing: boolean;
  onEditing(): void;
}

/** What the reader is looking at, in a lane's few lines. */
export interface Glance {
  at: "parting" | "loop" | "end";
}

const MOST_POINTS = 100;

/** Values at each step, on a scale from 0 to `top`. Where they are many, each point is a mean. */
function pointsOf(values: number[], top: number): string {
  const stride = Math.ceil(values.length / MOST_POINTS);
  const count = Math.ceil(values.length / stride);
  return Array.from({ length: count }, (_, i) => {
    const some = values.slice(i * stride, (i + 1) * stride);
    const y = 19 - (18 * some.reduce((sum, value) => sum + value, 0)) / some.length / (top || 1);
    return `${(100 * i) / count},${y} ${(100 * (i + 1)) / count},${y}`;
  }).join(" ");
}

/** The caption carries the figures. */
function sparkline(values: number[], top: number, caption: string): TemplateResult {
  return html`<figure class="spark">
    <svg viewBox="0 0 100 20" preserveAspectRatio="none" aria-hidden="true">
      <polygon points="0,20 ${pointsOf(values, top)} 100,20"></polygon>
    </svg>
    <figcaption>${caption}</figcaption>
  </figure>`;
}

function figuresView({ plots, perplexity }: LaneProps, t: Translate): unknown {
  if (!plots) return nothing;
  const { keptCount, entropy } = plots;
  const range = ({ values }: Series, format: (value: number) => string) => ({
    least: format(Math.min(...values)),
    most: format(Math.max(...values)),
  });
  const kept = range(keptCount, whole);
  const bits = range(entropy, (value) => (value >= 0.05 ? fixed(value, 1) : "0"));
  // A log scale for counts, so that 1 and 8 differ beside 50,000.
  const height = (count: number): number => Math.log2(1 + count);
  const caption =
    kept.least === kept.most ? t("keptAlways", { count: kept.most }) : t("keptPlot", kept);
  return html`<div class="lane-figures muted">${sparkline(keptCount.values.map(height), height(keptCount.top), caption)}
    <span>${bits.least === bits.most ? t("entropyAlways", { bits: bits.most }) : t("entropyPlot", bits)}</span>
    ${perplexity === undefined ? nothing : html`<span>${t("perplexity")} <b>${fixed(perplexity)}</b></span>`}</div>`;
}

function settingsView(props: LaneProps, t: Translate): TemplateResult {
  const { form } = props;
  const modelField = ({ label, entries, chosen, isLong, onChoose }: ModelField): TemplateResult =>
    html`<div class="field ${isLong ? "long" : ""}"><label for=${form.prefix + label}>${t(label)}</label>
      <select id=${form.prefix + label} ?disabled=${props.isModelLocked}
        @change=${(event: Event) => onChoose((event.target as HTMLSelectElement).selectedIndex)}>${options(entries, chosen)}</select></div>`;
  return html`<div class="content lane-settings" role="group" aria-label=${t("laneSettings", { lane: props.name })}>
    <div class="grid">
      ${selectField(form, "mode", MODES, t)}${textField(form, "seed", t, t("sharedSeed"))}${props.modelFields.map(modelField)}
      <div class="field beside">${button(t("removeLane"), props.onRemove)}</div>
    </div>
    <div class="sliders">${slidersOf(form.values).map((field) => slider(form, field, t))}</div>
    <details><summary>${t("laneMore")}</summary><div class="content">${advancedFields(form, t)}</div></details>
  </div>`;
}

function textView(props: LaneProps, glance: Glance, t: Translate): TemplateResult {
  const { tally, stretches, isLooping } = props;
  const content = tally
    ? pilesView(tally.path, tally.marked, MOST_MARKS)
    : html`<span class="given">${props.prompt}</span>${stretches.map(
        ({ kind, text }) => html`<span class="drawn ${kind}">${text}</span>`,
      )}`;
  const isAtEnd = !tally && (glance.at === "end" || (glance.at === "loop" && isLooping));
  return html`<div class="lane-text" part=${part("lane-text")} tabindex="0" role="group" aria-label=${t("laneText", { lane: props.name })}
    ${keepInView(isAtEnd ? ".caret" : ".marked", glance, stretches)}>${content}<span class="caret"></span></div>`;
}

/** A line does not break inside brackets, as it would after "(8-". */
const detailsView = (details: string[]): unknown =>
  details
    .join(" · ")
    .split(/([(（][^)）]*[)）])/)
    .map((text, i) => (i % 2 ? html`<span class="bracketed">${text}</span>` : text));

export function laneView(props: LaneProps, glance: Glance, t: Translate): TemplateResult {
  const { name: lane, form } = props;
  return html`<div class="lane" part=${part("lane")} role="group" aria-label=${t("lane", { lane })}>
    <div class="lane-head" part=${part("lane-heading")}>
      <button type="button" part=${part("button")} aria-expanded=${props.isEditing} @click=${props.onEditing}
        ><span class="letter">${lane}</span> <span>${props.title}</span></button>
      <p class="hint">${detailsView(props.details)}${props.isLooping ? html` <b class="badge">${t("loops")}</b>` : nothing}</p>
    </div>
    ${textView(props, glance, t)}${figuresView(props, t)}${props.notices.map((each) => noticeLine(t(each)))}
    ${props.isEditing ? settingsView(props, t) : Object.values(form.errors).map(errorLine)}
  </div>`;
}
