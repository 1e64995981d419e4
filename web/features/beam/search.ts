// Runs the panel's searches, and keeps the last one.

import type { BeamSearch } from "../../engine/api.ts";
import { isQuick } from "../../sources/source.ts";
import { type Message, messageOf } from "../../strings/message.ts";
import { badFieldsOf } from "../../ui/form/form.ts";
import type { Host } from "../../ui/host.ts";
import type { ForTree } from "../../ui/tree/continuations.ts";
import { Basis } from "../../workspace/basis.ts";
import { controlsInUse, controlsOf, type Field, isOff } from "../../workspace/controls.ts";
import { Jobs, type Steps } from "../../workspace/jobs.ts";
import { BEAM_FIELDS } from "../../workspace/lane-kind.ts";
import { optionOf } from "../../workspace/options.ts";
import type { Run } from "../../workspace/run.ts";
import type { Settings } from "../../workspace/settings.ts";
import { startOf } from "../../workspace/start.ts";
import { checked, validSettings, type Work } from "../../workspace/work.ts";

interface Task {
  /** The text that it goes on from. */
  root: Run;
  basis: Basis;
  settings: Settings;
  width: number;
  length: number;
  lengthPenalty: number;
  problem?: Message;
}

export interface Result extends Task {
  search: BeamSearch;
  /** What a width of 1 finds, if the search is wider. */
  narrowest: BeamSearch["beams"][number] | undefined;
}

export function heededIn(settings: Settings): Field[] {
  const controls = controlsOf(settings);
  const inUse = controlsInUse(controls);
  return BEAM_FIELDS.filter(
    ({ control }) => inUse.includes(control) && !isOff(control, controls[control]),
  );
}

/** The settings that a search depends on, as one part of a basis. Undefined while a field is bad. */
function appliedIn(work: Work): string | undefined {
  const { settings } = checked(work, work.main);
  if (!settings) return undefined;
  const { params } = settings;
  const heeded = heededIn(settings).map(({ key }) => [key, params[key]]);
  return JSON.stringify([params.runtime, params.order, heeded]);
}

const sizesIn = ({ options }: Work) => ({
  width: optionOf(options, "beamWidth"),
  length: optionOf(options, "beamLength"),
  lengthPenalty: optionOf(options, "lengthPenalty"),
});

function partsOf(work: Work): unknown[] {
  const { origin, tip } = startOf(work, "beamAfter");
  return [origin.source, origin.prompt, tip, appliedIn(work), ...Object.values(sizesIn(work))];
}

export class Searches {
  /** The last one that ended well. */
  result: Result | undefined;
  readonly #host: Host<ForTree>;
  /** A quick model's searches start unasked, so they must not hold up what the reader asks for. */
  readonly #background: Jobs;
  /** The last one that was started. */
  #task: Task | undefined;

  constructor(host: Host<ForTree>) {
    const { workspace } = host;
    this.#host = host;
    this.#background = new Jobs(
      () => undefined,
      (error) => workspace.report(error),
      () => workspace.jobs.progress !== undefined,
    );
  }

  get canRun(): boolean {
    return !!this.#host.workspace.run.origin.source.beamSearch && !badFieldsOf(this.#host);
  }

  /** Whether a search starts by itself, whenever the last one is out of date. */
  get isFollowing(): boolean {
    return this.canRun && isQuick(this.#host.workspace.run.origin.source);
  }

  /** Why the search for the present work found nothing. */
  get problem(): Message | undefined {
    return this.#task?.basis.isFresh ? this.#task.problem : undefined;
  }

  /** Before each render. A slow model gets only its first search unasked. */
  review(): void {
    const { workspace } = this.#host;
    const isOfOther = this.#task?.root.origin.source !== workspace.run.origin.source;
    if (isOfOther) this.#task = this.result = undefined;
    if (!this.canRun || this.#task?.basis.isFresh) return;
    if (this.isFollowing ? workspace.jobs.progress === undefined : !this.#task) this.start();
  }

  start(): void {
    const host = this.#host;
    const { workspace } = host;
    const { work } = workspace;
    const [root, basis] = [startOf(work, "beamAfter"), new Basis(() => partsOf(workspace.work))];
    const task = { ...sizesIn(work), root, basis, settings: validSettings(work, work.main) };
    this.#task = task;
    const jobs = this.isFollowing ? this.#background : workspace.jobs;
    const passes = (Math.ceil(task.width / root.origin.source.engine.briefBatch) + 1) * task.length;
    void jobs.add(this.#steps(task), passes).then(() => host.update());
  }

  *#steps(task: Task): Steps {
    const { origin, tip } = task.root;
    try {
      yield* this.#host.workspace.stepper.prefill(origin, tip);
      const search = yield* this.#search(task, task.width);
      if (!search) return;
      this.result = { ...task, search, narrowest: undefined };
      if (task.width === 1) return;
      const narrowest = (yield* this.#search(task, 1))?.beams[0];
      if (narrowest) this.result = { ...task, search, narrowest };
    } catch (error) {
      // A width of 1 may run into a dead end that a wider search gets past.
      if (this.result?.basis !== task.basis) task.problem = messageOf(error);
    }
  }

  /** Gives nothing if a later search takes its place. */
  *#search(task: Task, width: number): Steps<BeamSearch | undefined> {
    const { root, settings, length, lengthPenalty } = task;
    const { origin, tip } = root;
    const { ids, params } = this.#host.workspace.stepper.takeUp(origin, tip, settings);
    const slices = origin.source.beamSearch?.(ids, width, length, { ...params, lengthPenalty });
    while (slices && task === this.#task) {
      const { done, value } = slices.next();
      if (done) return value;
      yield;
    }
    return undefined;
  }
}
