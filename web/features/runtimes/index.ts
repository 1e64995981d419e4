import { memo } from "../../base/memo.ts";
import { RUNTIMES } from "../../engine/catalogue.ts";
import { messageOf } from "../../engine/checks.ts";
import { COLUMN_ROWS } from "../../ui/columns.ts";
import { feature } from "../../ui/feature.ts";
import type { Stepper } from "../../workspace/stepper.ts";
import type { Shown } from "../../workspace/workspace.ts";
import { type RuntimesProps, runtimesView } from "./view.ts";

function compare(
  { origin, after, setup, step }: Shown,
  stepper: Stepper,
): RuntimesProps | undefined {
  if (!step) return undefined;
  const { order, ...unordered } = setup.params;
  const answers: RuntimesProps["answers"] = [];
  const refusals: RuntimesProps["refusals"] = [];
  for (const { name: runtime } of RUNTIMES) {
    try {
      const params = { ...unordered, runtime };
      answers.push({ runtime, step: stepper.stepAfter(origin, after, { ...setup, params }) });
    } catch (error) {
      refusals.push({ runtime, reason: messageOf(error) });
    }
  }
  const differs = (id: number): boolean =>
    answers.some((each) => !each.step.removedBy[id] !== !answers[0]?.step.removedBy[id]);
  const differing = step.order.filter(differs);
  const ids = [step.order, differing].flatMap((list) => [...list.subarray(0, COLUMN_ROWS)]);
  const rows = Array.from(new Set(ids), (id) => ({
    id,
    token: origin.source.vocabulary[id] ?? "",
    differs: differs(id),
  }));
  return { answers, refusals, rows, differing: differing.length, setsOrderAside: !!order };
}

export const runtimes = feature(({ workspace }) => {
  const compared = memo(compare);
  return () => compared(workspace.shown(), workspace.stepper);
}, runtimesView);
