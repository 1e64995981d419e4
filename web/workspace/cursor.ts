import type { Tokenized } from "../engine/api.ts";
import { type Draw, idIn, type Origin, pathTo } from "./run.ts";

/** The ids of a prompt and one path after it. A move costs its distance, not the text's length. */
export class Cursor {
  readonly prompt: Tokenized;
  readonly origin: Origin;
  /** Each draw on the path, with the number of ids and of UTF-16 units up to its end. */
  readonly #path: { draw: Draw; length: number; units: number }[] = [];
  readonly #offsets: number[];
  #buffer: Uint32Array;
  /** How many of the first ids are as they were when they were last handed over. */
  #unchanged = 0;

  constructor(origin: Origin) {
    this.origin = origin;
    this.prompt = origin.source.read(origin.prompt);
    this.#buffer = this.prompt.ids.slice();
    this.#offsets = Array.from(this.prompt.offsets);
  }

  /** A recording's ids may end in some that its model had drawn. */
  get promptLength(): number {
    return this.origin.source.fixed?.promptLength ?? this.prompt.ids.length;
  }

  /** Valid until the next move. */
  get ids(): Uint32Array {
    return this.#buffer.subarray(0, this.#offsets.length);
  }

  /** Where the id at `index` starts in the text, which for the next one is the text's end. */
  offsetOf(index: number): number {
    return this.#offsets[index] ?? this.#path.at(-1)?.units ?? this.origin.prompt.length;
  }

  moveTo(last: Draw | undefined): void {
    const ahead = pathTo(last, (draw) => this.#path[draw.depth]?.draw !== draw);
    this.#path.length = (last?.depth ?? -1) + 1 - ahead.length;
    const length = this.#path.at(-1)?.length ?? this.prompt.ids.length;
    this.#unchanged = Math.min(this.#unchanged, length);
    this.#offsets.length = length;
    for (const draw of ahead) this.#push(draw);
  }

  /** Gives the ids to a call of the engine, which then reads only those that have changed. */
  handOver<Result>(call: (ids: Uint32Array, unchanged: number) => Result): Result {
    const result = call(this.ids, this.#unchanged);
    this.#unchanged = this.#offsets.length;
    return result;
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
    }
    this.#path.push({ draw, length: this.#offsets.length, units: start + draw.token.length });
  }
}
