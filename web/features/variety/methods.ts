// The settings at which the plot compares the methods.

import { tokensFor } from "../../sources/source.ts";
import type { Design } from "../../ui/tries/experiment.ts";
import { optionOf } from "../../workspace/options.ts";
import { usualTries, variationsOf, variedField } from "../../workspace/tries/plan.ts";
import { sourceOf, type Work } from "../../workspace/work.ts";

const TEMPERATURES = [0.3, 0.6, 0.9, 1.2, 1.5, 2];
/** Words repeat only in a long text, and 24 settings leave time for few of those. */
const USUAL = { tries: 3, letters: 200 };

/** Each method's own setting, from tame to wild. */
const OWN_SETTINGS = {
  temperature: ["temperature", TEMPERATURES],
  "top-k": ["k", [1, 2, 3, 5, 10, 40]],
  "top-p": ["p", [0.3, 0.5, 0.7, 0.85, 0.95, 0.99]],
  "min-p": ["minP", [0.7, 0.4, 0.2, 0.1, 0.03, 0.01]],
} as const;

export const METHODS = Object.keys(OWN_SETTINGS) as (keyof typeof OWN_SETTINGS)[];

/** Unless the reader has chosen, tries that vary a setting are what is plotted. */
export const sweptIn = (work: Work): string =>
  optionOf(work.options, "swept") || (variedField(work) ? "tries" : "temperature");

export const DESIGN: Design = {
  usual(work) {
    const source = sourceOf(work.main);
    if (sweptIn(work) === "tries") return usualTries(source);
    return { tries: USUAL.tries, length: tokensFor(source, USUAL.letters) };
  },
  variations(work) {
    const swept = sweptIn(work);
    if (swept === "tries") return variationsOf(work);
    // The methods take turns, so that the lines grow side by side.
    return TEMPERATURES.flatMap((_, index) =>
      METHODS.map((mode) => {
        const [control, values] = OWN_SETTINGS[swept === "temperature" ? swept : mode];
        return { mode, [control]: String(values[index]) };
      }),
    );
  },
};
