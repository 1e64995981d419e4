import { chain, formula, name, power, root } from "../mathml.ts";
import type { StagePage } from "./stage-page.ts";
import { e, entropyInNats, H, j, keptCount, p, renormalised, result, setting } from "./terms.ts";
import { cutBelow, thresholdColumn } from "./threshold.ts";

export default {
  column: thresholdColumn,
  rule(stage) {
    const eta = setting(stage.value);
    const smaller = chain(name("min"), "(", eta, ";", root(eta), "×", power(e, chain("−", H)), ")");
    return [
      entropyInNats(stage.used.entropy),
      formula(p(j), "≥", smaller, "=", result(stage.used.threshold)),
      keptCount(stage),
    ];
  },
  worked: renormalised,
  numpy: ({ value }) => [
    "p = softmax(x)",
    "entropy = -p[p > 0] @ np.log(p[p > 0])",
    cutBelow(`min(${value}, np.sqrt(${value}) * np.exp(-entropy))`),
  ],
} satisfies StagePage<"eta">;
