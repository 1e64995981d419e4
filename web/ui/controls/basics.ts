// Buttons and other small controls that belong to no form.

import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { decimal } from "../../strings/numerals.ts";
import { part } from "../parts.ts";

export const typedValue = (event: Event): string => (event.target as HTMLInputElement).value;

/** For words of the reader's own. */
export function proseField(
  id: string,
  label: string,
  text: string,
  rows: number,
  onType: (text: string) => void,
): TemplateResult {
  const typed = (event: Event): void => onType(typedValue(event));
  const input =
    rows > 1
      ? html`<textarea id=${id} class="words" dir="auto" rows=${rows} .value=${live(text)} @input=${typed}></textarea>`
      : html`<input id=${id} type="text" dir="auto" autocomplete="off" spellcheck="false" .value=${live(text)} @input=${typed}>`;
  return html`<div class="field"><label for=${id} dir="auto">${label}</label>${input}</div>`;
}

export type Option<Value = string> = [value: Value, label: string, isDisabled?: boolean];

export function options<Value>(entries: Option<Value>[], chosen: Value): TemplateResult[] {
  return entries.map(
    ([value, label, isDisabled]) =>
      html`<option value=${value ?? ""} ?disabled=${isDisabled} .selected=${live(value === chosen)}>${label}</option>`,
  );
}

/** Undefined while it cannot be done. */
export type Action = (() => unknown) | undefined;

export function button(
  label: string,
  action: Action,
  isDisabled = !action,
  kind = "",
): TemplateResult {
  // aria-disabled keeps the keyboard's place when a button stops applying, as Undo does.
  return html`<button type="button" part=${part("button")} class=${kind} aria-disabled=${isDisabled}
    @click=${() => isDisabled || action?.()}>${label}</button>`;
}

export const link = (label: string, action: Action, isDisabled = !action): TemplateResult =>
  button(label, action, isDisabled, "link");

/** A button that stays down. */
export function toggle(label: unknown, isOn: boolean, flip: () => void, kind = ""): TemplateResult {
  return html`<button type="button" part=${part("button")} class=${kind} aria-pressed=${isOn} @click=${flip}>${label}</button>`;
}

export function checkbox(
  label: string,
  isChecked: boolean,
  flip: () => void,
  isDisabled = false,
): TemplateResult {
  return html`<label class="check"><input type="checkbox" .checked=${live(isChecked)}
    ?disabled=${isDisabled} @change=${flip}>${label}</label>`;
}

/** A label and its list, on one line. */
export function picker<Value>(
  label: string,
  entries: Option<Value>[],
  chosen: Value,
  choose: (value: Value) => void,
  isDisabled = false,
): TemplateResult {
  return html`<label class="picker"><span aria-hidden="true">${label}</span><select aria-label=${label} ?disabled=${isDisabled}
    @change=${(event: Event) => choose(entries[(event.target as HTMLSelectElement).selectedIndex]?.[0] as Value)}>${options(entries, chosen)}</select></label>`;
}

/** Radio buttons, side by side. `name` keeps them apart from another group's. */
export function segments<Value extends string>(
  name: string,
  label: string,
  entries: Option<Value>[],
  chosen: Value,
  choose: (value: Value) => void,
  isDisabled = false,
): TemplateResult {
  return html`<div class="segmented" part=${part("controls")} role="radiogroup" aria-label=${label}>
    ${entries.map(
      ([value, text]) => html`<label><input type="radio" name=${name} value=${value}
        .checked=${live(value === chosen)} ?disabled=${isDisabled}
        @change=${() => choose(value)}><span>${text}</span></label>`,
    )}
  </div>`;
}

export const numberOptions = (numbers: number[]): Option<number>[] =>
  numbers.map((number) => [number, decimal(number)]);

function chooser(
  label: string,
  open: (files: File[]) => void,
  isDisabled: boolean,
  isFolder: boolean,
): TemplateResult {
  const chosen = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    open([...(input.files ?? [])]);
    input.value = "";
  };
  return html`<label class="file ${isDisabled ? "disabled" : ""}" part=${part("button")}>${label}<input class="unseen" type="file"
    ?webkitdirectory=${isFolder} ?disabled=${isDisabled} @change=${chosen}></label>`;
}

export const fileButton = (label: string, open: (file: File) => void, isDisabled = false) =>
  chooser(label, ([file]) => file && open(file), isDisabled, false);

export const folderButton = (label: string, open: (files: File[]) => void, isDisabled = false) =>
  chooser(label, open, isDisabled, true);

export const hint = (text: string): TemplateResult => html`<p class="hint">${text}</p>`;

/** Lets wide content scroll by keyboard, and keeps it from widening the page. */
export function scroller(label: string, content: unknown, kind = ""): TemplateResult {
  return html`<div class="scroller ${kind}" tabindex="0" role="group" aria-label=${label}>${content}</div>`;
}
