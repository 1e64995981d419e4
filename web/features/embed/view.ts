import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import { addOnFile } from "../../sources/add-ons.ts";
import type { Translate } from "../../strings/translate.ts";
import { button, checkbox, link, type Option, picker } from "../../ui/controls/basics.ts";
import { noticeLine } from "../../ui/controls/notices.ts";
import { type CorpusNote, corpusNoteView } from "../../ui/export/corpus-note.ts";
import { outputView, textBox } from "../../ui/export/text-box.ts";
import { bringIntoView } from "../../ui/layout/keep-in-view.ts";
import type { Saver } from "./saver.ts";

export interface Checkbox {
  label: string;
  isOn: boolean;
  /** By another choice, so that it cannot be turned off alone. */
  isImplied?: boolean;
  flip(): void;
}

export interface EmbedProps {
  tag: string;
  frame: string;
  omissions: string[];
  /** Undefined where the logits come from no model. */
  saver: Saver | undefined;
  corpora: CorpusNote | undefined;
  locks: Checkbox[];
  pieces: Checkbox[];
  details: Checkbox[];
  /** A figure has none. */
  hasTabs: boolean;
  panels: Checkbox[];
  /** The views that it could open on. */
  starts: Option[];
  start: string;
  onStart(panel: string): void;
}

const checksView = (choices: Checkbox[]): TemplateResult =>
  html`<div class="checks">${choices.map(({ label, isOn, flip, isImplied }) =>
    checkbox(label, isImplied || isOn, flip, isImplied),
  )}</div>`;

const choicesView = (legend: string, choices: Checkbox[]): TemplateResult =>
  html`<fieldset><legend>${legend}</legend>${checksView(choices)}</fieldset>`;

function saverView({ recording, onSave, onLive }: Saver, t: Translate): TemplateResult {
  const file = recording && addOnFile(recording.id);
  return html`<div class="toolbar">${button(t("saveLogits"), onSave)}${
    file ? link(t("useLiveModel"), onLive) : html`<span class="hint">${t("saveLogitsHint")}</span>`
  }</div>${file ? noticeLine(t("usesSavedLogits", { file })) : nothing}`;
}

export function embedView(props: EmbedProps, t: Translate): TemplateResult {
  const { saver } = props;
  const tag = textBox("embed-tag", { label: t("embedTag"), text: props.tag }, 4, t);
  const start = picker(t("embedOpen"), props.starts, props.start, props.onStart);
  return html`${props.hasTabs ? html`<div>${start}</div>` : nothing}
    ${saver?.recording ? html`<div ${ref(bringIntoView)}>${tag}</div>` : tag}
    ${textBox("embed-frame", { label: t("embedFrame"), text: props.frame }, 4, t)}
    ${props.omissions.map(noticeLine)}${corpusNoteView(props.corpora, t)}
    ${choicesView(t("embedLocks"), props.locks)}
    ${props.hasTabs ? choicesView(t("embedPanels"), props.panels) : nothing}
    <details><summary>${t("embedPieces")}</summary>
      <div role="group" aria-label=${t("embedPieces")}>${checksView(props.pieces)}</div>
      ${choicesView(t("embedDetails"), props.details)}</details>
    ${saver ? saverView(saver, t) : nothing}
    ${outputView("embed-add-on", saver?.output, 2, t)}`;
}
