// The source picker and the table editor.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { isMissing, modelSource } from "../../runs/sources.ts";
import { whole } from "../../tables/numbers.ts";
import { type PresetName, TABLE_PRESETS } from "../../tables/presets.ts";
import { ADD_ONS, findRecording, recordings } from "../../tables/recorded.ts";
import { fileButton, hint, options } from "../fields.ts";
import { typedValue, type View } from "../view.ts";

// An option's value is a choice, then a colon and a model's index or a recorded prompt.
function currentOption({ workspace, editor }: View): string {
  const { source, prompt } = workspace.run;
  if (isMissing(source)) return "missing";
  if (editor.choice === "model") return `model:${workspace.engines.indexOf(source.engine)}`;
  return editor.choice !== "table" && source.kind === "recorded"
    ? `${editor.choice}:${prompt}`
    : editor.choice;
}

function choose(view: View, option: string): void {
  const { workspace, editor } = view;
  const [, choice = "", detail] = /^([^:]*)(?::(.*))?$/s.exec(option) ?? [];
  const engine = choice === "model" && workspace.engines[Number(detail)];
  if (engine) workspace.restart(undefined, modelSource(engine));
  else if (choice === "load") view.loadAddOn?.(detail ?? "");
  else if (choice !== "missing") editor.choose(choice, detail);
}

export function modelOptions({ workspace, t }: View): [string, string][] {
  return workspace.engines.map(({ model }, i) => [
    `model:${i}`,
    t("liveModel", { name: model.name }),
  ]);
}

function picker(view: View): TemplateResult {
  const { t } = view;
  const chosen = currentOption(view);
  const group = (label: string, entries: [string, string][]): TemplateResult =>
    html`<optgroup label=${label}>${options(entries, chosen)}</optgroup>`;
  const presets = (Object.keys(TABLE_PRESETS) as PresetName[]).map((name): [string, string] => [
    name,
    t(`preset-${name}`),
  ]);
  const absent = Object.entries(view.loadAddOn ? ADD_ONS : {}).filter(([id]) => !findRecording(id));
  return html`<div class="field"><label for="source">${t("sourcePicker")}</label>
    <select id="source" ?disabled=${view.isLocked("source")} @change=${(event: Event) => choose(view, typedValue(event))}>
      ${chosen === "missing" ? options([[chosen, t("missingSource")]], chosen) : nothing}
      ${options([...modelOptions(view), ["table", t("yourTable")]], chosen)}
      ${group(t("exampleTables"), presets)}
      ${recordings().map(({ id, title, tables }) =>
        group(
          t("recordedGroup", { model: title }),
          tables.map(({ prompt }) => [`${id}:${prompt}`, `${title}: ${prompt}…`]),
        ),
      )}
      ${options(
        absent.map(([id, model]) => [`load:${id}`, t("loadAddOn", { model })]),
        chosen,
      )}
    </select></div>`;
}

function tableEditor(view: View): TemplateResult {
  const { workspace, editor, t } = view;
  const { draft, error } = editor;
  const { source } = workspace.run;
  const spec = source.kind === "table" ? source.spec : undefined;
  const inUse = draft.reading ?? (spec?.kind === "table" ? spec.reading : undefined);
  const isLocked = view.isLocked("source");
  // A choice made with the switch lasts through small edits, but not into a pasted table.
  const typed = (event: InputEvent): void => {
    const keepsChoice =
      editor.isEditing && event.inputType !== "insertFromPaste" && typedValue(event) !== "";
    editor.edit({ text: typedValue(event), reading: keepsChoice ? draft.reading : undefined });
  };
  return html`<div class="field"><label for="table">${t("tableText")}</label>
      <textarea id="table" rows="7" spellcheck="false" autocapitalize="off" .value=${live(draft.text)}
        ?disabled=${isLocked} aria-invalid=${error !== undefined}
        aria-describedby=${error ? "table-error" : nothing} @input=${typed}></textarea>
      ${error ? html`<p class="error" part="error" id="table-error" role="alert">${error}</p>` : nothing}
    </div>
    <div class="modes" role="radiogroup" aria-label=${t("readAs")}><span>${t("readAs")}</span>
      ${(["logits", "probabilities"] as const).map(
        (
          reading,
        ) => html`<label><input type="radio" name="reading" .checked=${live(reading === inUse)}
          ?disabled=${isLocked} @change=${() => editor.edit({ text: draft.text, reading })}>${t(reading)}</label>`,
      )}
    </div>
    ${editor.notices.map((notice) => html`<p class="notice" part="notice">${notice}</p>`)}
    ${hint(editor.choice === "bring" ? t("fillerNote") : t("tableNote"))}`;
}

export function sourcePanel(view: View): TemplateResult {
  const { workspace, editor, t } = view;
  const recording = findRecording(editor.choice);
  const hasTable = editor.isEditing || workspace.run.source.kind === "table";
  const isLocked = view.isLocked("source");
  return html`${picker(view)}${hasTable ? tableEditor(view) : nothing}
    ${recording ? hint(t("recordedNote", { count: whole(recording.tokens.length), credit: recording.credit })) : nothing}
    <div class="buttons">
      ${fileButton(t("openTable"), (file) => view.openFile(file, "table"), isLocked)}
      ${fileButton(t("openModel"), (file) => view.openFile(file, "model"), isLocked)}
    </div>
    ${hint(t("dropHint"))}`;
}
