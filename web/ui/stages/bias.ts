import { formula, name, sub } from "../mathml.ts";
import { nonZero } from "./numpy.ts";
import type { StagePage } from "./stage-page.ts";
import { becomes, i, logit, operand, setting, z } from "./terms.ts";

const b = sub(name("b"), i);

export default {
  column: () => ({ shows: "after", note: "shifted" }),
  worked({ used }, { id, after }) {
    const amount = used.amounts[id] ?? 0;
    const sum = [logit(used.logitsBefore[id]), "+", operand(amount)];
    return [
      formula(b, "=", setting(amount)),
      formula(z(i), "←", z(i), "+", b, "=", ...sum, "=", logit(used.logitsAfter[id])),
      becomes(after),
    ];
  },
  numpy: ({ used }) => [`for i, amount in ${nonZero(used.amounts)}.items():`, "    x[i] += amount"],
} satisfies StagePage<"bias">;
