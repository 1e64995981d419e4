// Where the step on screen looked in the text.

import { html, type TemplateResult } from "lit";
import type { Translate } from "../../strings/translate.ts";
import { hint, type Option, picker } from "../../ui/controls/basics.ts";
import { keepInView } from "../../ui/layout/keep-in-view.ts";
import { part } from "../../ui/parts.ts";
import { percent, whole } from "../../ui/text/numbers.ts";
import { chip } from "../../ui/text/tokens.ts";

/** Undefined is the mean of all. */
export interface HeadChoice {
  layer: number | undefined;
  head: number | undefined;
}

export interface AttentionProps {
  layers: number;
  heads: number;
  choice: HeadChoice;
  /** Both by position. */
  texts: string[];
  weights: number[];
  /** The largest weights, and how many tokens back each lies. */
  leaders: { token: string; weight: number; back: number }[];
  onChoice(change: Partial<HeadChoice>): void;
}

export function attentionView(props: AttentionProps | "reading", t: Translate): TemplateResult {
  if (typeof props === "string") return hint(t(props));
  const { choice, texts, weights, leaders } = props;
  const choose = (key: keyof HeadChoice, count: number): TemplateResult => {
    const entries = Array.from({ length: count }, (_, i): Option<number> => [i, whole(i + 1)]);
    const all: Option<number | undefined>[] = [[undefined, t("meanOfAll")], ...entries];
    return picker(t(key), all, choice[key], (index) => props.onChoice({ [key]: index }));
  };
  const most = leaders[0]?.weight ?? 1;
  const isAtRest = weights.length > 1 && weights[0] === most;
  // A square root, since one position often takes most of the weight.
  const tinted = (weight: number, position: number): TemplateResult =>
    html`<span title=${percent(weight)} .style=${`--strength:${Math.sqrt(weight / most).toFixed(2)}`}>${texts[position]}</span>`;
  return html`<div class="panel-tools">${choose("layer", props.layers)}${choose("head", props.heads)}</div>
    <div class="passage attended" part=${part("passage")} tabindex="0" role="group" aria-label=${t("attentionPassage")}
      ${keepInView("span:last-child", texts)}>${weights.map(tinted)}</div>
    <table class="facts leaders" aria-label=${t("mostAttended")}><tbody>${leaders.map(
      ({ token, weight, back }) => html`<tr><th scope="row">${chip(token)}</th>
        <td>${back === 0 ? t("itself") : t("tokensBack", { count: whole(back) })}</td><td>${percent(weight)}</td>
        <td><span class="fitting" .style=${`width:${100 * weight}%`}></span></td></tr>`,
    )}</tbody></table>
    ${hint(`${t("attentionHint")} ${isAtRest ? t("attentionSink") : ""}`)}`;
}
