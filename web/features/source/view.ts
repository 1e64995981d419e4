// The table editor, and files to open.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { READINGS, type Reading } from "../../sources/tables/table.ts";
import type { Message } from "../../strings/message.ts";
import type { Translate } from "../../strings/translate.ts";
import { button, fileButton, folderButton, hint, typedValue } from "../../ui/controls/basics.ts";
import { noticeLine } from "../../ui/controls/notices.ts";
import { part } from "../../ui/parts.ts";
import { answersView, type GridProps, gridView, stepperView } from "./grid-view.ts";
import { type HubProps, hubView } from "./hub-view.ts";

export interface EditorProps {
  text: string;
  reading: Reading | undefined;
  error: Message | undefined;
  notices: Message[];
  grid: GridProps | undefined;
  onText(text: string): void;
  onReading(reading: Reading): void;
}

export interface SourceProps {
  editor: EditorProps | undefined;
  note: string | undefined;
  isLocked: boolean;
  /** Starts the editor. */
  onType(): void;
  onFile(file: File | File[], kind: "table" | "model"): void;
  /** What the model's files ask for, and is not applied. */
  loadNotices: string[];
  hub: HubProps;
  /** The downloaded models that this browser holds. */
  copies: { name: string; forget(): void }[];
}

/** The notices stand under the grid, so that a switch does not move the grid when it adds one. */
function editorView(editor: EditorProps, isLocked: boolean, t: Translate): TemplateResult {
  const { error, grid } = editor;
  const typed = (event: Event): void => editor.onText(typedValue(event));
  return html`<div class="field"><label for="table">${t("tableText")}</label>
      <textarea id="table" rows="6" spellcheck="false" autocapitalize="off" .value=${live(editor.text)}
        ?disabled=${isLocked} aria-invalid=${error !== undefined}
        aria-describedby=${error ? "table-error" : nothing} @input=${typed}></textarea>
      ${error ? html`<p class="error" part=${part("error")} id="table-error" role="alert">${t(error)}</p>` : nothing}
    </div>
    ${grid && [answersView, stepperView, gridView].map((view) => view(grid, isLocked, t))}
    ${editor.notices.length > 0 ? html`<div class="notices">${editor.notices.map((each) => noticeLine(t(each)))}</div>` : nothing}
    <div class="checks readings" role="radiogroup" aria-label=${t("readAs")}><span>${t("readAs")}</span>
      ${READINGS.map(
        (reading) => html`<label class="check"><input type="radio" name="reading"
          .checked=${live(reading === editor.reading)} ?disabled=${isLocked}
          @change=${() => editor.onReading(reading)}>${t(reading)}</label>`,
      )}
    </div>`;
}

export function sourceView(props: SourceProps, t: Translate): TemplateResult {
  const { editor, note, isLocked, onFile } = props;
  return html`${editor ? editorView(editor, isLocked, t) : nothing}
    ${note ? hint(note) : nothing}
    ${props.loadNotices.map(noticeLine)}
    <div class="buttons">
      ${editor ? nothing : button(t("yourTable"), props.onType, isLocked)}
      ${fileButton(t("openTable"), (file) => onFile(file, "table"), isLocked)}
      ${fileButton(t("openModel"), (file) => onFile(file, "model"), isLocked)}
      ${folderButton(t("openFolder"), (files) => onFile(files, "model"), isLocked)}
      ${props.copies.map(({ name, forget }) => button(t("forgetModel", { name }), forget))}
    </div>
    ${hint(t("dropHint"))}
    ${hubView(props.hub, isLocked, t)}`;
}
