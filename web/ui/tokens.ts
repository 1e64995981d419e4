// How tokens and stages are named on the page.

import { html, type TemplateResult } from "lit";
import type { StageName } from "../engine/api.ts";
import { visible } from "../sources/spelling.ts";
import type { Translate } from "./strings.ts";

export const chip = (token = ""): TemplateResult =>
  html`<span class="token">${visible(token)}</span>`;

export function quoted(token: string, t: Translate): string {
  const name = spoken(token, t);
  return name === visible(token) ? `“${name}”` : `${visible(token)} (${name})`;
}

/** For screen readers, which skip or garble the marks for white space. */
export function spoken(token: string, t: Translate): string {
  if (token === " ") return t("space");
  return token === "\n" ? t("newline") : visible(token);
}

export const stageInSentence = (stage: StageName, t: Translate): string => t(stage).toLowerCase();
