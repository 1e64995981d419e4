// The strip that u lands on: upright beside the table and joined to it by ribbons, or else under it.

import { html, nothing, svg, type TemplateResult } from "lit";
import type { Translate } from "../../strings/translate.ts";
import { part } from "../parts.ts";
import { belowOne } from "../text/numbers.ts";
import type { Chart } from "./chart.ts";
import { explanation } from "./explanation.ts";
import { holdsLabel, labelOutside, labelsBeside, landedOn, ribbonsOf } from "./geometry.ts";
import type { Segment } from "./segments.ts";
import { DRAW } from "./sizes.ts";

const at = (share: number): string => `--at:${100 * share}%`;

function markerView(chart: Chart): unknown {
  const { u } = chart.display.step;
  const landed = landedOn(chart);
  if (!landed) return nothing;
  const name = holdsLabel(chart, landed)
    ? nothing
    : html`<bdi title=${landed.label}>${labelOutside(chart, landed)}</bdi>`;
  return html`<span class="marker ${u > 0.5 ? "late" : ""}" part=${part("marker")} .style=${`--u:${u}`}
    ><span class="flag"><b>${chart.stripHeight ? "" : "u = "}${belowOne(u)}</b>${name}</span></span>`;
}

function segmentView(chart: Chart, segment: Segment): TemplateResult {
  const { id, label, start, size, isPicked } = segment;
  const kind = id === undefined ? "slivers" : isPicked ? "picked" : "";
  return html`<span class="segment ${kind}" part=${isPicked ? part("pick") : nothing} .style=${`${at(start)};--size:${100 * size}%`}>${
    holdsLabel(chart, segment) ? label : ""
  }</span>`;
}

function ribbonsView(chart: Chart, height: number): TemplateResult {
  return html`<svg class="ribbons" viewBox="0 0 ${DRAW.ribbons} ${height}" preserveAspectRatio="none"
    aria-hidden="true">${ribbonsOf(chart).map(
      ({ path, isPicked }) =>
        svg`<path part=${part("ribbon")} class=${isPicked ? "picked" : ""} d=${path}></path>`,
    )}</svg>`;
}

/** No label holds it, and a token that does is spelled out. */
const MARK = "\u0001";

/** Where u landed, with u and the token in the pick's colour. */
export const sentenceView = ({ display }: Chart, t: Translate): unknown =>
  explanation(display, t, (text) => MARK + text + MARK)
    .split(MARK)
    .map((text, index) => (index % 2 ? html`<b>${text}</b>` : text));

export function stripView(chart: Chart, t: Translate): TemplateResult {
  const { stripHeight, display } = chart;
  const height = Math.max(chart.height, stripHeight ?? 0);
  const { u } = display.step;
  const clearance = stripHeight ? 1.6 / stripHeight : 0.06;
  const end = (value: number): unknown =>
    display.pick && Math.abs(u - value) < clearance
      ? nothing
      : html`<span class="end ${value ? "last" : ""}">${value}</span>`;
  const beside = labelsBeside(chart).map(
    (segment) =>
      html`<bdi class="aside" title=${segment.label} .style=${at(segment.start + segment.size / 2)}>${labelOutside(chart, segment)}</bdi>`,
  );
  return html`<div class="strip ${stripHeight ? "upright" : "flat"}" part=${part("strip")} role="img"
    aria-label=${t("strip")} .style=${`--height:${height}em;--length:${stripHeight ?? 0}em;--thickness:${DRAW.strip}em;--ribbons:${(100 * DRAW.ribbons) / chart.drawWidth}%`}>
    ${stripHeight ? ribbonsView(chart, height) : nothing}
    <div class="range">${chart.segments.map((segment) => segmentView(chart, segment))}
      ${end(0)}${end(1)}${beside}${markerView(chart)}</div>
  </div>`;
}
