// All that one widget knows, and every action on it. It has no DOM.

import type { Engine, Step } from "../engine/api.ts";
import { FORMAT, MOST_LANES, type RunRecord, VERSION, versionPreface } from "../records/format.ts";
import { replay, type Verdict } from "../records/replay.ts";
import { packRun, unpackRun } from "../records/segments.ts";
import { type Controls, controlsOf, DEFAULT_CONTROLS, messageOf } from "../runs/controls.ts";
import { type Draw, Run } from "../runs/run.ts";
import { isMissing, modelSource, resolveSource, type Setup, type Source } from "../runs/sources.ts";
import { Track } from "../runs/track.ts";
import { Jobs } from "./jobs.ts";

// It ends in a space, so that the first table is a real choice among words.
export const DEFAULT_PROMPT = "The cat sat on the ";
const MOST_SHELVED = 20;

export interface Message {
  text: string;
  isProblem: boolean;
}

/** The table on screen: a past draw's, or without `draw` the next one's. */
export interface Shown {
  draw?: Draw | undefined;
  setup: Setup;
  step?: Step;
  error?: string;
}

export interface Listener {
  changed(): void;
  drew(step: Step): void;
}

interface Shelved {
  main: Track;
  lanes: Track[];
}

export class Workspace {
  readonly engines: [Engine, ...Engine[]];
  readonly jobs: Jobs;
  main: Track;
  lanes: Track[] = [];
  /** The lanes that `setLanes` last replaced, if they had drawn anything. */
  earlierLanes: Track[] | undefined;
  message: Message | undefined;
  #inspected: Draw | undefined;
  #shown: Shown | undefined;
  /** Work that a reset or a new prompt replaced. Undo brings it back. */
  #shelf: Shelved[] = [];
  readonly #listener: Listener;

  constructor(engine: Engine, listener: Listener) {
    this.engines = [engine];
    this.#listener = listener;
    this.jobs = new Jobs(
      () => listener.changed(),
      (error) => this.report(error),
    );
    this.main = new Track(new Run(modelSource(engine), DEFAULT_PROMPT), { ...DEFAULT_CONTROLS });
    this.main.check();
  }

  get run(): Run {
    return this.main.run;
  }

  get shown(): Shown {
    const draw = this.#inspected;
    const setup = draw?.setup ?? this.main.lastGoodSetup;
    try {
      this.#shown ??= { draw, setup, step: this.run.stepAt(draw, setup) };
    } catch (error) {
      this.#shown = { draw, setup, error: messageOf(error) };
    }
    return this.#shown;
  }

  get canUndo(): boolean {
    return this.run.tip !== undefined || this.#shelf.length > 0;
  }

  get hasWork(): boolean {
    return [this.main, ...this.lanes].some(({ run }) => run.size > 0);
  }

  say(text: string, isProblem = false): void {
    this.message = { text, isProblem };
    this.#listener.changed();
  }

  report(error: unknown): void {
    this.say(messageOf(error), true);
  }

  /** Shows the table of a past draw, or without one the next table. */
  inspect(draw: Draw | undefined): void {
    this.#inspected = draw;
    this.#shown = undefined;
    this.#listener.changed();
  }

