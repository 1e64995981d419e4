import styles from "text:./styles.css";
import { memo } from "../../base/memo.ts";
import { feature } from "../../ui/feature.ts";
import type { Shown } from "../../workspace/workspace.ts";
import { drawsView, type TallyRow } from "./view.ts";

const DRAWS = 1000;
const ROWS = 10;

function tally({ step, setup, origin: { source } }: Shown): TallyRow[] | undefined {
  if (!step) return undefined;
  const counts = source.engine.tally(step, setup.seed, DRAWS);
  const kept = step.order.filter((id) => step.removedBy[id] === 0);
  const rowOf = (subject: TallyRow["subject"], ids: Uint32Array): TallyRow => ({
    subject,
    expected: ids.reduce((sum, id) => sum + DRAWS * (step.probabilities[id] ?? 0), 0),
    drawn: ids.reduce((sum, id) => sum + (counts[id] ?? 0), 0),
  });
  const rows = Array.from(kept.subarray(0, ROWS), (id) =>
    rowOf(source.vocabulary[id] ?? "", Uint32Array.of(id)),
  );
  return kept.length > ROWS ? [...rows, rowOf(kept.length - ROWS, kept.subarray(ROWS))] : rows;
}

export const draws = feature(
  ({ workspace }) => {
    const tallyOf = memo(tally);
    return () => tallyOf(workspace.shown());
  },
  drawsView,
  styles,
);
