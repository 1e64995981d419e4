// Links, records and exports.

import { html, nothing, type TemplateResult } from "lit";
import type { Translate } from "../../strings/translate.ts";
import { button, fileButton, link, type Option, picker } from "../../ui/controls/basics.ts";
import { noticeLine } from "../../ui/controls/notices.ts";
import { type CorpusNote, corpusNoteView } from "../../ui/export/corpus-note.ts";
import { type Output, outputView } from "../../ui/export/text-box.ts";
import type { View } from "../../ui/layout/panels.ts";
import { part } from "../../ui/parts.ts";

const EXPORTS = ["tableCsv", "runCsv", "chartSvg", "copyPython"] as const;

export interface ShareProps {
  /** By the keys of their labels. Undefined while there is no table. */
  exports: Partial<Record<(typeof EXPORTS)[number], () => void>> | undefined;
  problem: string | undefined;
  corpora: CorpusNote | undefined;
  output: Output | undefined;
  onCopyLink(): void;
  /** The view that the link opens on. Undefined where there is no choice. */
  opens: { views: Option<View>[]; view: View; choose(view: View): void } | undefined;
  onSave(): void;
  onFile(file: File): void;
  onReplay(text: string): void;
  /** Undefined where the device keeps nothing. */
  onForget: (() => void) | undefined;
}

function pasteField({ onReplay }: ShareProps, t: Translate): TemplateResult {
  const replay = (event: Event): void =>
    onReplay((event.target as HTMLElement).parentElement?.querySelector("input")?.value ?? "");
  return html`<div class="field"><label for="paste">${t("pasteRecord")}</label>
    <div class="joined"><input id="paste" type="text" autocomplete="off" spellcheck="false"
        @keydown=${(event: KeyboardEvent) => event.key === "Enter" && replay(event)}>
      <button type="button" part=${part("button")} @click=${replay}>${t("replay")}</button></div></div>`;
}

export function shareView(props: ShareProps, t: Translate): TemplateResult {
  const { exports, output, problem, opens } = props;
  return html`${problem ? noticeLine(`${problem} ${t("sharesLastGood")}`) : nothing}${corpusNoteView(props.corpora, t)}
    ${opens ? html`<div>${picker(t("linkOpens"), opens.views, opens.view, opens.choose)}</div>` : nothing}<div class="buttons">
      ${button(t("copyLink"), props.onCopyLink)}
      ${button(t("saveRecord"), props.onSave)}
      ${fileButton(t("openRecord"), props.onFile)}
    </div>
    ${exports ? html`<div class="buttons">${EXPORTS.map((key) => button(t(key), exports[key]))}</div>` : nothing}
    ${outputView("output", output, 5, t)}
    ${pasteField(props, t)}
    ${props.onForget ? html`<p class="hint">${t("keptOnDevice")} ${link(t("forgetAll"), props.onForget)}</p>` : nothing}`;
}
