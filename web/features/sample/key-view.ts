// What the tints, columns and marks mean.

import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import type { Translate } from "../../strings/translate.ts";
import type { Figure } from "../../ui/layout/figure.ts";
import { bringIntoView } from "../../ui/layout/keep-in-view.ts";
import { part } from "../../ui/parts.ts";

export interface KeyProps {
  figure: Figure;
  hidesLogits: boolean;
  hidesPerplexity: boolean;
  isText: boolean;
  hasUnseenText: boolean;
  marksSeen: boolean;
  /** What the source says of itself. */
  note: string | undefined;
}

export function keyView(props: KeyProps, t: Translate): TemplateResult {
  const { figure, isText, hasUnseenText, marksSeen, note } = props;
  const entry = (term: unknown, meaning: string): TemplateResult =>
    html`<dt class="muted">${term}</dt><dd>${meaning}</dd>`;
  const tints = [1, 3, 5].map((level) => html`<span class="swatch tint-${level}"></span>`);
  const bars = html`<span class="rail"><span class="bar" .style=${"width:80%"}></span
    ><span class="before" .style=${"margin-left:55%"}></span></span>`;
  const perplexity = props.hidesPerplexity ? nothing : entry(t("perplexity"), t("perplexityHelp"));
  const ofTable = [
    props.hidesLogits ? nothing : entry(t("logit"), t("logitHelp")),
    entry(t("probability"), t("modelHelp")),
    entry(bars, t("barHelp")),
    entry(t("cumulative"), t("cumulativeHelp")),
    entry(t("theCut"), t("cutHelp")),
    entry(t("final"), t("finalHelp")),
    entry(t("theDraw"), t("drawHelp")),
    entry(t("nextChoice"), t("nextChoiceHelp")),
  ];
  return html`<dl class="key boxed" part=${part("key")} ${ref(bringIntoView)}>
    ${isText ? [entry(tints, t("tintHelp")), perplexity] : entry(t("drawCount"), t("tallyHelp"))}
    ${note ? entry(t("sourceGroup"), note) : nothing}
    ${hasUnseenText ? entry(html`<span class="dim">abc</span>`, t("unseen")) : nothing}
    ${marksSeen ? entry(html`<span class="seen">abc</span>`, t("seenByCounts")) : nothing}
    ${figure ? nothing : ofTable}
  </dl>`;
}
