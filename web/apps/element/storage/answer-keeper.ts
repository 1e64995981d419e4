// Keeps a quiz's answer in the tab's storage.

import * as v from "valibot";
import type { Attempt } from "../../../features/quiz/index.ts";
import { Slot } from "./slot.ts";

const stored = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ of: v.string(), answer: v.array(v.string()), isChecked: v.boolean() }),
);

export class AnswerKeeper {
  attempt: Attempt | undefined;
  /** Whether a reload would lose it. */
  isAtRisk = false;
  readonly #slot: Slot | undefined;

  constructor(places: () => string[]) {
    this.#slot = Slot.open(places);
    const read = v.safeParse(stored, this.#slot?.read());
    if (read.success) this.attempt = read.output;
  }

  keep(attempt: Attempt): void {
    this.attempt = attempt;
    this.isAtRisk = !this.#slot?.write(JSON.stringify(attempt));
  }

  /** While the element is on its page. */
  listen(signal: AbortSignal): void {
    this.#slot?.attend(signal);
  }
}
