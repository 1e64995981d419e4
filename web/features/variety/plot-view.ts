// Perplexity against one measure of variety, with a line for each method.

import { html, svg, type TemplateResult } from "lit";
import { decimal } from "../../strings/numerals.ts";
import type { Translate } from "../../strings/translate.ts";
import { exactPercent, fixed, percent } from "../../ui/text/numbers.ts";
import { placeLabels } from "./labels.ts";
import type { Variety } from "./measures.ts";

/** In the units of the viewBox. */
const FRAME = { left: 40, right: 340, top: 22, bottom: 186 };
/** Each line has a shape too, so that colour is not the only sign. */
const SERIES = [
  { colour: "var(--text)", shape: "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0" },
  { colour: "var(--accent)", shape: "M-3.5-3.5h7v7h-7z" },
  { colour: "var(--right)", shape: "M0-4.6 4.4 3.4h-8.8z" },
  { colour: "#c24bb0", shape: "M0-5 4.4 0 0 5-4.4 0z" },
];

const shapeOf = (index: number): TemplateResult =>
  svg`<path d=${SERIES[index]?.shape ?? ""} .style=${`fill:${SERIES[index]?.colour}`}></path>`;

export type Measure = keyof Variety | "different";

export interface Plotted extends Variety {
  /** The share of its texts that differ. Undefined in a sweep of the methods, which has too few. */
  different: number | undefined;
  /** Of the setting that is varied. */
  value: string | undefined;
  perplexity: number;
  label: string;
  isChosen: boolean;
  choose(): void;
}

export interface PlotLine {
  name: string;
  points: Plotted[];
}

export function figuresOf(point: Plotted, t: Translate): string {
  const figures = t("pointFigures", {
    perplexity: fixed(point.perplexity),
    distinct: percent(point.distinct),
    repetition: percent(point.repetition),
  });
  if (point.different === undefined) return figures;
  return t("withDifferent", { figures, different: percent(point.different) });
}

export const legendView = (lines: PlotLine[]): TemplateResult =>
  html`<ul class="legend flow">${lines.map(
    ({ name }, index) =>
      html`<li><svg viewBox="-6 -6 12 12" aria-hidden="true">${shapeOf(index)}</svg>${name}</li>`,
  )}</ul>`;

/** Round shares that take in all the values. */
function shareTicks(values: number[]): number[] {
  const [least, most] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 1];
  const parts = most - least > 0.5 ? 5 : most - least > 0.2 ? 10 : 20;
  const first = Math.min(parts - 1, Math.floor(least * parts));
  const count = Math.max(1, Math.ceil(most * parts) - first);
  return Array.from({ length: count + 1 }, (_, index) => (first + index) / parts);
}

/** From 1, each a constant factor above the last. */
function perplexityTicks(values: number[]): number[] {
  const doublings = Math.max(2, Math.ceil(Math.log2(Math.max(1, ...values))));
  const stride = Math.ceil(doublings / 6);
  const length = Math.ceil(doublings / stride) + 1;
  return Array.from({ length }, (_, index) => 2 ** (index * stride));
}

export function plotView(lines: PlotLine[], measure: Measure, t: Translate): TemplateResult {
  const { left, right, top, bottom } = FRAME;
  const all = lines.flatMap(({ points }) => points);
  const shareOf = (point: Plotted): number => point[measure] ?? 0;
  const xs = shareTicks(all.map(shareOf));
  const ys = perplexityTicks(all.map((point) => point.perplexity));
  const [x0 = 0, x1 = 1, y1 = 2] = [xs[0], xs.at(-1), ys.at(-1)];
  const x = (share: number): number => left + ((right - left) * (share - x0)) / (x1 - x0);
  const y = (perplexity: number): number =>
    bottom - ((bottom - top) * Math.log(perplexity)) / Math.log(y1);
  const values = placeLabels(
    all.map((point) => ({ x: x(shareOf(point)), y: y(point.perplexity), text: point.value ?? "" })),
    { left, right: 360, top: top - 10, bottom: bottom + 4 },
  );
  const mark = (point: Plotted, index: number): TemplateResult => {
    const label = `${point.label}: ${figuresOf(point, t)}`;
    const pressed = (event: KeyboardEvent): void => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      point.choose();
    };
    return svg`<g role="button" tabindex="0" aria-label=${label} aria-pressed=${point.isChosen}
      transform="translate(${x(shareOf(point))} ${y(point.perplexity)})" @click=${point.choose} @keydown=${pressed}>
      <title>${label}</title><circle r="7.5"></circle>${shapeOf(index)}</g>`;
  };
  return html`<svg class="variety-plot" viewBox="0 0 360 222" role="group" aria-label=${t("varietyPlot", { measure: t(measure) })}>
    <g aria-hidden="true">
      <text x="2" y="10">${t("perplexityAxis")}</text>
      <text x=${(left + right) / 2} y="218" text-anchor="middle">${t(measure)}</text>
      ${ys.map((tick) => svg`<line x1=${left} x2=${right} y1=${y(tick)} y2=${y(tick)}></line><text x=${left - 7} y=${y(tick) + 4} text-anchor="end">${decimal(tick)}</text>`)}
      ${xs.map((tick) => svg`<text x=${x(tick)} y=${bottom + 15} text-anchor="middle">${exactPercent(tick)}</text>`)}
      ${lines.map(({ points }, index) => svg`<polyline .style=${`stroke:${SERIES[index]?.colour}`} points=${points.map((point) => `${x(shareOf(point))},${y(point.perplexity)}`).join(" ")}></polyline>`)}
      ${values.map((label) => svg`<text class="value" x=${label.x} y=${label.y + 3.5} text-anchor="middle">${label.text}</text>`)}
    </g>
    ${lines.map(({ points }, index) => svg`<g>${points.map((point) => mark(point, index))}</g>`)}
  </svg>`;
}
