// One lane: its heading, its text, and what it kept at each step. Its settings open under it.

import { html, nothing, type TemplateResult } from "lit";
import type { Translate } from "../../strings/translate.ts";
import { pilesView } from "../../ui/chart/tally.ts";
import type { Action } from "../../ui/controls/basics.ts";
import { errorLine, noticeLine } from "../../ui/controls/notices.ts";
import { keepInView } from "../../ui/layout/keep-in-view.ts";
import { part } from "../../ui/parts.ts";
import type { Stretch } from "../../ui/text/drawn-text.ts";
import { fixed, whole } from "../../ui/text/numbers.ts";
import type { Draw } from "../../workspace/run.ts";
import { lineKey } from "./curves-view.ts";
import { type LaneSettingsProps, laneSettingsView } from "./lane-settings-view.ts";
import { movedBy, type Pointing } from "./pointing.ts";
import { tokenOf, tokensView } from "./tokens-view.ts";

const MOST_MARKS = 6;

/** A figure at each step, and the largest in any lane, so that all share one scale. */
export interface Series {
  values: number[];
  top: number;
}

export interface LaneProps extends LaneSettingsProps {
  index: number;
  title: string;
  details: string[];
  prompt: string;
  /** One for each token. */
  stretches: Stretch[];
  /** The rest of a typed text, while it is not scored. */
  unscored: string;
  /** Its text is not in the work, and Advance writes it from the start. */
  isPreview: boolean;
  /** In place of a text, for a fixed table. */
  tally: { path: Draw[]; marked: Draw | undefined } | undefined;
  isLooping: boolean;
  isCrowded: boolean;
  plots: { keptCount: Series; entropy: Series } | undefined;
  perplexity: number | undefined;
  /** What its own model made of the prompt, and of a typed text. */
  notices: string[];
  /** Whether its settings are open. */
  isEditing: boolean;
  onEditing: Action;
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

function samplerFigures(
  { keptCount, entropy }: NonNullable<LaneProps["plots"]>,
  t: Translate,
): TemplateResult {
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
  return html`${sparkline(keptCount.values.map(height), height(keptCount.top), caption)}
    <span>${bits.least === bits.most ? t("entropyAlways", { bits: bits.most }) : t("entropyPlot", bits)}</span>`;
}

function figuresView(
  { plots, perplexity, kind, isCrowded }: LaneProps,
  t: Translate,
): TemplateResult {
  return html`<div class="lane-figures muted">
    ${perplexity === undefined ? nothing : html`<span>${t(kind || isCrowded ? "lanePerplexity" : "perplexity")} <b>${fixed(perplexity)}</b></span>`}
    ${plots ? samplerFigures(plots, t) : nothing}</div>`;
}

function textView(
  props: LaneProps,
  glance: Glance,
  pointing: Pointing,
  t: Translate,
): TemplateResult {
  const { tally, stretches, isLooping, isPreview } = props;
  const content = tally
    ? pilesView(tally.path, tally.marked, MOST_MARKS)
    : html`<span class="given">${props.prompt}</span><span>${tokensView(stretches, pointing.index)}</span
      ><span class="given">${props.unscored}</span>`;
  const pointed = (event: Event): void => {
    const index = tokenOf(event);
    if (index !== undefined) pointing.onPoint(index, "pointer");
  };
  // A text must not move under the pointer.
  const current = `${pointing.by === "pointer" ? ".lane-text:not(:hover) " : ""}[aria-current]`;
  const follows = props.kind !== "typedText" && !isPreview;
  const isAtEnd = !tally && follows && (glance.at === "end" || (glance.at === "loop" && isLooping));
  return html`<div class="lane-text ${isPreview ? "muted" : ""}" part=${part("lane-text")} tabindex="0" role="group"
    aria-label=${t("laneText", { lane: props.name })} @pointerover=${pointed} @pointerleave=${pointing.onLeave}
    @blur=${pointing.onLeave} @keydown=${movedBy(pointing, stretches.length, false)}
    ${keepInView(isAtEnd ? ".caret" : ".marked", glance, stretches)}
    ${keepInView(current, pointing.index)}>${content}<span class="caret"></span></div>`;
}

/** A line does not break inside brackets, as it would after "(8-". */
const detailsView = (details: string[]): unknown =>
  details
    .join(" · ")
    .split(/([(（][^)）]*[)）])/)
    .map((text, i) => (i % 2 ? html`<span class="bracketed">${text}</span>` : text));

export function laneView(
  props: LaneProps,
  glance: Glance,
  pointing: Pointing,
  t: Translate,
): TemplateResult {
  const { name: lane, index, form, onEditing } = props;
  return html`<div class="lane" part=${part("lane")} role="group" aria-label=${t("lane", { lane })}>
    <div class="lane-head" part=${part("lane-heading")}>
      <button type="button" part=${part("button")} aria-expanded=${props.isEditing} aria-disabled=${!onEditing}
        @click=${onEditing}><span class="letter of-lane-${index}">${lane}${lineKey(index)}</span> <span>${props.title}</span></button>
      <p class="hint">${detailsView(props.details)}${props.isLooping ? html` <b class="badge">${t("loops")}</b>` : nothing}</p>
    </div>
    ${textView(props, glance, pointing, t)}${figuresView(props, t)}${props.notices.map((each) => noticeLine(each))}
    ${props.isEditing ? laneSettingsView(props, t) : Object.values(form.errors).map(errorLine)}
  </div>`;
}
