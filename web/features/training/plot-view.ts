// The curve. To a keyboard and a screen reader it is a slider over its checkpoints.

import { html, nothing, svg, type TemplateResult } from "lit";
import type { Translate } from "../../strings/translate.ts";
import { part } from "../../ui/parts.ts";
import { exact, whole } from "../../ui/text/numbers.ts";
import { type Plot, type Point, stepNear } from "./plot.ts";

/** Units of the viewBox to an em, since a browser may refuse to draw letters one unit high. */
const UNITS = 16;
const MOVES: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  Home: -Infinity,
  End: Infinity,
};

export interface CurveProps {
  plot: Plot;
  /** The step of the point that the reader chose. */
  chosen: number | undefined;
  /** What a screen reader says of that point. */
  reading: string;
  onChoose(step: number): void;
}

const at = (length: number): number => Math.round(10 * UNITS * length) / 10;

const line = (kind: string, points: Point[]): TemplateResult =>
  svg`<polyline class=${kind} points=${points.map(({ x, y }) => `${at(x)},${at(y)}`).join(" ")}></polyline>`;

function picture({ plot, chosen }: CurveProps, t: Translate): TemplateResult {
  const { left, right, bottom } = plot.frame;
  const baseline = ({ label, y, labelY }: Plot["baselines"][number]): TemplateResult =>
    svg`<path class="curve-baseline" d="M${at(left)} ${at(y)}H${at(right + 0.3)}L${at(right + 0.9)} ${at(labelY)}"></path>
      <text x=${at(right + 1.05)} y=${at(labelY)}>${label}</text>`;
  const dot = ({ x, y }: Point, kind: string, radius: number): TemplateResult =>
    svg`<circle class=${kind} cx=${at(x)} cy=${at(y)} r=${at(radius)}></circle>`;
  const marked = plot.unseen.find(({ step }) => step === chosen);
  return html`<svg viewBox="0 0 ${at(plot.width)} ${at(plot.height)}" aria-hidden="true">
    ${plot.yTicks.map(({ bits, y }) => svg`<text x=${at(left - 0.7)} y=${at(y)} text-anchor="end">${exact(bits)}</text>`)}
    ${plot.xTicks.map(({ step, x }) => svg`<text x=${at(x)} y=${at(bottom + 1.1)} text-anchor="middle">${step === 0 ? t("atStep", { step }) : whole(step)}</text>`)}
    ${line("curve-losses", plot.losses)}${plot.baselines.map(baseline)}
    ${line("curve-seen", plot.seen)}${line("curve-unseen", plot.unseen)}
    ${plot.unseen.map((point) => dot(point, "curve-point", 0.2))}
    ${marked ? dot(marked, "curve-chosen", 0.45) : nothing}
  </svg>`;
}

export function curveView(props: CurveProps, t: Translate): TemplateResult {
  const { plot, chosen, onChoose } = props;
  const steps = plot.unseen.map(({ step }) => step);
  const clicked = ({ currentTarget, clientX, clientY }: MouseEvent): void => {
    const { x, y, width } = (currentTarget as Element).getBoundingClientRect();
    const scale = plot.width / width;
    onChoose(stepNear(plot, { x: scale * (clientX - x), y: scale * (clientY - y) }));
  };
  const pressed = (event: KeyboardEvent): void => {
    const move = MOVES[event.key];
    if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const index = (chosen === undefined ? 0 : steps.indexOf(chosen)) + move;
    onChoose(steps[Math.max(0, Math.min(steps.length - 1, index))] ?? 0);
  };
  return html`<figure class="curve" part=${part("curve")}>
    <figcaption class="flow hint"><span>${t("bitsAxis")}</span>
      <b class="curve-key">${t("onUnseen")}</b><span class="curve-key">${t("onSeen")}</span>
      <span class="curve-key of-counts">${t("counts")}</span></figcaption>
    <div role="slider" tabindex="0" aria-label=${t("curvePoint")} aria-valuemin="0" aria-valuemax=${steps.at(-1) ?? 0}
      aria-valuenow=${chosen ?? 0} aria-valuetext=${props.reading} @click=${clicked} @keydown=${pressed}>${picture(props, t)}</div>
  </figure>`;
}
