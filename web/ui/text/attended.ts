// The text that a step read, tinted by where it looked.

import { html, nothing, type TemplateResult } from "lit";
import type { Attention } from "../../engine/api.ts";
import type { Source } from "../../sources/source.ts";
import type { Translate } from "../../strings/translate.ts";
import type { Draw } from "../../workspace/run.ts";
import { keepInView } from "../layout/keep-in-view.ts";
import { part } from "../parts.ts";
import { passageOf } from "./drawn-text.ts";
import { percent } from "./numbers.ts";

/** Undefined is the mean of all. */
export interface HeadChoice {
  layer: number | undefined;
  head: number | undefined;
}

export interface Attended {
  /** Both by position. */
  texts: string[];
  weights: number[];
  /** What the step drew, if it is a past one. */
  pick: string | undefined;
}

/** The mean of the chosen heads, by position. */
export function meanOf(attention: Attention, { layer, head }: HeadChoice): number[] {
  const { layers, heads, positions, weights } = attention;
  const rows = Array.from({ length: layers * heads }, (_, row) => row)
    .filter((row) => layer === undefined || layer === Math.floor(row / heads))
    .filter((row) => head === undefined || head === row % heads);
  const sumAt = (position: number): number =>
    rows.reduce((sum, row) => sum + (weights[row * positions + position] ?? 0), 0);
  return Array.from({ length: positions }, (_, position) => sumAt(position) / rows.length);
}

/** For each position: its token, and what that adds to a running text. */
export function positionsOf(source: Source, ids: Uint32Array, attention: Attention) {
  const seen = ids.subarray(attention.start);
  const added = Array.from({ length: attention.added }, () => "◦");
  return {
    texts: [...added, ...passageOf(source, seen)],
    tokens: [...added, ...Array.from(seen, (id) => source.vocabulary[id] ?? "")],
  };
}

export const pickText = ({ presentation }: Source, draw: Draw | undefined): string | undefined =>
  draw && presentation.inText(draw.token, true).replaceAll("\n", "");

export function attendedView({ texts, weights, pick }: Attended, t: Translate): TemplateResult {
  const most = Math.max(...weights);
  // A square root, since one position often takes most of the weight.
  const tinted = (weight: number, position: number): TemplateResult =>
    html`<span title=${percent(weight)} .style=${`--strength:${Math.sqrt(weight / most).toFixed(2)}`}>${texts[position]}</span>`;
  return html`<div class="passage attended" part=${part("passage")} tabindex="0" role="group" aria-label=${t("attentionPassage")}
    ${keepInView(":scope > :last-child", texts, pick)}>${weights.map(tinted)}${pick ? html`<b class="drawn marked">${pick}</b>` : nothing}</div>`;
}
