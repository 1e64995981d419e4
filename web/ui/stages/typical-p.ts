import { chain, formula, name, type Term } from "../mathml.ts";
import { prefixLength } from "./numpy.ts";
import type { StagePage } from "./stage-page.ts";
import {
  entropyInNats,
  H,
  i,
  j,
  keptCount,
  ln,
  nucleusMass,
  p,
  renormalised,
  result,
} from "./terms.ts";

const distance = (index: Term): Term => chain("|", "−", ln, p(index), "−", H, "|");

export default {
  column: () => ({ shows: "after", note: "rescaled" }),
  rule(stage) {
    const { entropy, mass, comparison } = stage.used;
    return [
      entropyInNats(entropy),
      formula(name("argsort"), distance(j)),
      nucleusMass(mass, comparison, stage.value),
      keptCount(stage),
    ];
  },
  worked: (stage, token) => [
    formula(distance(i), "=", result(stage.used.distances[token.id])),
    ...renormalised(stage, token),
  ],
  numpy: ({ value, used }) => [
    "p = softmax(x)",
    "surprise = -np.log(p, out=np.full(len(p), -np.inf), where=p > 0)",
    "distance = np.abs(surprise - p[p > 0] @ surprise[p > 0])",
    'order = np.argsort(distance, kind="stable")',
    prefixLength(value, used.goal),
    `x[${used.keepsTies ? "distance > distance[order[n - 1]]" : "order[n:]"}] = -np.inf`,
  ],
} satisfies StagePage<"typical-p">;