  setControls(values: Partial<Controls>, track = this.main): void {
    track.controls = { ...track.controls, ...values };
    this.#checkControls();
    this.inspect(track === this.main ? undefined : this.#inspected);
  }

  /** Starts again with no draws. What was there goes on the shelf. */
  restart(prompt = this.run.prompt, source = this.run.source): void {
    // Lanes keep their own models until the source itself changes.
    const sourceOf = ({ run }: Track): Source => (source === this.run.source ? run.source : source);
    const fresh = (track: Track): Track => {
      const next = new Track(new Run(sourceOf(track), prompt), track.controls);
      next.lastGoodSetup = track.lastGoodSetup;
      return next;
    };
    this.#replace({ main: fresh(this.main), lanes: this.lanes.map(fresh) });
  }

  /** Also lets go of a source that this page lacks, so that sampling works again. */
  reset(): void {
    const { source, prompt } = this.run;
    this.restart(prompt, isMissing(source) ? modelSource(this.engines[0]) : source);
  }

  drawOne(): Step {
    const setup = this.main.validSetup();
    const step = this.run.draw(setup);
    this.#inspected = this.run.tip;
    this.#shown = { draw: this.#inspected, setup, step };
    this.#listener.drew(step);
    this.#listener.changed();
    return step;
  }

  draw(count: number): Promise<void> {
    this.message = undefined;
    return this.jobs.add(this.#draws(count), count);
  }

  undo(): void {
    this.jobs.stop();
    this.message = undefined;
    const earlier = this.run.tip ? undefined : this.#shelf.pop();
    if (earlier) {
      if (this.hasWork) this.#shelf.unshift({ main: this.main, lanes: this.lanes });
      ({ main: this.main, lanes: this.lanes } = earlier);
      this.earlierLanes = undefined;
    } else {
      this.run.undo();
    }
    this.inspect(this.run.tip);
  }

  /** Takes `token` in place of the shown table's own draw, on a new branch. */
  force(token: string): void {
    this.jobs.stop();
    const replaced = this.#inspected;
    if (replaced?.token === token) return;
    const { tip } = this.run;
    try {
      const setup = replaced?.setup ?? this.main.validSetup();
      if (replaced) this.run.moveTo(replaced.parent);
      this.inspect(this.run.append(token, setup, true));
    } catch (error) {
      this.run.moveTo(tip);
      this.report(error);
    }
  }

  goTo(draw: Draw): void {
    this.jobs.stop();
    this.run.moveTo(draw);
    this.inspect(draw);
  }

  /** Starts the lanes afresh. Each takes the main controls, changed by its own entry. */
  setLanes(entries: { controls: Partial<Controls>; source?: Source }[]): void {
    const lanes = entries.slice(0, MOST_LANES).map(({ controls, source = this.run.source }) => {
      const run = new Run(source, this.run.prompt);
      return new Track(run, { ...this.main.controls, seed: "", ...controls });
    });
    this.jobs.stop();
    if (this.lanes.some(({ run }) => run.size > 0)) this.earlierLanes = this.lanes;
    this.lanes = lanes;
    this.#checkControls();
    this.#listener.changed();
  }

  restoreLanes(): void {
    this.jobs.stop();
    [this.lanes, this.earlierLanes] = [this.earlierLanes ?? this.lanes, this.lanes];
    this.#checkControls();
    this.#listener.changed();
  }

  advanceLanes(count: number): Promise<void> {
    this.message = undefined;
    return this.jobs.add(this.#laneDraws(count), count);
  }

  /**
   * Gives a model to any run that was waiting for it, or else starts a run with it and returns true.
   * The page's own choice becomes the default, and waits while another kind of source is in use.
   */
  useEngine(offered: Engine, isDefault = false): boolean {
    const isSame = (engine: Engine): boolean =>
      engine === offered || engine.model.sha256 === offered.model.sha256;
    const engine = this.engines.find(isSame) ?? offered;
    if (!this.engines.includes(engine)) this.engines.push(engine);
    if (isDefault) this.engines.sort((a, b) => Number(b === engine) - Number(a === engine));
    if (this.relink()) return false;
    const { source } = this.run;
    const isInUse = source.kind === "model" && source.engine === engine && !isMissing(source);
    if (!isInUse && (source.kind === "model" || !isDefault))
      this.restart(undefined, modelSource(engine));
    return true;
  }

  /** Looks again for missing sources, after a model or an add-on has arrived. */
  relink(): boolean {
    const waiting = [this.main, ...this.lanes].filter(({ run }) => isMissing(run.source));
    if (waiting.length === 0) return false;
    for (const { run } of waiting) run.source = resolveSource(run.source.spec, this.engines);
    const foundAny = waiting.some(({ run }) => !isMissing(run.source));
    this.#checkControls();
    this.inspect(this.#inspected);
    if (foundAny && this.hasWork) void this.#verify("", false);
    return foundAny;
  }

  toRecord(): RunRecord {
    const pack = (track: Track): RunRecord["main"] => packRun(track.run, track.lastGoodSetup);
    const { prompt } = this.run;
    return {
      format: FORMAT,
      version: VERSION,
      prompt,
      main: pack(this.main),
      lanes: this.lanes.map(pack),
    };
  }

  /** Shows a record, then replays it. The verdict is undefined if the replay was stopped. */
  open(record: RunRecord, quietly = false): Promise<Verdict | undefined> {
    const unpack = (data: RunRecord["main"]): Track => {
      const track = new Track(unpackRun(data, record.prompt, this.engines), controlsOf(data.setup));
      track.lastGoodSetup = data.setup;
      return track;
    };
    const [main, lanes] = [unpack(record.main), record.lanes.map(unpack)];
    for (const { controls } of lanes) if (controls.seed === main.controls.seed) controls.seed = "";
    this.#replace({ main, lanes });
    this.inspect(this.run.tip);
    return this.#verify(versionPreface(record.version), quietly);
  }

  async #verify(preface: string, quietly: boolean): Promise<Verdict | undefined> {
    const runs = [this.main, ...this.lanes].map(({ run }) => run);
    let verdict: Verdict | undefined;
    function* steps(): Generator<void> {
      verdict = yield* replay(runs);
    }
    await this.jobs.add(
      steps(),
      runs.reduce((sum, run) => sum + run.size, 0),
    );
    if (verdict && !(quietly && verdict.identical))
      this.say(preface + verdict.message, !verdict.identical);
    return verdict;
  }

  *#draws(count: number): Generator<void> {
    for (let i = 0; i < count; i++) {
      this.drawOne();
      yield;
    }
  }

  *#laneDraws(count: number): Generator<void> {
    for (let i = 0; i < count; i++) {
      // Every step is computed before any is taken, so that one lane's error leaves them all level.
      const next = this.lanes.map((lane) => {
        const setup = lane.validSetup();
        return { run: lane.run, setup, step: lane.run.stepAt(undefined, setup) };
      });
      for (const { run, setup, step } of next) run.take(step, setup);
      yield;
    }
  }

  #checkControls(): void {
    this.main.check();
    for (const lane of this.lanes) lane.check(this.main.controls.seed);
  }

  #replace({ main, lanes }: Shelved): void {
    this.jobs.stop();
    if (this.hasWork) this.#shelf.push({ main: this.main, lanes: this.lanes });
    this.#shelf = this.#shelf.slice(-MOST_SHELVED);
    this.main = main;
    this.lanes = lanes;
    this.earlierLanes = undefined;
    this.message = undefined;
    this.#checkControls();
    this.inspect(undefined);
  }
}
