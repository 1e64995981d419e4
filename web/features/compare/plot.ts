import { html, type TemplateResult } from "lit";

const MOST_POINTS = 400;

/** A small line through `values`, on a scale from 0 to `top`. The caption carries the figures. */
export function sparkline(values: number[], top: number, caption: string): TemplateResult {
  const stride = Math.ceil(values.length / MOST_POINTS);
  const points = values.flatMap((value, i) =>
    i % stride
      ? []
      : `${(100 * i) / Math.max(1, values.length - 1)},${29 - (28 * value) / (top || 1)}`,
  );
  return html`<figure class="spark">
    <svg viewBox="0 0 100 30" preserveAspectRatio="none" aria-hidden="true">
      <polyline points=${points.join(" ")}></polyline>
    </svg>
    <figcaption>${caption}</figcaption>
  </figure>`;
}
