import type { TemplateResult } from "lit";
import { chain, formula, name, number, power, sub, type Term } from "../mathml.ts";
import { nonZero } from "./numpy.ts";
import type { StagePage } from "./stage-page.ts";
import { becomes, i, logit, operand, setting, z } from "./terms.ts";

// Two counts, since a runtime may count the prompt for one penalty and not for the others.
const [c, n] = [sub(name("c"), i), sub(name("n"), i)];

function penalty(
  symbol: Term,
  count: number | undefined,
  change: (Term | string)[],
  after: number | undefined,
): TemplateResult[] {
  const rule = formula(symbol, ">", number(0), "⇒", z(i), "←", z(i), ...change);
  return [rule, formula(symbol, "=", number(count ?? 0)), formula(z(i), "←", logit(after))];
}

export default {
  column: () => ({ shows: "after", note: "shifted" }),
  worked({ used }, { id, after }) {
    const { repetition, frequency, presence } = used;
    const scaled = ["×", power(setting(repetition), chain("−", name("sgn"), z(i)))];
    const lowered = ["−", n, "×", operand(frequency), "−", operand(presence)];
    return [
      repetition === 1 ? [] : penalty(c, used.repeats[id], scaled, used.logitsAfterRepetition[id]),
      frequency || presence ? penalty(n, used.counts[id], lowered, used.logitsAfter[id]) : [],
      becomes(after),
    ].flat();
  },
  numpy: ({ used: { repetition, frequency, presence, repeats, counts } }) => [
    `for i in ${nonZero(repeats)}:  # Ids, with how often each came up.`,
    `    x[i] = x[i] / ${repetition} if x[i] > 0 else x[i] * ${repetition}`,
    `for i, count in ${nonZero(counts)}.items():`,
    `    x[i] -= count * ${frequency} + ${presence}`,
  ],
} satisfies StagePage<"penalties">;
