// The distribution after each stage, and after each runtime's pipeline.

import { html, nothing, type TemplateResult } from "lit";
import type { Distribution, Step } from "../../engine/api.ts";
import { messageOf } from "../../runs/controls.ts";
import { remover } from "../../runs/run.ts";
import { fixed, percent, whole } from "../../tables/numbers.ts";
import { visible } from "../../tables/spelling.ts";
import { hint, scroller } from "../fields.ts";
import type { Translate } from "../strings.ts";
import { stageInSentence, type View } from "../view.ts";
import { runtimeNames } from "./settings.ts";

const ROWS = 10;

interface Column {
  title: TemplateResult;
  distribution: Distribution;
  /** What to print for a token that is not in the distribution; undefined if it is. */
  absence(id: number): string | undefined;
}

function columnsTable(
  columns: Column[],
  rows: [id: number, name: unknown][],
  t: Translate,
): TemplateResult {
  const cell = ({ distribution, absence }: Column, id: number): TemplateResult => {
    const share = distribution.probabilities[id] ?? 0;
    const reason = absence(id);
    return reason === undefined
      ? html`<td class="shaded" .style=${`--share:${100 * share}%`}>${percent(share)}</td>`
      : html`<td class="reason">${reason}</td>`;
  };
  const footer = (name: string, figure: (distribution: Distribution) => string): TemplateResult =>
    html`<tr><th scope="row">${name}</th>${columns.map(({ distribution }) => html`<td>${figure(distribution)}</td>`)}</tr>`;
  return html`<table class="columns">
    <thead><tr><th scope="col">${t("token")}</th>${columns.map(({ title }) => html`<th scope="col">${title}</th>`)}</tr></thead>
    <tbody>${rows.map(([id, name]) => html`<tr><th scope="row">${name}</th>${columns.map((column) => cell(column, id))}</tr>`)}</tbody>
    <tfoot>
      ${footer(t("tokensLeft"), ({ keptCount }) => whole(keptCount))}
      ${footer(t("entropy"), ({ entropy }) => fixed(entropy))}
    </tfoot>
  </table>`;
}

const chip = (token = ""): TemplateResult => html`<span class="token">${visible(token)}</span>`;

export function stagesPanel({ workspace, screen, t }: View): unknown {
  const { step } = workspace.shown;
  if (!step) return nothing;
  const model: Column = {
    title: html`${t("model")}`,
    distribution: {
      probabilities: step.modelProbabilities,
      entropy: step.modelEntropy,
      keptCount: step.logits.reduce((count, logit) => count + (logit > -Infinity ? 1 : 0), 0),
    },
    absence: () => undefined,
  };
  const stages = step.stages.map(
    (stage, index): Column => ({
      title: html`${t(stage.name)}${stage.value ? html`<br>${stage.value}` : nothing}`,
      distribution: stage,
      absence(id) {
        const removedAt = (step.removedBy[id] || Infinity) - 1;
        if (removedAt > index) return undefined;
        return removedAt === index ? `✕ ${t("removedHere")}` : "–";
      },
    }),
  );
  const ids = step.order.subarray(0, ROWS + screen.extraRows);
  const rows = Array.from(ids, (id): [number, unknown] => [
    id,
    chip(workspace.run.source.vocabulary[id]),
  ]);
  return scroller(t("stages"), columnsTable([model, ...stages], rows, t));
}

export function runtimesPanel(view: View): unknown {
  const { workspace, t } = view;
  const { step: own, draw, setup } = workspace.shown;
  if (!own) return nothing;
  const steps: Step[] = [];
  const refusals: string[] = [];
  const columns = runtimeNames(view).flatMap((runtime): Column[] => {
    try {
      const step = workspace.run.stepAt(draw, { ...setup, params: { ...setup.params, runtime } });
      steps.push(step);
      const absence = (id: number): string | undefined => {
        const stage = remover(step, id);
        return stage && `✕ ${stageInSentence(stage, t)}`;
      };
      return [{ title: html`${t(runtime)}`, distribution: step, absence }];
    } catch (error) {
      refusals.push(`${t(runtime)}: ${messageOf(error)}`);
      return [];
    }
  });
  const differs = (id: number): boolean =>
    steps.some((step) => !step.removedBy[id] !== !steps[0]?.removedBy[id]);
  const differing = own.order.filter(differs);
  const ids = new Set([...own.order.subarray(0, ROWS), ...differing.subarray(0, ROWS)]);
  const mark = html`<b class="tick" role="img" aria-label=${t("differsMark")}>≠</b>`;
  const rows = [...ids].map((id): [number, unknown] => [
    id,
    html`${chip(workspace.run.source.vocabulary[id])}${differs(id) ? mark : nothing}`,
  ]);
  const summary =
    differing.length > 0
      ? t("runtimesDiffer", { count: whole(differing.length) })
      : t("runtimesAgree");
  return html`${refusals.map((refusal) => html`<p class="notice" part="notice">${refusal}</p>`)}
    ${columns.length > 0 ? [hint(summary), scroller(t("runtimes"), columnsTable(columns, rows, t))] : nothing}`;
}
