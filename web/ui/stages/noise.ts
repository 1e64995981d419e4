import { formula, name, sub } from "../mathml.ts";
import type { StagePage } from "./stage-page.ts";
import { becomes, i, logit, operand, result, setting, z } from "./terms.ts";

const shift = sub(name("ε"), i);

export default {
  column: () => ({ shows: "after", note: "shifted" }),
  rule: ({ value }) => [formula("|", shift, "|", "≤", setting(value))],
  worked({ used }, { id, after }) {
    const sum = [logit(used.logitsBefore[id]), "+", operand(used.shifts[id], result)];
    return [
      formula(z(i), "←", z(i), "+", shift, "=", ...sum, "=", logit(used.logitsAfter[id])),
      becomes(after),
    ];
  },
  numpy: ({ value }) => [
    "noise = np.random.Generator(np.random.PCG64(seed).advance((position + 1) << 64))",
    `x += (2 * noise.random(len(x)) - 1) * ${value}`,
  ],
} satisfies StagePage<"noise">;
