// The buttons that draw, and what keeps them from it.

import type { ForChart } from "../../ui/chart/current.ts";
import { historyBar } from "../../ui/controls/history-bar.ts";
import type { Notice } from "../../ui/controls/notices.ts";
import type { Form } from "../../ui/form/form.ts";
import { type Host, isAwaitingSource } from "../../ui/host.ts";
import { shows } from "../../ui/layout/figure.ts";
import { reset } from "../../workspace/actions/controls.ts";
import {
  canDraw,
  draw,
  drawToChoice,
  MOST_STEPS_TO_A_CHOICE,
} from "../../workspace/actions/draws.ts";
import { tryAgain } from "../../workspace/actions/sentences.ts";
import { tableError } from "../../workspace/actions/tables.ts";
import { controlAtFault, type Field } from "../../workspace/controls.ts";
import { checked } from "../../workspace/work.ts";
import type { ActionsProps } from "./view.ts";

export type SampleHost = Host<ForChart | "panels" | "models" | "addOns" | "corpora">;

export function actionsOf(host: Host): ActionsProps {
  const { workspace } = host;
  const { work, run } = workspace;
  const { settings } = checked(work, work.main);
  const isReady = canDraw(work);
  async function toChoice(): Promise<void> {
    if (await drawToChoice(workspace))
      workspace.say(["noChoice", { count: MOST_STEPS_TO_A_CHOICE }]);
  }
  return {
    canDraw: isReady,
    history: historyBar(host),
    onDraw: (count) => draw(workspace, count),
    onNextChoice: isReady && settings?.mode !== "greedy" ? toChoice : undefined,
    onAgain: run.tip && (() => tryAgain(workspace)),
    onReset: () => reset(workspace),
  };
}

/** Errors whose own field is in another view would otherwise block sampling unseen. */
export function errorsOf(host: SampleHost, form: Form, fields: Field[]): Notice[] {
  const { workspace, t } = host;
  const { figure } = host.author;
  const { work, inspected } = workspace;
  const wayTo = (panel: "settings" | "source", text: string): Notice[] => {
    if (host.panels.isOpen(panel)) return [];
    const offer = { label: t(panel), take: () => host.panels.reveal(panel) };
    return [host.panels.isOffered(panel) ? { text, offer } : { text }];
  };
  const inView = [
    ...(shows(figure, "seed") ? ["seed"] : []),
    "mode",
    ...fields.map(({ control }) => control),
    ...(host.panels.isOpen("patterns") ? ["pattern"] : []),
    ...(host.panels.isOpen("stopping") ? ["stopStrings"] : []),
  ];
  const ofTable = tableError(work);
  const { error } = workspace.shown();
  const said = error && workspace.isSaying(error) && controlAtFault(error);
  const hasOwnPlace =
    !error ||
    isAwaitingSource(host) ||
    workspace.isSaying(error) ||
    (!inspected && controlAtFault(error));
  return [
    ...Object.entries(form.errors).flatMap(([control, text]) =>
      inView.includes(control) || control === said ? [] : wayTo("settings", text),
    ),
    ...(ofTable ? wayTo("source", t(ofTable)) : []),
    ...(hasOwnPlace ? [] : [{ text: t(error) }]),
  ];
}
