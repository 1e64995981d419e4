import type { Tokenized } from "../engine/api.ts";
import { type Draw, idIn, type Origin } from "./run.ts";

/** The ids of a prompt and one path after it. A move costs its distance, not the text's length. */
export class Cursor {
  readonly prompt: Tokenized;
  /** How often each id occurs. */
  readonly counts: Uint32Array;
  readonly origin: Origin;
  /** Each draw on the path, with the number of ids and of UTF-16 units up to its end. */
  readonly #path: { draw: Draw; length: number; units: number }[] = [];
  readonly #offsets: number[];
  #buffer: Uint32Array;

  constructor(origin: Origin) {
    this.origin = origin;
    this.prompt = origin.source.read(origin.prompt);
    this.#buffer = this.prompt.ids.slice();
    this.#offsets = Array.from(this.prompt.offsets);
    this.counts = new Uint32Array(origin.source.vocabulary.length);
    for (const id of this.prompt.ids) this.#count(id, 1);
  }

  /** Valid until the next move. */
  get ids(): Uint32Array {
    return this.#buffer.subarray(0, this.#offsets.length);
  }

  /** Where the id at `index` starts in the text. */
  offsetOf(index: number): number {
    return this.#offsets[index] ?? 0;
  }

  moveTo(last: Draw | undefined): void {
    const ahead: Draw[] = [];
    let shared = last;
    for (; shared && this.#path[shared.depth]?.draw !== shared; shared = shared.parent) {
      ahead.push(shared);
    }
    this.#path.length = (shared?.depth ?? -1) + 1;
    const length = this.#path.at(-1)?.length ?? this.prompt.ids.length;
    for (const id of this.ids.subarray(length)) this.#count(id, -1);
    this.#offsets.length = length;
    for (const draw of ahead.reverse()) this.#push(draw);
  }

  #count(id: number, by: number): void {
    this.counts[id] = (this.counts[id] ?? 0) + by;
  }

  #push(draw: Draw): void {
    const id = idIn(this.origin.source, draw);
    const start = this.#path.at(-1)?.units ?? this.origin.prompt.length;
    if (id !== undefined && (draw.parent || id !== this.prompt.absorbs)) {
      const index = this.#offsets.push(start) - 1;
      if (index === this.#buffer.length) {
        const larger = new Uint32Array(2 * index + 256);
        larger.set(this.#buffer);
        this.#buffer = larger;
      }
      this.#buffer[index] = id;
      this.#count(id, 1);
    }
    this.#path.push({ draw, length: this.#offsets.length, units: start + draw.token.length });
  }
}
