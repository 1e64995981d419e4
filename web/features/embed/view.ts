import { html, nothing, type TemplateResult } from "lit";
import type { Translate } from "../../strings/translate.ts";
import { checkbox, type Option, picker } from "../../ui/controls/basics.ts";
import { noticeLine } from "../../ui/controls/notices.ts";
import { type CorpusNote, corpusNoteView } from "../../ui/export/corpus-note.ts";
import { textBox } from "../../ui/export/text-box.ts";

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
  corpora: CorpusNote | undefined;
  locks: Checkbox[];
  pieces: Checkbox[];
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

export function embedView(props: EmbedProps, t: Translate): TemplateResult {
  const tabs = html`${choicesView(t("embedPanels"), props.panels)}
    <div>${picker(t("embedOpen"), props.starts, props.start, props.onStart)}</div>`;
  return html`${choicesView(t("embedLocks"), props.locks)}${props.hasTabs ? tabs : nothing}
    <details><summary>${t("embedPieces")}</summary>
      <div role="group" aria-label=${t("embedPieces")}>${checksView(props.pieces)}</div></details>
    ${props.omissions.map(noticeLine)}${corpusNoteView(props.corpora, t)}
    ${textBox("embed-tag", { label: t("embedTag"), text: props.tag }, 4, t)}
    ${textBox("embed-frame", { label: t("embedFrame"), text: props.frame }, 4, t)}`;
}
