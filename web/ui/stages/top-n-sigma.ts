import { formula, name } from "../mathml.ts";
import { decimal } from "../numbers.ts";
import type { StagePage } from "./stage-page.ts";
import { j, keptCount, logit, renormalised, setting, z } from "./terms.ts";

export default {
  column: ({ value }) => ({
    shows: "after",
    note: "withinSigma",
    // The least logit itself is on the scale of the stages before, which the table does not show.
    reason: "nearBestLogit",
    values: { n: decimal(value) },
  }),
  rule(stage) {
    const { bestLogit, sigma, leastLogit } = stage.used;
    const filledIn = [logit(bestLogit), "−", setting(stage.value), "×", logit(sigma)];
    return [
      formula(name("σ"), "=", name("std"), "(", name("z"), ")", "=", logit(sigma)),
      formula(
        z(j),
        "≥",
        name("max"),
        "(",
        name("z"),
        ")",
        "−",
        name("n"),
        name("σ"),
        "=",
        ...filledIn,
        "=",
        logit(leastLogit),
      ),
      keptCount(stage),
    ];
  },
  worked: renormalised,
  numpy: ({ value }) => [`x[x < x.max() - ${value} * x[np.isfinite(x)].std()] = -np.inf`],
} satisfies StagePage<"top-n-sigma">;
