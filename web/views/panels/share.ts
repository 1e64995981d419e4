// Links, records, exports and embed code. All of it also shows as text, since hosts may deny the
// clipboard, and a sandbox blocks a download without any sign.

import { html, nothing, type TemplateResult } from "lit";
import { runCsv, tableCsv } from "../../exports/csv.ts";
import { embedFrame, embedTag } from "../../exports/embed.ts";
import { pythonFor } from "../../exports/python.ts";
import { chartSvg } from "../../exports/svg.ts";
import { writeRecord } from "../../records/format.ts";
import { button, fileButton } from "../fields.ts";
import type { View } from "../view.ts";

const DOWNLOAD_GRACE_MILLISECONDS = 60_000;

function show(view: View, label: string, text: string): void {
  view.screen.output = { label, text };
  view.update();
}

async function copy(view: View, text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    show(view, view.t("copied"), text);
  } catch {
    show(view, view.t("notCopied"), text);
  }
}

function download(view: View, file: string, type: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = file;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_GRACE_MILLISECONDS);
  show(view, view.t("downloaded", { file }), text);
}

function selectable(id: string, label: string, text: string, rows: number): TemplateResult {
  return html`<div class="field"><label for=${id}>${label}</label>
    <textarea id=${id} readonly rows=${rows} .value=${text}
      @focus=${(event: Event) => (event.target as HTMLTextAreaElement).select()}></textarea></div>`;
}

function exportButtons(view: View): unknown {
  const { workspace, t } = view;
  const { run } = workspace;
  const { source, prompt } = run;
  const { step, draw, setup } = workspace.shown;
  if (!step) return nothing;
  const labels = { model: t("model"), final: t("final"), removed: t("removed") };
  function* saveRun(): Generator<void> {
    download(view, "tokenstep-run.csv", "text/csv", yield* runCsv(run));
  }
  return html`<div class="buttons">
    ${button(t("tableCsv"), () => download(view, "tokenstep-table.csv", "text/csv", tableCsv(step, source.vocabulary, draw && source.idOf(draw.token))))}
    ${button(t("runCsv"), () => workspace.jobs.add(saveRun(), run.path.length))}
    ${button(t("chartSvg"), () => download(view, "tokenstep-chart.svg", "image/svg+xml", chartSvg(step, source.vocabulary, labels)))}
    ${button(t("copyPython"), () => copy(view, pythonFor({ step, setup, source, prompt, before: run.tokensBefore(draw) })))}
  </div>`;
}

function pasteField(view: View): TemplateResult {
  const { workspace, t } = view;
  const replay = (event: Event): void => {
    const field = (event.target as HTMLElement).parentElement?.querySelector("input");
    view.openRecord(field?.value ?? "").catch((error) => workspace.report(error));
  };
  return html`<div class="field"><label for="paste">${t("pasteRecord")}</label>
    <div class="joined"><input id="paste" type="text" autocomplete="off" spellcheck="false"
        @keydown=${(event: KeyboardEvent) => event.key === "Enter" && replay(event)}>
      <button type="button" part="button" @click=${replay}>${t("replay")}</button></div></div>`;
}

export function sharePanel(view: View): TemplateResult {
  const { workspace, screen, t } = view;
  const { message } = workspace;
  const save = (): void =>
    download(view, "tokenstep-run.json", "application/json", writeRecord(workspace.toRecord()));
  return html`<div class="buttons">
      ${button(t("copyLink"), () => copy(view, view.shareLink()))}
      ${button(t("saveRecord"), save)}
      ${fileButton(t("openRecord"), (file) => view.openFile(file, "record"))}
    </div>
    ${exportButtons(view)}
    ${screen.output ? selectable("output", screen.output.label, screen.output.text, 5) : nothing}
    <p class="unseen" role="status">${screen.output?.label}</p>
    ${pasteField(view)}
    ${message ? html`<p class=${message.isProblem ? "error" : "notice"} aria-hidden="true">${message.text}</p>` : nothing}`;
}

export function embedPanel(view: View): TemplateResult {
  const attributes = view.attributes();
  return html`${selectable("embed-tag", view.t("embedTag"), embedTag(attributes), 3)}
    ${selectable("embed-frame", view.t("embedFrame"), embedFrame(attributes, view.framePage()), 3)}`;
}
