import { chain, formula, name, number, power, sub } from "../mathml.ts";
import { nonZero } from "./numpy.ts";
import type { StagePage } from "./stage-page.ts";
import { becomes, i, logit, setting, z } from "./terms.ts";

const L = sub(name("L"), i);

export default {
  column: ({ used }) => ({
    shows: "after",
    note: used.lengths.some((length) => length >= used.allowedLength) ? "shifted" : "unchanged",
  }),
  rule({ value, used }) {
    const allowed = setting(used.allowedLength);
    const penalty = chain(setting(value), "×", power(setting(used.base), chain(L, "−", allowed)));
    return [formula(L, "≥", allowed, "⇒", z(i), "←", z(i), "−", penalty)];
  },
  worked: ({ used }, { id, after }) => [
    formula(L, "=", number(used.lengths[id] ?? 0)),
    formula(z(i), "←", logit(used.logitsAfter[id])),
    becomes(after),
  ],
  numpy: ({ value, used: { lengths, base, allowedLength } }) => [
    `for i, length in ${nonZero(lengths)}.items():  # Ids, with the repeat that each carries on.`,
    `    if length >= ${allowedLength}:`,
    `        x[i] -= ${value} * ${base} ** (length - ${allowedLength})`,
  ],
} satisfies StagePage<"dry">;
