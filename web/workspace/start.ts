// Where the tries and a beam search start. It is part of the work, so opening a line never moves it.

import { optionOf } from "./options.ts";
import { pathTo, type Run } from "./run.ts";
import type { Work } from "./work.ts";

export type StartOption = "triesAfter" | "beamAfter";

/** The text after so many draws, or its prompt where it has fewer. */
export function startOf({ main: { run }, options }: Work, name: StartOption): Run {
  const count = optionOf(options, name);
  return { ...run, tip: count > 0 ? pathTo(run.tip)[count - 1] : undefined };
}
