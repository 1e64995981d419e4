// Two looks at the table on screen: a thousand draws, and the size of the nucleus for every p.

import { html, nothing, svg } from "lit";
import type { Step } from "../../engine/api.ts";
import { fixed, whole } from "../../tables/numbers.ts";
import { visible } from "../../tables/spelling.ts";
import { hint } from "../fields.ts";
import type { View } from "../view.ts";

const DRAWS = 1000;
const ROWS = 10;
const PS = Array.from({ length: 101 }, (_, i) => i / 100);

export function drawsPanel({ workspace, t }: View): unknown {
  const { step, setup } = workspace.shown;
  if (!step) return nothing;
  const { engine, vocabulary } = workspace.run.source;
  const counts = engine.tally(step, setup.seed, DRAWS);
  const kept = step.order.filter((id) => step.removedBy[id] === 0);
  const rowOf = (
    name: unknown,
    ids: Uint32Array,
  ): { name: unknown; expected: number; drawn: number } => ({
    name,
    expected: ids.reduce((sum, id) => sum + DRAWS * (step.probabilities[id] ?? 0), 0),
    drawn: ids.reduce((sum, id) => sum + (counts[id] ?? 0), 0),
  });
  const rows = Array.from(kept.subarray(0, ROWS), (id) =>
    rowOf(html`<span class="token">${visible(vocabulary[id] ?? "")}</span>`, Uint32Array.of(id)),
  );
  if (kept.length > ROWS)
    rows.push(rowOf(t("moreKept", { count: whole(kept.length - ROWS) }), kept.subarray(ROWS)));
  const top = Math.max(...rows.flatMap(({ expected, drawn }) => [expected, drawn]));
  return html`${hint(t("drawsHint"))}<table class="tally">
    <thead><tr><th scope="col">${t("token")}</th><th scope="col">${t("expected")}</th>
      <th scope="col">${t("drawn")}</th><th scope="col" class="wide">${t("drawsPlot")}</th></tr></thead>
    <tbody>${rows.map(
      ({ name, expected, drawn }) => html`<tr>
      <th scope="row">${name}</th><td>${fixed(expected, 1)}</td><td>${drawn}</td>
      <td class="wide"><span class="bar"><span class="rail"><span .style=${`width:${(100 * drawn) / top}%`}></span><i
        .style=${`left:${(100 * expected) / top}%`}></i></span></span></td>
    </tr>`,
    )}</tbody>
  </table>`;
}

/** What top-p works on; without top-p, what it would work on in place of the first filter. */
function beforeTopP({ stages, modelProbabilities }: Step): Float64Array {
  const filters = ["top-k", "min-p", "typical-p", "greedy", "uniform"];
  const topP = stages.findIndex(({ name }) => name === "top-p");
  const cut = topP >= 0 ? topP : stages.findIndex(({ name }) => filters.includes(name));
  return stages[(cut >= 0 ? cut : stages.length) - 1]?.probabilities ?? modelProbabilities;
}

export function nucleusPanel({ workspace, t }: View): unknown {
  const { step, setup } = workspace.shown;
  if (!step) return nothing;
  const { topPRule } = setup.params;
  const sizes = workspace.run.source.engine.nucleusSizes(beforeTopP(step), PS, topPRule);
  const total = step.order.length;
  const decades = Math.max(1, Math.ceil(Math.log10(total)));
  const x = (p: number): number => 56 + 290 * p;
  const y = (count: number): number => 134 - (124 * Math.log10(count)) / decades;
  const points = PS.map((p, i) => `${x(p)},${y(sizes[i] ?? 1)}`).join(" ");
  const topP = step.stages.find(({ name }) => name === "top-p");
  const at = (index: number): string => whole(sizes[index] ?? 0);
  return html`<figure class="plot">
    <svg viewBox="0 0 360 156" aria-hidden="true">
      ${Array.from({ length: decades + 1 }, (_, power) => {
        const height = y(10 ** power);
        return svg`<line x1="56" x2="346" y1=${height} y2=${height}></line>
          <text x="50" y=${height + 3} text-anchor="end">${whole(10 ** power)}</text>`;
      })}
      ${[0, 0.25, 0.5, 0.75, 1].map((p) => svg`<text x=${x(p)} y="150" text-anchor="middle">${p === 0 ? "p = 0" : p}</text>`)}
      <polyline points=${points}></polyline>
      ${topP ? svg`<circle cx=${x(topP.value)} cy=${y(topP.keptCount)} r="3.5"></circle>` : nothing}
    </svg>
    <figcaption>${t("nucleusPlot", { total: whole(total), half: at(50), most: at(90), nearlyAll: at(99) })}</figcaption>
  </figure>`;
}
