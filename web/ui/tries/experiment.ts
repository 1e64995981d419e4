// What the three views of the tries share: the plan, what has been drawn of it, and their toolbar.

import { memo } from "../../base/memo.ts";
import { readNumber } from "../../sources/spelling.ts";
import { type Message, messageOf } from "../../strings/message.ts";
import { openLine } from "../../workspace/actions/draws.ts";
import { setOptions } from "../../workspace/actions/options.ts";
import { tableError } from "../../workspace/actions/tables.ts";
import type { Field } from "../../workspace/controls.ts";
import { optionOf } from "../../workspace/options.ts";
import { lengthOf, pathTo } from "../../workspace/run.ts";
import type { Try, Viewer } from "../../workspace/tries/cache.ts";
import {
  type Plan,
  planOf,
  type Row,
  type Usual,
  type Variation,
  variedField,
} from "../../workspace/tries/plan.ts";
import { checked, type Work } from "../../workspace/work.ts";
import type { Action } from "../controls/basics.ts";
import { historyBar } from "../controls/history-bar.ts";
import { afterDrawsOf, holdingStart } from "../form/after-draws.ts";
import { badFieldsOf, formOf } from "../form/form.ts";
import type { Host } from "../host.ts";
import type { Panel } from "../layout/panels.ts";
import { phraseOf } from "../text/settings-summary.ts";
import { optionField, withLabel } from "./option-field.ts";
import type { Toolbar } from "./toolbar-view.ts";

export type ForTries = "layout" | "author" | "panels" | "tries";

/** So few are drawn even for a figure that nobody has scrolled to. */
const MOST_TOKENS_UNSEEN = 1000;

export interface Design {
  usual(work: Work): Usual;
  variations(work: Work): Variation[];
}

export interface DrawnRow extends Row {
  /** By seed. */
  tries: readonly (Try | undefined)[];
}

export interface Experiment {
  /** Undefined while a setting or an option is bad. */
  plan: Plan | undefined;
  rows: DrawnRow[];
  toolbar: Toolbar;
  /** Makes a try, or its first tokens, the text. Undefined where a lock forbids it. */
  opener(row: Row, made: Try, count?: number, onOpen?: () => void): Action;
  /** How many of a try's tokens the text has, if the text is that try's. */
  openLength(made: Try): number | undefined;
}

/** The row's value of the varied setting, as in "Temperature 0.7". */
export const nameOf = (row: Row, field: Field, { workspace, t }: Host): string =>
  phraseOf(field, { ...workspace.work.main.controls, ...row.controls }, t);

/** The row with the chosen value, or else the nearest to that of the main run. */
export function chosenIn<Each extends Row>(rows: Each[], work: Work) {
  const field = variedField(work);
  if (!field) return rows[0];
  const { control } = field;
  const own = readNumber(work.main.controls[control]) ?? field.off;
  const value = optionOf(work.options, "varyChosen");
  const gap = ({ controls }: Row): number =>
    Number(controls[control]) === value ? -1 : Math.abs(Number(controls[control]) - own);
  return rows.toSorted((a, b) => gap(a) - gap(b))[0];
}

export function chooseValue({ workspace }: Host, value: string | undefined): void {
  setOptions(workspace, { varyChosen: value });
}

/** Gives the function to call before each render. */
export function startExperiment(host: Host<ForTries>, panel: Panel, design: Design) {
  const { workspace, layout, tries: cache, t } = host;
  const planned = memo((work: Work): { plan?: Plan; error?: Message } => {
    if (!checked(work, work.main).settings || tableError(work)) return {};
    try {
      return { plan: planOf(work, design.variations(work), design.usual(work)) };
    } catch (error) {
      return { error: messageOf(error) };
    }
  });
  const viewer: Viewer = {
    plan: () => (layout.isConnected ? planned(workspace.work).plan : undefined),
    isWatching: ({ rows, seeds, length }) =>
      host.panels.isOpen(panel) &&
      (layout.hasBeenSeen || rows.length * seeds.length * length <= MOST_TOKENS_UNSEEN),
  };
  /** The plan whose button was pressed with nothing left to draw. */
  let pressedInVain: Plan | undefined;

  return (): Experiment => {
    const { work, run } = workspace;
    const { source } = run.origin;
    const { plan, error } = planned(work);
    const drawn = plan && cache.of(viewer, plan);
    const { count = 0, total = 0, isDrawing = false } = drawn ?? {};
    const form = formOf(host, `${panel}-`);
    const usual = design.usual(work);
    const rootLength = plan ? lengthOf(plan.root) : 0;
    const after = pathTo(run.tip, ({ depth }) => depth >= rootLength);
    const problem = error ?? drawn?.error;
    function onRun(asked: Plan): void {
      if (count < total) cache.draw(asked);
      else pressedInVain = asked;
      host.update();
    }
    return {
      plan,
      rows: plan?.rows.map((row, index) => ({ ...row, tries: drawn?.rows[index] ?? [] })) ?? [],
      toolbar: {
        seedCount: optionOf(work.options, "tries") ?? usual.tries,
        onRun: plan && !source.problem ? () => onRun(plan) : undefined,
        onStop: plan && isDrawing ? () => cache.stop(plan) : undefined,
        count,
        total,
        isInVain: !!plan && pressedInVain === plan,
        history: historyBar(host),
        tries: optionField(host, "tries", String(usual.tries)),
        length: optionField(host, "length", String(usual.length)),
        form,
        hasStop: source.readsText || form.values.stopStrings !== "",
        afterDraws: afterDrawsOf(host, "triesAfter"),
        problem: problem ? withLabel(problem, t) : plan ? undefined : badFieldsOf(host),
      },
      opener(row, made, length = made.ids.length, onOpen = undefined) {
        const controls = { ...row.controls, seed: made.seed };
        if (!plan || source.problem || !form.canSet(controls)) return undefined;
        const [first] = plan.seeds;
        const options = {
          ...(!host.author.isLocked("firstSeed") && {
            firstSeed: first === made.seed ? undefined : first,
          }),
          ...holdingStart(host, "triesAfter"),
          // Its row is then the nearest to the main run.
          ...(!host.author.isLocked("varyChosen") && { varyChosen: undefined }),
        };
        return () => openLine(workspace, rootLength, { controls, options, count: length }, onOpen);
      },
      openLength: ({ seed, ids }) =>
        after[0]?.settings.seed === seed && after.every(({ id }, index) => id === ids[index])
          ? after.length
          : undefined,
    };
  };
}
