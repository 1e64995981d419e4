import styles from "text:./styles.css";
import { decimal } from "../../strings/numerals.ts";
import { feature, needingLiveModel, stateOf } from "../../ui/feature.ts";
import type { Host } from "../../ui/host.ts";
import { tailOf } from "../../ui/text/drawn-text.ts";
import { summaryOf } from "../../ui/text/settings-summary.ts";
import { type DrawnRow, type ForTries, startExperiment } from "../../ui/tries/experiment.ts";
import { gradually } from "../../ui/tries/gradually.ts";
import { setOptions } from "../../workspace/actions/options.ts";
import { textOf } from "../../workspace/run.ts";
import type { Try } from "../../workspace/tries/cache.ts";
import { variedField } from "../../workspace/tries/plan.ts";
import { type Variety, varietyOf } from "./measures.ts";
import { DESIGN, METHODS, sweptIn } from "./methods.ts";
import { type VarietyProps, varietyView } from "./view.ts";

const MOST_TEXTS = 8;

/** Its figures are over all the tries that it has so far. Undefined until it has one. */
function pointOf(row: DrawnRow, measure: (made: Try) => Variety | undefined) {
  const measured = row.tries.flatMap((made) => {
    const variety = made && measure(made);
    return variety ? [{ made, ...variety }] : [];
  });
  if (measured.length === 0) return undefined;
  const total = (of: (each: (typeof measured)[number]) => number): number =>
    measured.reduce((sum, each) => sum + of(each), 0);
  const tokens = total(({ made }) => made.ids.length);
  return {
    row,
    tries: measured.map(({ made }) => made),
    perplexity: Math.exp(-total(({ made }) => made.logProbability) / Math.max(1, tokens)),
    different: new Set(measured.map(({ made }) => made.text.trim())).size / measured.length,
    distinct: total(({ distinct }) => distinct) / measured.length,
    repetition: total(({ repetition }) => repetition) / measured.length,
  };
}

function presenter(host: Host<ForTries>): () => VarietyProps {
  const { workspace, author, t } = host;
  const experimentNow = startExperiment(host, "variety", DESIGN);
  const measurerNow = gradually(({ text }: Try) => varietyOf(text), host.update);
  /** A point is known by its controls, and so stays chosen as the prompt or the settings change. */
  const [state, change] = stateOf<{ chosen?: string }>(host, {});
  return () => {
    const { work } = workspace;
    const { plan, rows, toolbar, opener, openLength } = experimentNow();
    const [measure, swept] = [measurerNow(), sweptIn(work)];
    const varied = variedField(work);
    const points = rows
      .flatMap((row) => pointOf(row, measure) ?? [])
      .map((point) => {
        const key = JSON.stringify(point.row.controls);
        const { mode: _, ...own } = point.row.controls;
        const value =
          swept === "tries" ? varied && point.row.controls[varied.control] : Object.values(own)[0];
        return {
          ...point,
          different: swept === "tries" ? point.different : undefined,
          value: value && decimal(value),
          label: summaryOf(point.row.settings, t).join(", "),
          isChosen: key === state.chosen,
          choose: () => change({ chosen: key }),
        };
      });
    const chosen = points.find(({ isChosen }) => isChosen);
    const { params } = work.main.lastGoodSettings;
    return {
      toolbar,
      swept,
      onSwept: author.isLocked("swept")
        ? undefined
        : (value) => setOptions(workspace, { swept: value }),
      measures: [...(swept === "tries" ? (["different"] as const) : []), "distinct", "repetition"],
      isCutShort: !!(params.stop || params.pattern),
      lines:
        swept === "tries"
          ? [{ name: t("tries"), points }]
          : METHODS.map((method) => ({
              name: t(method),
              points: points.filter(({ row }) => row.controls.mode === method),
            })),
      opened: plan &&
        chosen && {
          point: chosen,
          start: tailOf(textOf(plan.root), 24),
          texts: chosen.tries.slice(0, MOST_TEXTS).map((made) => ({
            ...made,
            isUsed: openLength(made) === made.ids.length,
            onUse: author.figure ? undefined : opener(chosen.row, made),
          })),
          onShow: () => host.panels.reveal(),
        },
    };
  };
}

export const variety = needingLiveModel(feature(presenter, varietyView, styles));
