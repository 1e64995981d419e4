// Draws counted by token, each with a pile of marks.

import { html, type TemplateResult } from "lit";
import { visible } from "../sources/spelling.ts";
import type { Draw } from "../workspace/run.ts";
import { whole } from "./numbers.ts";

/** Beyond this the tallest pile stays as it is, and the others are in proportion. */
const MOST_MARKS = 20;
const MOST_PILES = 200;

/** The most drawn first. Each pile leads to its latest draw. */
export function pilesView(path: readonly Draw[], marked: Draw | undefined): TemplateResult[] {
  const piles = new Map<string, { last: Draw; count: number }>();
  for (const last of path)
    piles.set(last.token, { last, count: (piles.get(last.token)?.count ?? 0) + 1 });
  const sorted = [...piles.values()].sort((a, b) => b.count - a.count);
  const scale = Math.min(1, MOST_MARKS / (sorted[0]?.count ?? 1));
  return sorted
    .filter(({ last }, index) => index < MOST_PILES || last.token === marked?.token)
    .map(
      ({ last, count }) =>
        html`<span class="pile ${last.token === marked?.token ? "marked" : ""}" part="tally" data-depth=${last.depth}><bdi>${visible(
          last.token,
        )}</bdi><span class="marks" .style=${`--marks:${Math.ceil(count * scale)}`}></span><span class="count">×${whole(count)}</span></span>`,
    );
}
