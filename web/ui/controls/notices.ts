import { html, nothing, type TemplateResult } from "lit";
import { part } from "../parts.ts";
import { button, link } from "./basics.ts";

/** Something that the reader should know, and perhaps act on. */
export interface Notice {
  text: string;
  isProblem?: boolean;
  /** It tells of something that is on its way. */
  isBusy?: boolean;
  /** How far that has come, from 0 to 1 and in words. */
  progress?: { share: number | undefined; text: string };
  offer?: Offer;
  /** Lesser choices beside it. */
  others?: Offer[];
  /** The one click that starts a large download. */
  download?: Offer;
}

interface Offer {
  label: string;
  take(): void;
}

function pick(webkitdirectory: boolean, open: (files: File[]) => void): void {
  const input = Object.assign(document.createElement("input"), { type: "file", webkitdirectory });
  input.addEventListener("change", () => open([...(input.files ?? [])]));
  input.click();
}

/** It lets the reader pick a file. */
export const fileOffer = (label: string, open: (file: File) => void): Offer => ({
  label,
  take: () => pick(false, ([file]) => file && open(file)),
});

export const folderOffer = (label: string, open: (files: File[]) => void): Offer => ({
  label,
  take: () => pick(true, open),
});

export const errorLine = (text: unknown): TemplateResult =>
  html`<p class="error" part=${part("error")} role="alert">${text}</p>`;

export const noticeLine = (text: unknown): TemplateResult =>
  html`<p class="notice" part=${part("notice")}>${text}</p>`;

function messageLine(notice: Notice): TemplateResult {
  const { text, isProblem, isBusy, progress, offer, others = [], download } = notice;
  const start =
    download &&
    html` <button type="button" part=${part("button", "download")} class="download" @click=${download.take}>${download.label}</button>`;
  // A screen reader would read out every change of the count.
  const count = progress && html` <span aria-hidden="true">${progress.text}</span>`;
  const bar = isBusy
    ? html` <progress aria-label=${text} value=${progress?.share ?? nothing}></progress>${count}`
    : nothing;
  // Beside lesser choices, it stands out.
  const first = offer && html` ${(others.length > 0 ? button : link)(offer.label, offer.take)}`;
  const ways = [first, ...others.map(({ label, take }) => html` ${link(label, take)}`)];
  return html`<p class="${isProblem ? "error" : "notice"} ${download || progress || others.length > 0 ? "transfer flow" : ""}" part=${part("message")}>${text}${start}${bar}${ways}</p>`;
}

/** It is there even when empty, since a screen reader hears only of changes to it. */
export const statusArea = (notices: readonly Notice[]): TemplateResult =>
  html`<div class="status" role="status">${notices.map(messageLine)}</div>`;
