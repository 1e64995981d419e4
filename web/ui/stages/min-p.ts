import { formula } from "../mathml.ts";
import { shortestBetween } from "../numbers.ts";
import type { StagePage } from "./stage-page.ts";
import { j, keptCount, p, renormalised, result, setting } from "./terms.ts";
import { thresholdColumn } from "./threshold.ts";

export default {
  column: thresholdColumn,
  valueKeeping(count, falling) {
    const [best = 1, last = 0, next = 0] = [falling[0], falling[count - 1], falling[count]];
    return shortestBetween(next / best, last / best);
  },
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
} satisfies StagePage<"min-p">;
