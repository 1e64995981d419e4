// The answers at one setting, commonest first.

import { html, nothing, type TemplateResult } from "lit";
import { visible } from "../../sources/spelling.ts";
import type { Translate } from "../../strings/translate.ts";
import { type Action, link } from "../../ui/controls/basics.ts";
import { part } from "../../ui/parts.ts";
import { whole } from "../../ui/text/numbers.ts";
import type { Square } from "./squares-view.ts";

export interface AnswerLine {
  sign: Square["sign"];
  /** What makes it right is in the middle. */
  words: [before: string, found: string, after: string];
  count: number;
  /** How many are right, if only some are. An answer may be just a part of a text. */
  right: number | undefined;
  share: number;
  /** Whether the text is one of its tries. */
  isOpen: boolean;
  onOpen: Action;
}

export interface Answers {
  shown: AnswerLine[];
  others: number;
  onMore(): void;
}

export const shareBar = (share: number, kind: string, right = 1): TemplateResult =>
  html`<span class="share-bar ${kind}" aria-hidden="true"><span .style=${`width:${100 * share}%;--part:${100 * right}%`}></span></span>`;

function wordsView([before, found, after]: AnswerLine["words"], t: Translate): unknown {
  const all = before + found + after;
  if (all.trim() === "") return all ? visible(all) : html`<i>${t("noText")}</i>`;
  const onOneLine = (text: string): string => text.replaceAll("\n", "↵\u200B");
  return html`${onOneLine(before)}${found ? html`<b>${onOneLine(found)}</b>` : nothing}${onOneLine(after)}`;
}

function lineView(line: AnswerLine, hasExpect: boolean, t: Translate): TemplateResult {
  const { sign, count, right, onOpen } = line;
  const words = html`<bdi>${wordsView(line.words, t)}</bdi>`;
  const partly = right && t("partlyRight", { right: whole(right), count: whole(count) });
  const verdict = hasExpect ? partly || t(sign.kind === "yes" ? "isRight" : "isWrong") : nothing;
  return html`<li class=${sign.kind} part=${part("try-answer")}>
    <span class="sign" role=${hasExpect ? "img" : nothing} aria-label=${verdict}>${partly ? "◐" : sign.text}</span>
    ${onOpen ? html`<button type="button" class="said" aria-current=${line.isOpen} @click=${onOpen}>${words}</button>` : html`<span class="said">${words}</span>`}
    ${partly ? html`<span class="hint" aria-hidden="true">${partly}</span>` : nothing}
    <span class="votes">${whole(count)}</span>${shareBar(line.share, sign.kind, right && right / count)}</li>`;
}

export function answersView(answers: Answers, hasExpect: boolean, t: Translate): TemplateResult {
  const { shown, others, onMore } = answers;
  return html`<ul class="try-answers">${shown.map((line) => lineView(line, hasExpect, t))}</ul>
    ${others > 0 ? html`<p class="more-answers">${link(t("moreKept", { count: whole(others) }), onMore)}</p>` : nothing}`;
}
