// A second table beside the main one. It takes every draw and setting of the main run, but for
// what the author made different, and so has no work of its own to keep.

import { memo, memoFor } from "../base/memo.ts";
import { messageOf } from "../engine/checks.ts";
import type { Library } from "../sources/library.ts";
import { originOf } from "./actions/sources.ts";
import {
  CONTROLS,
  type Controls,
  controlsOf,
  FIELDS,
  readControls,
  setupOrThrow,
  slidersOf,
} from "./controls.ts";
import { readSettingLists } from "./lane-list.ts";
import { type Draw, newDraw, type Origin, pathTo } from "./run.ts";
import type { Setup } from "./setup.ts";
import type { Shown, Workspace } from "./workspace.ts";

const NAMES = ["source", "table", "prompt", ...CONTROLS] as const;

export type Difference = Partial<Record<(typeof NAMES)[number], string>>;

export const readDifference = (text: string): Difference | undefined =>
  readSettingLists(text, { attribute: "beside", names: NAMES, most: 1 })[0];

function twinOrigin(library: Library, main: Origin, { source, table, prompt }: Difference): Origin {
  if (table !== undefined)
    return { source: library.table({ text: table }), prompt: prompt ?? main.prompt };
  if (source !== undefined) return originOf(library, source, prompt, main.prompt);
  // A copy, since the stepper keeps one cursor for each origin, and the two texts part.
  if (prompt === undefined) return { ...main };
  return { source: main.source.fixed?.withPrompt(prompt) ?? main.source, prompt };
}

export class Twin {
  readonly difference: Difference;
  readonly #workspace: Workspace;
  /** The twin's draw for each of the main run's. The last argument is there to be compared. */
  readonly #runBeside = memo((main: Origin, _models: unknown) => ({
    origin: twinOrigin(this.#workspace.library, main, this.difference),
    draws: new WeakMap<Draw, Draw>(),
  }));
  readonly #shownBeside = memo((main: Shown, _controls: Controls, origin: Origin) =>
    this.#show(main, origin),
  );

  constructor(workspace: Workspace, difference: Difference) {
    this.#workspace = workspace;
    this.difference = difference;
    this.shown(); // A bad source is refused here, and not in a render.
  }

  shown(): Shown {
    const { work } = this.#workspace;
    return this.#shownBeside(this.#workspace.shown(), work.main.controls, this.#run.origin);
  }

  get #run(): { origin: Origin; draws: WeakMap<Draw, Draw> } {
    return this.#runBeside(this.#workspace.run.origin, this.#workspace.library.models);
  }

  #setupBeside(main: Setup, { source }: Origin): Setup {
    // The twin's mode may use a slider that the main one ignores.
    const now = this.#workspace.work.main.controls;
    const ignored = FIELDS.filter((field) => field.slider && !slidersOf(main.mode).includes(field));
    const controls = {
      ...controlsOf(main),
      ...Object.fromEntries(ignored.map(({ control }) => [control, now[control]])),
      ...this.difference,
    };
    return setupOrThrow(readControls(controls, source));
  }

  #show(main: Shown, origin: Origin): Shown {
    const { stepper } = this.#workspace;
    const { draws } = this.#run;
    const setupBeside = memoFor((setup: Setup) => this.#setupBeside(setup, origin));
    const follow = (parent: Draw | undefined, draw: Draw): Draw => {
      if (!draws.has(draw)) {
        const setup = setupBeside(draw.setup);
        const { id, token } = stepper.stepAfter(origin, parent, setup);
        draws.set(draw, newDraw(parent, parent, { id, token, setup, forced: false }));
      }
      return draws.get(draw) as Draw;
    };
    try {
      const after = pathTo(main.after).reduce<Draw | undefined>(follow, undefined);
      const draw = main.draw && follow(after, main.draw);
      const setup = draw?.setup ?? setupBeside(main.setup);
      return { origin, after, draw, setup, step: stepper.stepAfter(origin, after, setup) };
    } catch (error) {
      const { setup } = main;
      return { origin, after: undefined, draw: undefined, setup, error: messageOf(error) };
    }
  }
}
