// Undo, Redo and the progress of a long job, which every view that changes the work needs.

import { html, nothing, type TemplateResult } from "lit";
import { redo, undo } from "../../workspace/actions/travel.ts";
import type { Host } from "../host.ts";
import { part } from "../parts.ts";
import { button } from "./basics.ts";

export interface HistoryBar {
  buttons: TemplateResult;
  progress: unknown;
  /** For a row that ends in other controls. Stop then stands in Redo's place, and covers nothing. */
  inFullRow: Omit<HistoryBar, "inFullRow">;
}

export function historyBar(host: Host): HistoryBar {
  const { workspace, t } = host;
  const { history, jobs } = workspace;
  const stop = (): void => {
    jobs.stop();
    host.update();
  };
  const isBusy = jobs.progress !== undefined;
  const undoButton = button(t("undo"), () => undo(workspace), !history.canUndo, "quiet");
  const redoButton = button(t("redo"), () => redo(workspace), !history.canRedo, "quiet");
  const standIn = html`<button type="button" part=${part("button")} class="quiet stand-in" data-room=${t("redo")}
    aria-label=${t("stop")} @click=${stop}><span>${t("stop")}</span></button>`;
  const progressWith = (end: unknown): unknown =>
    isBusy
      ? html`<span class="progress"><progress aria-label=${t("progress")} .value=${jobs.progress}></progress>
          ${end}</span>`
      : nothing;
  return {
    buttons: html`${undoButton} ${redoButton}`,
    progress: progressWith(button(t("stop"), stop)),
    inFullRow: {
      buttons: html`${undoButton} ${isBusy ? standIn : redoButton}`,
      progress: progressWith(nothing),
    },
  };
}
