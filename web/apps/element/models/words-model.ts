// The model of words, which comes from its add-on with no question asked.

import type { Engine } from "../../../engine/api.ts";
import { WORDS_MODEL } from "../../../sources/words.ts";
import type { AddOnLoader } from "./add-on-loader.ts";
import { Loadable } from "./loadable.ts";
import type { Transfer } from "./transfer.ts";

export class WordsModel extends Loadable {
  readonly identity = WORDS_MODEL;
  readonly isAtHand = true;
  readonly #addOns: Pick<AddOnLoader, "words">;

  constructor(addOns: Pick<AddOnLoader, "words">) {
    super();
    this.#addOns = addOns;
  }

  protected load(transfer: Transfer): Promise<Engine> {
    return this.#addOns.words(transfer);
  }
}
