// The distribution after each runtime's pipeline.

import { html, nothing, type TemplateResult } from "lit";
import type { Runtime, Step } from "../../engine/api.ts";
import { type Column, columnsTable } from "../../ui/columns.ts";
import { whole } from "../../ui/numbers.ts";
import { hint, noticeLine, scroller } from "../../ui/pieces.ts";
import type { Translate } from "../../ui/strings.ts";
import { chip, stageInSentence } from "../../ui/tokens.ts";
import { remover } from "../../workspace/run.ts";

export interface RuntimesProps {
  answers: { runtime: Runtime; step: Step }[];
  refusals: { runtime: Runtime; reason: string }[];
  rows: { id: number; token: string; differs: boolean }[];
  /** How many tokens some keep and others remove. */
  differing: number;
}

export function runtimesView(props: RuntimesProps, t: Translate): TemplateResult {
  const columns = props.answers.map(
    ({ runtime, step }): Column => ({
      title: html`${t(runtime)}`,
      distribution: step,
      absence(id) {
        const stage = remover(step, id);
        return stage && `✕ ${stageInSentence(stage, t)}`;
      },
    }),
  );
  const mark = html`<b class="tick" role="img" aria-label=${t("differsMark")}>≠</b>`;
  const rows = props.rows.map(({ id, token, differs }): [number, unknown] => [
    id,
    html`${chip(token)}${differs ? mark : nothing}`,
  ]);
  const summary = props.differing
    ? t("runtimesDiffer", { count: whole(props.differing) })
    : t("runtimesAgree");
  return html`${props.refusals.map(({ runtime, reason }) => noticeLine(`${t(runtime)}: ${reason}`))}
    ${columns.length > 0 ? [hint(summary), scroller(t("runtimes"), columnsTable(columns, rows, t))] : nothing}`;
}
