// Buttons, messages and other small pieces that belong to no form.

import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";

export const typedValue = (event: Event): string => (event.target as HTMLInputElement).value;

export const errorLine = (text: string): TemplateResult =>
  html`<p class="error" part="error" role="alert">${text}</p>`;

export const noticeLine = (text: string): TemplateResult =>
  html`<p class="notice" part="notice">${text}</p>`;

export function selectable(id: string, label: string, text: string, rows: number): TemplateResult {
  return html`<div class="field"><label for=${id}>${label}</label>
    <textarea id=${id} readonly rows=${rows} .value=${text}
      @focus=${(event: Event) => (event.target as HTMLTextAreaElement).select()}></textarea></div>`;
}

export type Option = [value: string, label: string];

export function options(entries: Option[], chosen: string): TemplateResult[] {
  return entries.map(
    ([value, label]) =>
      html`<option value=${value} .selected=${live(value === chosen)}>${label}</option>`,
  );
}

export function button(
  label: string,
  action: () => unknown,
  isDisabled = false,
  kind = "",
): TemplateResult {
  // aria-disabled keeps the keyboard's place when a button stops applying, as Undo does.
  return html`<button type="button" part="button" class=${kind} aria-disabled=${isDisabled}
    @click=${() => isDisabled || action()}>${label}</button>`;
}

export function fileButton(
  label: string,
  open: (file: File) => void,
  isDisabled = false,
): TemplateResult {
  const chosen = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    const file = input.files?.[0];
    if (file) open(file);
    input.value = "";
  };
  return html`<label class="file" part="button">${label}<input class="unseen" type="file"
    ?disabled=${isDisabled} @change=${chosen}></label>`;
}

export const hint = (text: string): TemplateResult => html`<p class="hint">${text}</p>`;

/** Lets wide content scroll by keyboard, and keeps it from widening the page. */
export function scroller(label: string, content: unknown, kind = ""): TemplateResult {
  return html`<div class="scroller ${kind}" tabindex="0" role="group" aria-label=${label}>${content}</div>`;
}
