// The plot of probabilities. To a keyboard and a screen reader it is a slider over the tokens.

import { html, nothing, svg, type TemplateResult } from "lit";
import type { Translate } from "../../strings/translate.ts";
import { button } from "../../ui/controls/basics.ts";
import { part } from "../../ui/parts.ts";
import { exactPercent, percent, whole } from "../../ui/text/numbers.ts";
import { chip, spoken } from "../../ui/text/tokens.ts";
import { laneName } from "../../workspace/records/replay.ts";
import { type Curves, type extremesOf, indexAt, type Point, pointAt } from "./curves.ts";
import { movedBy, type Pointing } from "./pointing.ts";

const LEVELS = [1, 0.5, 0];

/** One lane's token at the place that the reader points at. */
export interface Reading {
  lane: number;
  token: string;
  probability: number;
}

export interface CurvesProps {
  curves: Curves;
  extremes: ReturnType<typeof extremesOf>;
  pointing: Pointing;
  readings: Reading[];
  isZoomed: boolean;
  onZoom(): void;
}

const pathOf = (points: Point[]): string =>
  points.map(({ x, y }, i) => `${i ? "L" : "M"}${x.toFixed(2)} ${y.toFixed(1)}`).join("");

/** A lane's line, to stand beside its name. */
export const lineKey = (lane: number): TemplateResult =>
  html`<svg class="line-key of-lane-${lane}" viewBox="0 0 22 6" aria-hidden="true"><path d="M1 3H21"></path></svg>`;

const placed = ({ x, y }: Point): string => `left:${x}%;top:${y}%`;

function picture({ curves, pointing, readings }: CurvesProps): TemplateResult {
  const { lines } = curves;
  const { index } = pointing;
  const dot = (lane: number, point: Point): TemplateResult =>
    html`<b class="lane-dot of-lane-${lane}" .style=${placed(point)}>${laneName(lane)}</b>`;
  // A line of one point would not be seen.
  const lone = lines.map(({ points: [only, next] }, lane) =>
    only && !next ? dot(lane, only) : nothing,
  );
  return html`<svg viewBox="0 0 100 100" preserveAspectRatio="none">
      ${LEVELS.map((level) => svg`<line x2="100" y1=${100 * level} y2=${100 * level}></line>`)}
      ${lines.map(({ each }, lane) => svg`<path class="faint of-lane-${lane}" d=${pathOf(each)}></path>`)}
      ${lines.map(({ points }, lane) => svg`<path class="of-lane-${lane}" d=${pathOf(points)}></path>`)}
    </svg>${lone}
    ${index === undefined ? nothing : html`<i class="rule" .style=${`left:${pointAt(curves, index).x}%`}></i>`}
    ${readings.map(({ lane, probability }) => dot(lane, pointAt(curves, index ?? 0, probability)))}`;
}

function sentenceOf([highest, lowest]: NonNullable<CurvesProps["extremes"]>, t: Translate): string {
  const [high, low] = [percent(highest.mean), percent(lowest.mean)];
  return high === low
    ? t("meansAlike", { high })
    : t("meansApart", { first: highest.lane, high, second: lowest.lane, low });
}

export function curvesView(props: CurvesProps, t: Translate): TemplateResult {
  const { curves, pointing, readings, extremes } = props;
  const { index, onPoint } = pointing;
  const pointed = ({ currentTarget, clientX }: PointerEvent): void => {
    const { x, width } = (currentTarget as Element).getBoundingClientRect();
    if (curves.length > 0) onPoint(indexAt(curves, (clientX - x) / width), "pointer");
  };
  const place = t("tokenNumber", { number: whole((index ?? 0) + 1) });
  const said = readings.map(
    ({ lane, token, probability }) =>
      `${laneName(lane)} ${spoken(token, t)} ${percent(probability)}`,
  );
  const inWords = `${place}${t("comma")}${said.join(t("comma"))}`;
  const means = curves.stride > 1 ? t("curvesMeans", { count: whole(curves.stride) }) : undefined;
  return html`<figure class="curves ${index === undefined ? "" : "is-read"}" part=${part("curves")}>
    <figcaption><span class="hint">${t("curvesAxis")}</span>
      <span class="lane-readings" part=${part("readings")} aria-hidden="true">${readings.map(
        ({ lane, token, probability }) =>
          html`<span><b class="letter of-lane-${lane}">${laneName(lane)}</b> ${chip(token)} <b>${percent(probability)}</b></span> `,
      )}</span>
      ${means ? html`<small class="muted">${means}</small>` : nothing}
      ${curves.canZoom ? button(t(props.isZoomed ? "zoomOut" : "zoom"), props.onZoom, false, "small") : nothing}</figcaption>
    <div class="levels" aria-hidden="true">${LEVELS.map((level) => html`<span>${exactPercent(level)}</span>`)}</div>
    <div class="curves-frame" role="slider" tabindex="0" aria-label=${t("curvesAxis")} aria-valuemin="1"
      aria-valuemax=${Math.max(1, curves.length)} aria-valuenow=${(index ?? 0) + 1} aria-valuetext=${inWords}
      @pointerdown=${pointed} @pointermove=${pointed} @pointerleave=${pointing.onLeave} @blur=${pointing.onLeave}
      @focus=${() => index === undefined && onPoint(curves.first, "sliderKeys")}
      @keydown=${movedBy(pointing, curves.length, true)}><div aria-hidden="true">${picture(props)}</div></div>
    <div class="ticks" aria-hidden="true">${curves.ticks.map(
      ({ token, x }, i) =>
        html`<span .style=${`left:${x}%`}>${i === 0 ? t("tokenNumber", { number: whole(token) }) : whole(token)}</span>`,
    )}</div>
    <p part=${part("means")}>${extremes ? sentenceOf(extremes, t) : nothing}</p>
    <p class="unseen" aria-live="polite">${pointing.by === "textKeys" ? inWords : nothing}</p>
  </figure>`;
}
