import { html, type TemplateResult } from "lit";

const MOST_POINTS = 100;

/** Values at each step, on a scale from 0 to `top`. Where they are many, each point is a mean. */
function pointsOf(values: number[], top: number): string {
  const stride = Math.ceil(values.length / MOST_POINTS);
  const count = Math.ceil(values.length / stride);
  return Array.from({ length: count }, (_, i) => {
    const some = values.slice(i * stride, (i + 1) * stride);
    const y = 19 - (18 * some.reduce((sum, value) => sum + value, 0)) / some.length / (top || 1);
    return `${(100 * i) / count},${y} ${(100 * (i + 1)) / count},${y}`;
  }).join(" ");
}

/** The caption carries the figures. */
export function sparkline(values: number[], top: number, caption: string): TemplateResult {
  return html`<figure class="spark">
    <svg viewBox="0 0 100 20" preserveAspectRatio="none" aria-hidden="true">
      <polygon points="0,20 ${pointsOf(values, top)} 100,20"></polygon>
    </svg>
    <figcaption>${caption}</figcaption>
  </figure>`;
}
