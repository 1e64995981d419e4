// The probability table.

import { html, nothing, type TemplateResult } from "lit";
import type { Step } from "../engine/api.ts";
import { visible } from "../sources/spelling.ts";
import { remover } from "../workspace/run.ts";
import type { Display } from "./display.ts";
import { fixed, percent, whole } from "./numbers.ts";
import type { Translate } from "./strings.ts";
import { type Line, tableLines } from "./table-rows.ts";
import { chip, spoken, stageInSentence } from "./tokens.ts";

export interface TableOptions {
  caption: unknown;
  rows: number;
  onForce?: ((id: number) => void) | undefined;
}

export function bar(share: number, label = percent(share)): TemplateResult {
  return html`<span class="bar"><span class="rail"><span part="bar" .style=${`width:${100 * share}%`}></span></span><span>${label}</span></span>`;
}

function removal(step: Step, id: number, t: Translate): TemplateResult {
  const stage = remover(step, id);
  const reason = stage ? t("removedBy", { stage: stageInSentence(stage, t) }) : t("impossible");
  const brief = stage ? `✕ ${stageInSentence(stage, t)}` : reason;
  return html`<span class="reason long">${reason}</span><span class="reason short" role="img" aria-label=${reason}>${brief}</span>`;
}

function tokenRow(
  { step, vocabulary, pick }: Display,
  id: number,
  { onForce }: TableOptions,
  t: Translate,
): TemplateResult {
  const token = vocabulary[id] ?? "";
  const isKept = step.removedBy[id] === 0;
  const isPicked = pick?.id === id;
  const cumulative = step.cumulative[id] ?? 0;
  const name = onForce
    ? html`<button type="button" class="token" title=${t("force", { token: spoken(token, t) })}
        aria-label=${t("force", { token: spoken(token, t) })} @click=${() => onForce(id)}>${visible(token)}</button>`
    : chip(token);
  const tick = isPicked
    ? html`<span class="tick" role="img" aria-label=${t("picked")}>✓</span>`
    : nothing;
  return html`<tr class="${isKept ? "kept" : "removed"} ${isPicked ? "picked" : ""}" part="row">
    <th scope="row"><span class="name">${name}${tick}</span></th>
    <td>${fixed(step.logits[id] ?? 0)}</td>
    <td>${percent(step.modelProbabilities[id] ?? 0)}</td>
    <td>${cumulative > 0 ? percent(cumulative) : "–"}</td>
    <td class="wide">${isKept ? bar(step.probabilities[id] ?? 0) : removal(step, id, t)}</td>
  </tr>`;
}

function cutRow(step: Step, t: Translate): TemplateResult | typeof nothing {
  const lastKept = step.order.findLastIndex((id) => step.removedBy[id] === 0);
  if (!step.cutBy || !remover(step, step.order[lastKept + 1])) return nothing;
  const text = t("cut", { stage: stageInSentence(step.cutBy, t), count: whole(step.keptCount) });
  return html`<tr class="cut" part="cut"><td colspan="5"><span>${text}</span></td></tr>`;
}

function restRow(rest: Extract<Line, { kind: "rest" }>, t: Translate): TemplateResult {
  const count = whole(rest.count);
  const others = rest.count === 1 ? t("oneOther") : t("others", { count });
  const outcome =
    rest.kept > 0 ? bar(rest.final) : html`<span class="reason">${t("removed")}</span>`;
  return html`<tr class="rest">
    <th scope="row" colspan="2">${rest.kept === rest.count ? t("moreKept", { count }) : others}</th>
    <td>${percent(rest.model)}</td>
    <td></td>
    <td class="wide">${outcome}</td>
  </tr>`;
}

export function tableView(display: Display, options: TableOptions, t: Translate): TemplateResult {
  const { step, pick } = display;
  const lines = tableLines(step, pick?.id, options.rows);
  const row = (line: Line): unknown => {
    if (line.kind === "token") return tokenRow(display, line.id, options, t);
    return line.kind === "cut" ? cutRow(step, t) : restRow(line, t);
  };
  return html`<table class="probabilities" part="table">
    <caption>${options.caption}</caption>
    <thead><tr>
      <th scope="col">${t("token")}</th>
      <th scope="col" title=${t("logitHelp")}>${t("logit")}</th>
      <th scope="col" title=${t("modelHelp")}>${t("model")}</th>
      <th scope="col" title=${t("cumulativeHelp")}><span class="long">${t("cumulative")}</span><span class="short">${t("cumulativeShort")}</span></th>
      <th scope="col" class="wide" title=${t("finalHelp")}>${t("final")}</th>
    </tr></thead>
    <tbody>${lines.map(row)}</tbody>
  </table>`;
}
