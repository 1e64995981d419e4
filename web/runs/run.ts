// A run is a tree of drawn tokens under one prompt. One path through it is current.

import type { StageName, Step } from "../engine/api.ts";
import type { Setup, Source } from "./sources.ts";

export const MOST_STEPS = 20_000;

export interface Draw {
  readonly parent: Draw | undefined;
  readonly children: Draw[];
  /** How many draws come before this one. */
  readonly depth: number;
  readonly token: string;
  readonly setup: Setup;
  /** Chosen by hand, not by u. */
  readonly forced: boolean;
  /** Known once the step has been computed on this device. */
  figures?: Pick<Step, "keptCount" | "entropy" | "margin">;
}

export function pathTo(draw: Draw | undefined): Draw[] {
  const path: Draw[] = [];
  for (let at = draw; at; at = at.parent) path.push(at);
  return path.reverse();
}

export const sameSetup = (a: Setup, b: Setup): boolean =>
  a === b || JSON.stringify(a) === JSON.stringify(b);

export function noteFigures(draw: Draw, { keptCount, entropy, margin }: Step): void {
  draw.figures = { keptCount, entropy, margin };
}

/** The stage that removed a token, if one did. */
export function remover(step: Step, id: number | undefined): StageName | undefined {
  return step.stages[(step.removedBy[id ?? -1] ?? 0) - 1]?.name;
}

export class Run {
  source: Source;
  readonly prompt: string;
  readonly roots: Draw[] = [];
  size = 0;
  #path: Draw[] = [];
  #tokens: string[] = [];

  constructor(source: Source, prompt: string) {
    this.source = source;
    this.prompt = prompt;
  }

  get path(): readonly Draw[] {
    return this.#path;
  }

  get tokens(): readonly string[] {
    return this.#tokens;
  }

  get tip(): Draw | undefined {
    return this.#path.at(-1);
  }

  moveTo(draw: Draw | undefined): void {
    this.#path = pathTo(draw);
    this.#tokens = this.#path.map(({ token }) => token);
  }

  tokensBefore(draw: Draw | undefined): readonly string[] {
    if (!draw) return this.#tokens;
    if (this.#path[draw.depth] === draw) return this.#tokens.slice(0, draw.depth);
    return pathTo(draw.parent).map(({ token }) => token);
  }

  /** The table that `draw` came from, or without one the next table. It changes nothing. */
  stepAt(draw: Draw | undefined, setup: Setup): Step {
    return this.source.step(this.prompt, this.tokensBefore(draw), setup);
  }

  /** Adds a draw to the tree without moving there. */
  attach(parent: Draw | undefined, token: string, setup: Setup, forced: boolean): Draw {
    if (this.size >= MOST_STEPS) {
      throw new Error(`A run holds at most ${MOST_STEPS} steps. Save it, then reset.`);
    }
    const draw: Draw = {
      parent,
      children: [],
      depth: (parent?.depth ?? -1) + 1,
      token,
      setup,
      forced,
    };
    (parent?.children ?? this.roots).push(draw);
    this.size++;
    return draw;
  }

  /** Extends the current path, along an old branch if this very draw was made before. */
  append(token: string, setup: Setup, forced: boolean): Draw {
    const draw =
      (this.tip?.children ?? this.roots).find(
        (old) => old.token === token && old.forced === forced && sameSetup(old.setup, setup),
      ) ?? this.attach(this.tip, token, setup, forced);
    this.#path.push(draw);
    this.#tokens.push(token);
    return draw;
  }

  /** Appends the pick of a step that was computed at the tip. */
  take(step: Step, setup: Setup): void {
    noteFigures(this.append(step.token, setup, false), step);
  }

  draw(setup: Setup): Step {
    const step = this.stepAt(undefined, setup);
    this.take(step, setup);
    return step;
  }

  /** Steps back. The draw is dropped, unless another branch grows from it. */
  undo(): void {
    const draw = this.#path.pop();
    this.#tokens.pop();
    if (!draw || draw.children.length > 0) return;
    const siblings = draw.parent?.children ?? this.roots;
    siblings.splice(siblings.indexOf(draw), 1);
    this.size--;
  }

  /** Every draw, each before its children, with the tokens that lead to it. */
  *walk(): Generator<[Draw, readonly string[]]> {
    const before: string[] = [];
    const waiting = this.roots.toReversed();
    for (let draw = waiting.pop(); draw; draw = waiting.pop()) {
      before.length = draw.depth;
      yield [draw, before];
      before.push(draw.token);
      waiting.push(...draw.children.toReversed());
    }
  }
}
