import { sharedEnds } from "../base/edit.ts";

const LONGEST_PAUSE_MILLISECONDS = 2000;
/** Anything more is a paste, or a selection typed over, and what it replaces is worth an entry. */
const LONGEST_KEYSTROKE = 4;

/** Tells one burst of typing, or one drag, from the next. Each is named by an object. */
export class Gestures {
  #current: { field: string; typedAt?: number; isUnderWay?: true } | undefined;

  typed(field: string, before: string, after: string): object {
    const typedAt = performance.now();
    const { head, tail } = sharedEnds(before, after);
    const burst = this.#current;
    const continues =
      burst?.field === field &&
      typedAt - (burst.typedAt ?? -Infinity) <= LONGEST_PAUSE_MILLISECONDS &&
      Math.max(before.length, after.length) - head - tail <= LONGEST_KEYSTROKE;
    this.#current = Object.assign(continues ? burst : { field }, { typedAt });
    return this.#current;
  }

  /** A drag goes on through any pause, until `end`. */
  dragged(field: string): object {
    const continues = this.#current?.field === field && this.#current.typedAt === undefined;
    if (this.#current && continues) this.#current.isUnderWay = true;
    else this.#current = { field };
    return this.#current;
  }

  /** Whether a drag is past its first move, which might have been a click or a key. */
  get isDragging(): boolean {
    return this.#current?.isUnderWay === true;
  }

  end(): void {
    this.#current = undefined;
  }
}
