// The first screen, from top to bottom.

import { html, nothing, type TemplateResult } from "lit";
import { slidersOf } from "../runs/controls.ts";
import { isMissing } from "../runs/sources.ts";
import { findRecording } from "../tables/recorded.ts";
import { controlsView } from "./controls.ts";
import { button } from "./fields.ts";
import { panelsView } from "./panels/index.ts";
import { type Display, explanation, stripView } from "./strip.ts";
import { tableView } from "./table.ts";
import { textView } from "./text.ts";
import type { View } from "./view.ts";

const TABLE_ROWS = 8;
const ROWS_AT_A_TIME = 200;

function actions(view: View): TemplateResult {
  const { workspace, editor, t } = view;
  const { progress } = workspace.jobs;
  const cannotDraw =
    !workspace.main.setup || isMissing(workspace.run.source) || editor.error !== undefined;
  const stop = (): void => {
    workspace.jobs.stop();
    view.update();
  };
  return html`<div class="actions" part="actions">
    ${button(t("sample"), () => workspace.draw(1), cannotDraw, "primary")}
    ${button(t("fifty"), () => workspace.draw(50), cannotDraw)}
    ${button(t("undo"), () => workspace.undo(), !workspace.canUndo)}
    ${button(t("reset"), () => workspace.reset())}
    ${
      progress === undefined
        ? nothing
        : html`<span class="progress">
      <progress aria-label=${t("progress")} .value=${progress}></progress>${button(t("stop"), stop)}</span>`
    }
  </div>`;
}

function caption({ source, draw }: Display, { workspace, t }: View): string {
  const next = t(source.kind === "model" ? "nextCharacter" : "nextToken");
  const when = draw
    ? t(draw === workspace.run.tip ? "lastPick" : "earlierPick", { step: draw.depth + 1 })
    : next;
  if (source.kind === "model") return when;
  const { spec } = source;
  const model = spec.kind === "recorded" && findRecording(spec.id)?.title;
  return `${when} (${model ? t("recordedFrom", { model }) : t("typedTable")})`;
}

function tableTools({ step, draw }: Display, view: View): TemplateResult {
  const { workspace, screen, t } = view;
  const { tip } = workspace.run;
  const hidden = step.order.length - TABLE_ROWS - screen.extraRows;
  const setRows = (count: number) => (): void => {
    screen.extraRows = count;
    view.update();
  };
  const more = hidden > 1 && t(hidden > ROWS_AT_A_TIME ? "showMore" : "showAll");
  const fewer = screen.extraRows > 0 && t("showFewer");
  const toggle = more || fewer;
  return html`<div class="table-tools">
    ${tip ? button(t(draw ? "showNext" : "showLast"), () => workspace.inspect(draw ? undefined : tip), false, "link") : nothing}
    ${toggle ? button(toggle, setRows(more ? screen.extraRows + ROWS_AT_A_TIME : 0), false, "link") : nothing}
    ${more && fewer ? button(fewer, setRows(0), false, "link") : nothing}
  </div>`;
}

function stepView(view: View): TemplateResult {
  const { workspace, screen, t } = view;
  const { step, draw, error } = workspace.shown;
  if (!step) {
    return html`${error === workspace.message?.text ? nothing : html`<p class="error" part="error" role="alert">${error}</p>`}`;
  }
  const display = { step, draw, source: workspace.run.source };
  const force = view.isLocked("force") ? undefined : (token: string) => workspace.force(token);
  return html`
    ${step.notices.map((notice) => html`<p class="notice" part="notice">${notice}</p>`)}
    <p class="explanation" part="explanation">${explanation(display, t)}</p>
    ${stripView(display, t)}
    <div class="table-area ${step.order.length > TABLE_ROWS ? "full" : ""}">
      ${tableTools(display, view)}
      ${tableView(display, { caption: caption(display, view), rows: TABLE_ROWS + screen.extraRows, force }, t)}
    </div>`;
}

/** Errors whose own field is in a closed panel would otherwise block sampling unseen. */
function hiddenErrors({ workspace, editor, screen }: View): string[] {
  const onFirstScreen = ["seed", "mode", ...slidersOf("combined")];
  const showsSettings = screen.openGroups.has("settingsGroup") && screen.openPanels.has("settings");
  const errors = Object.entries(workspace.main.errors)
    .filter(([control]) => !showsSettings && !onFirstScreen.includes(control))
    .map(([control, error]) => `${control}: ${error}`);
  return editor.error && !screen.openGroups.has("sourceGroup") ? [...errors, editor.error] : errors;
}

export function widgetView(view: View): TemplateResult {
  const { message } = view.workspace;
  return html`
    ${controlsView(view)}${textView(view)}${actions(view)}
    <div role="status">${
      message
        ? html`<p class=${message.isProblem ? "error" : "notice"} part="message">${message.text}</p>`
        : nothing
    }</div>
    ${hiddenErrors(view).map((error) => html`<p class="error" part="error" role="alert">${error}</p>`)}
    ${stepView(view)}${panelsView(view)}`;
}
