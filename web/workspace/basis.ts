// What a result was made from. Anything that is kept from one render to the next, and speaks of the
// work, has a basis: its view shows it as the present's only while that basis is fresh.

/** Lists what a result depends on, as it is now. Parts are compared by identity, and texts by value. */
export type Parts = () => readonly unknown[];

export class Basis<Mark = never> {
  readonly #partsNow: Parts;
  readonly #states: { parts: readonly unknown[]; mark: Mark | undefined }[] = [];

  /** Make it when the computing starts, since the work may change before that ends. */
  constructor(partsNow: Parts) {
    this.#partsNow = partsNow;
    this.extend();
  }

  /** An Undo brings the very same parts back, and so makes it fresh again. */
  get isFresh(): boolean {
    return this.#present !== undefined;
  }

  /** What the present was marked with, when the basis was extended to it. */
  get mark(): Mark | undefined {
    return this.#present?.mark;
  }

  /** The result holds of these parts too, as a tree does once one of its own lines is opened. */
  extend(mark?: Mark): void {
    this.#states.push({ parts: this.#partsNow(), mark });
  }

  get #present(): { mark: Mark | undefined } | undefined {
    const now = this.#partsNow();
    const isSame = (part: unknown, index: number): boolean => Object.is(part, now[index]);
    return this.#states.findLast(({ parts }) => parts.length === now.length && parts.every(isSame));
  }
}
