import { formula } from "../mathml.ts";
import type { StagePage } from "./stage-page.ts";
import { j, keptCount, p, renormalised, result, setting } from "./terms.ts";

export const minP: StagePage<"min-p"> = {
  rule(stage) {
    const { best, threshold } = stage.used;
    return [
      formula(p(j), "≥", setting(stage.value), "×", result(best), "=", result(threshold)),
      keptCount(stage),
    ];
  },
  worked: renormalised,
  numpy: ({ value, used }) => [
    `x[softmax(x) < ${value} * softmax(x).max() * (1 - ${used.tolerance})] = -np.inf`,
  ],
};
