// The source picker and the table editor.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { READINGS, type Reading } from "../../sources/tables/table.ts";
import { fileButton, hint, noticeLine, type Option, options, typedValue } from "../../ui/pieces.ts";
import type { Translate } from "../../ui/strings.ts";

export interface EditorProps {
  text: string;
  reading: Reading | undefined;
  error: string | undefined;
  notices: string[];
  onText(text: string, isPasted: boolean): void;
  onReading(reading: Reading): void;
}

export interface SourceProps {
  groups: { label?: string; entries: Option[] }[];
  chosen: string;
  editor: EditorProps | undefined;
  note: string | undefined;
  isLocked: boolean;
  onChoose(option: string): void;
  onFile(file: File, kind: "table" | "model"): void;
}

function picker({ groups, chosen, isLocked, onChoose }: SourceProps, t: Translate): TemplateResult {
  return html`<div class="field"><label for="source">${t("sourcePicker")}</label>
    <select id="source" ?disabled=${isLocked}
      @change=${(event: Event) => onChoose(typedValue(event))}>
      ${groups.map(({ label, entries }) =>
        label
          ? html`<optgroup label=${label}>${options(entries, chosen)}</optgroup>`
          : options(entries, chosen),
      )}
    </select></div>`;
}

function editorView(editor: EditorProps, isLocked: boolean, t: Translate): TemplateResult {
  const { error } = editor;
  const typed = (event: InputEvent): void =>
    editor.onText(typedValue(event), event.inputType === "insertFromPaste");
  return html`<div class="field"><label for="table">${t("tableText")}</label>
      <textarea id="table" rows="7" spellcheck="false" autocapitalize="off" .value=${live(editor.text)}
        ?disabled=${isLocked} aria-invalid=${error !== undefined}
        aria-describedby=${error ? "table-error" : nothing} @input=${typed}></textarea>
      ${error ? html`<p class="error" part="error" id="table-error" role="alert">${error}</p>` : nothing}
    </div>
    <div class="modes" role="radiogroup" aria-label=${t("readAs")}><span>${t("readAs")}</span>
      ${READINGS.map(
        (reading) => html`<label><input type="radio" name="reading"
          .checked=${live(reading === editor.reading)} ?disabled=${isLocked}
          @change=${() => editor.onReading(reading)}>${t(reading)}</label>`,
      )}
    </div>
    ${editor.notices.map(noticeLine)}`;
}

export function sourceView(props: SourceProps, t: Translate): TemplateResult {
  const { editor, note, isLocked, onFile } = props;
  return html`${picker(props, t)}${editor ? editorView(editor, isLocked, t) : nothing}
    ${note ? hint(note) : nothing}
    <div class="buttons">
      ${fileButton(t("openTable"), (file) => onFile(file, "table"), isLocked)}
      ${fileButton(t("openModel"), (file) => onFile(file, "model"), isLocked)}
    </div>
    ${hint(t("dropHint"))}`;
}
