import styles from "text:./styles.css";
import { memo } from "../../base/memo.ts";
import { totalOf } from "../../ui/chart/columns.ts";
import { LETTER } from "../../ui/chart/sizes.ts";
import { feature } from "../../ui/feature.ts";
import { badFieldsOf } from "../../ui/form/form.ts";
import type { Host } from "../../ui/host.ts";
import { lettersIn } from "../../ui/text/tokens.ts";
import type { Shown } from "../../workspace/workspace.ts";
import { type DrawsProps, drawsView, type Pile } from "./view.ts";

const DRAWS = 1000;
const PILES = { least: 5, most: 10, narrowest: 4 };
const PILING_MILLISECONDS = 1500;

/** After the first `done` draws. Past `most` tokens, the last pile takes the rest. */
function tally({ step, settings, origin: { source } }: Shown, done: number, most: number): Pile[] {
  if (!step) return [];
  const counts = Float64Array.from(source.engine.tally(step, settings.seed, done));
  const kept = step.order.filter((id) => step.removedBy[id] === 0);
  const pileOf = (subject: Pile["subject"], ids: Uint32Array): Pile => ({
    subject,
    expected: DRAWS * totalOf(step.probabilities, ids),
    drawn: totalOf(counts, ids),
  });
  const named = kept.length > most ? most - 1 : most;
  const piles = Array.from(kept.subarray(0, named), (id) =>
    pileOf(source.vocabulary[id] ?? "", Uint32Array.of(id)),
  );
  return kept.length > named
    ? [...piles, pileOf(kept.length - named, kept.subarray(named))]
    : piles;
}

/** In em: room for the longest of the likeliest tokens, so that no word is broken. */
function pileWidth({ step, origin: { source } }: Shown): number {
  const likeliest = step?.order.subarray(0, PILES.most) ?? [];
  const letters = Array.from(likeliest, (id) => lettersIn(source.vocabulary[id] ?? ""));
  return Math.max(PILES.narrowest, 1.2 + LETTER * Math.max(0, ...letters));
}

function presenter(host: Host<"layout">): () => DrawsProps | string | undefined {
  const [soFar, atTheEnd] = [memo(tally), memo(tally)];
  let done: number | undefined;
  let frame = 0;
  function pileUp(): void {
    const start = performance.now();
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const next = (): void => {
      const share = isStill ? 1 : Math.min(1, (performance.now() - start) / PILING_MILLISECONDS);
      // Slowly at first, while single draws can be told apart.
      done = Math.ceil(DRAWS * share ** 2) || 1;
      if (share < 1) frame = requestAnimationFrame(next);
      host.update();
    };
    cancelAnimationFrame(frame);
    next();
  }
  return () => {
    const shown = host.workspace.shown();
    // A past draw's table has its own settings.
    const problem = shown.draw ? undefined : badFieldsOf(host);
    if (problem || !shown.step) return problem;
    if (done === undefined) pileUp();
    const fitting = Math.floor(host.layout.panelWidth / pileWidth(shown)) - 1;
    const most = Math.max(PILES.least, Math.min(PILES.most, fitting));
    const final = atTheEnd(shown, DRAWS, most);
    // A sum of many tokens would dwarf the single ones.
    const single = final.filter(({ subject }) => typeof subject === "string");
    return {
      piles: done === DRAWS ? final : soFar(shown, done ?? 1, most),
      top: Math.max(...single.flatMap(({ expected, drawn }) => [expected, drawn])),
      onAgain: pileUp,
    };
  };
}

export const draws = feature(presenter, drawsView, styles);
