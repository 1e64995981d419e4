// What the model wrote along the way. With every point, it is the curve as numbers too.

import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { Checkpoint, Curve } from "../../engine/api.ts";
import { visible } from "../../sources/spelling.ts";
import type { Translate } from "../../strings/translate.ts";
import { hint } from "../../ui/controls/basics.ts";
import { part } from "../../ui/parts.ts";
import { fixed, percent, whole } from "../../ui/text/numbers.ts";
import { isolated, quoted } from "../../ui/text/tokens.ts";

export interface TableProps {
  rows: Checkpoint[];
  probe: Curve["probe"];
  hasBits: boolean;
  /** Whether the last heading has no room for the probe's context. */
  isShort: boolean;
  chosen: number | undefined;
  onChoose(step: number): void;
}

const onOneLine = (text: string): string => visible(text).replaceAll("␣", " ");

export function tableView(props: TableProps, t: Translate): TemplateResult {
  const { probe, hasBits, chosen, onChoose } = props;
  const context = `“${isolated(`…${onOneLine(probe.context).trimStart()}`)}”`;
  const token = quoted(probe.token, t);
  const heading = props.isShort
    ? t("chanceOf", { token })
    : html`<span class="unseen">${t("probability")}</span> ${context} → <bdi>${visible(probe.token)}</bdi>`;
  const row = ({ step, sample, chance, seen, unseen }: Checkpoint): TemplateResult =>
    html`<tr part=${part("checkpoint")} class=${step === chosen ? "chosen" : ""} @click=${() => onChoose(step)}>
      <th scope="row"><button type="button" aria-label=${t("atStep", { step: whole(step) })} aria-pressed=${step === chosen}>${whole(step)}</button></th>
      <td class="checkpoint-sample"><bdi>${onOneLine(sample)}</bdi></td>
      ${hasBits ? html`<td>${fixed(unseen)}</td><td>${fixed(seen)}</td>` : nothing}
      <td>${percent(chance)}<span class="checkpoint-chance" .style=${`--share:${100 * chance}%`}></span></td></tr>`;
  return html`<table class="checkpoints" aria-label=${t("checkpoints")}>
    <thead><tr><th scope="col">${t("stepHeading")}</th><th scope="col" class="checkpoint-sample">${t("wroteThen")}</th>
      ${hasBits ? html`<th scope="col">${t("unseenBits")}</th><th scope="col">${t("seenBits")}</th>` : nothing}
      <th scope="col">${heading}</th></tr></thead>
    <tbody>${repeat(props.rows, ({ step }) => step, row)}</tbody></table>
    ${hint(t("probeChance", { token, context }))}`;
}
