// What the model writes, with the copied passages marked, and their share at each context.

import { html, nothing, type TemplateResult } from "lit";
import { inPercent } from "../../strings/numerals.ts";
import type { Translate } from "../../strings/translate.ts";
import { errorLine } from "../../ui/controls/notices.ts";
import { keepInView } from "../../ui/layout/keep-in-view.ts";
import { part } from "../../ui/parts.ts";
import type { Stretch } from "../../ui/text/drawn-text.ts";
import { percent, whole } from "../../ui/text/numbers.ts";
import type { Written } from "./copying.ts";

export interface CopiedProps {
  unit: "character" | "word";
  context: number;
  /** By context. Each is undefined until it has been written. */
  shares: (number | undefined)[];
  /** How many tokens each share is of. */
  length: number;
  written: Written | undefined;
  /** Whether that is the reader's own run. */
  isRun: boolean;
  error: string | undefined;
  onContext: ((context: number) => void) | undefined;
}

function stretchView({ kind, text }: Stretch, { unit }: CopiedProps): unknown {
  const line = text.replaceAll("\n", "↵\u200B");
  const gap = unit === "word" && line.startsWith(" ") ? " " : "";
  return kind ? html`${gap}<mark part=${part("copied")}>${line.slice(gap.length)}</mark>` : line;
}

function writtenView(written: Written, props: CopiedProps, t: Translate): TemplateResult {
  const { unit, isRun } = props;
  const values = {
    share: percent(written.share),
    length: t(`some-${unit}`, { count: whole(written.length) }),
    passage: t(`some-${unit}`, { count: whole(written.passage) }),
  };
  return html`<div class="passage" part=${part("passage")} dir="auto" tabindex="0" role="group" aria-label=${t("writtenPassage")}
    ${keepInView(isRun ? ".end" : ".start", written)}><span class="start"></span>${written.stretches.map((each) => stretchView(each, props))}<span class="end"></span></div>
    <p class="hint">${t(isRun ? "copiedInRun" : "copiedInPassage", values)}</p>`;
}

function sharesView(props: CopiedProps, t: Translate): TemplateResult {
  const { onContext } = props;
  const column = (share: number | undefined, context: number): TemplateResult => {
    const rounded = share === undefined ? "…" : inPercent(Math.round(100 * share));
    return html`<button type="button" aria-pressed=${context === props.context} aria-disabled=${!onContext}
      aria-label=${t("copiedAt", { count: context, share: rounded })} @click=${() => onContext?.(context)}>
      <span>${context}</span> <i .style=${`--share:${share ?? 0}`}></i><small>${rounded}</small></button>`;
  };
  const title = t("copiedByContext", { length: t(`some-${props.unit}`, { count: props.length }) });
  return html`<div role="group" aria-labelledby="copied-title">
    <div class="copied-shares">${props.shares.map(column)}</div>
    <p class="hint" id="copied-title">${title}</p></div>`;
}

export function copiedView(props: CopiedProps, t: Translate): TemplateResult {
  if (props.error) return errorLine(props.error);
  return html`<div class="count-pair copying" part=${part("copying")} aria-busy=${props.shares.includes(undefined)}>
    ${sharesView(props, t)}<div class="written">${props.written ? writtenView(props.written, props, t) : nothing}</div>
  </div>`;
}
