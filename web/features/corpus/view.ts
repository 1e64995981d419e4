// Where a reader types, pastes or picks a text.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Translate } from "../../strings/translate.ts";
import {
  type Action,
  button,
  fileButton,
  hint,
  link,
  typedValue,
} from "../../ui/controls/basics.ts";
import { noticeLine } from "../../ui/controls/notices.ts";
import { part } from "../../ui/parts.ts";
import { whole } from "../../ui/text/numbers.ts";

export interface CorpusProps {
  inUse: { name: string; length: number; onCounts: Action; onTrain: Action } | undefined;
  /** What the box holds: the text, or the start of one that is too long to edit. */
  shown: string;
  /** That of such a text. */
  wholeLength: number | undefined;
  limit: number;
  error: string | undefined;
  /** Whether the error is of what the box holds. */
  isInvalid: boolean;
  samplesNote: string | undefined;
  isLocked: boolean;
  samples: { label: string; onChoose(): void }[];
  onType(text: string): void;
  /** True if it took the text itself, so that the box must not. */
  onInsert(text: string, start: number, end: number): boolean;
  onCount(): void;
  onClear: Action;
  onRestore: Action;
  onFile(file: File): void;
}

function inUseView(inUse: NonNullable<CorpusProps["inUse"]>, t: Translate): TemplateResult {
  const { name, length, onCounts, onTrain } = inUse;
  return html`<div class="toolbar corpus-in-use"><b>${t("corpusInUse", { name, count: whole(length) })}</b>
    ${onCounts && link(t("seeCounts"), onCounts)}${onTrain && link(t("trainOnIt"), onTrain)}</div>`;
}

function boxView(props: CorpusProps, t: Translate): TemplateResult {
  const { error, wholeLength } = props;
  const offer = (event: Event, text: string | null | undefined): void => {
    const { selectionStart, selectionEnd } = event.target as HTMLTextAreaElement;
    if (text && props.onInsert(text, selectionStart, selectionEnd)) event.preventDefault();
  };
  // Elsewhere on the widget, a word list would be taken for a table.
  const dropped = (event: DragEvent): void => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    props.onFile(file);
  };
  return html`<div class="field" @drop=${dropped}><label for="corpus">${t("corpusField")}</label>
    <textarea id="corpus" rows="9" dir="auto" spellcheck="false" autocapitalize="off" placeholder=${t("corpusExample")}
      .value=${live(props.shown)} ?readonly=${wholeLength !== undefined}
      aria-invalid=${props.isInvalid} aria-describedby="corpus-notes"
      @paste=${(event: ClipboardEvent) => offer(event, event.clipboardData?.getData("text/plain"))}
      @beforeinput=${(event: InputEvent) => offer(event, event.data)}
      @input=${(event: Event) => props.onType(typedValue(event))}></textarea>
    <div id="corpus-notes">
      ${error ? html`<p class="error" part=${part("error")} role="alert">${error}</p>` : nothing}
      ${wholeLength ? html`<p class="notice" part=${part("notice")} role="status">${t("onlyStartOfText", { count: whole(wholeLength) })}</p>` : nothing}
      ${hint(t("corpusLimit", { limit: whole(props.limit) }))}
    </div></div>`;
}

function lockedView({ inUse, shown }: CorpusProps, t: Translate): TemplateResult {
  if (!inUse) return hint(t("sourceLocked"));
  return html`${inUseView(inUse, t)}<div class="passage boxed corpus-text" part=${part("passage")} dir="auto"
    tabindex="0" role="group" aria-label=${t("corpus")}>${shown}</div>`;
}

export function corpusView(props: CorpusProps, t: Translate): TemplateResult {
  if (props.isLocked) return lockedView(props, t);
  const { inUse, samples, samplesNote, onClear, onRestore } = props;
  return html`${inUse && inUseView(inUse, t)}${boxView(props, t)}
    <div class="toolbar">
      ${button(t("countIt"), props.onCount, false, "primary")}
      ${fileButton(t("openText"), props.onFile)}
      ${link(t(onRestore ? "restoreText" : "clearText"), onRestore ?? onClear)}
    </div>
    ${
      samples.length > 0
        ? html`<div class="field" role="group" aria-labelledby="corpus-samples"><span id="corpus-samples">${t("corpusSamples")}</span>
          <div class="toolbar">${samples.map(({ label, onChoose }) => button(label, onChoose))}</div>
          <div role="status">${samplesNote && noticeLine(samplesNote)}</div></div>`
        : nothing
    }`;
}
