import { prefixLength, RANK } from "./numpy.ts";
import type { StagePage } from "./stage-page.ts";
import { keptCount, nucleusMass, renormalised } from "./terms.ts";

export const topP: StagePage<"top-p"> = {
  rule: (stage) => [
    nucleusMass(stage.used.mass, stage.used.comparison, stage.value),
    keptCount(stage),
  ],
  worked: renormalised,
  numpy: ({ value, used }) => [RANK, prefixLength(value, used.goal), "x[order[n:]] = -np.inf"],
};
