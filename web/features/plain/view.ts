// The plain view, from top to bottom.

import { html, nothing, type TemplateResult } from "lit";
import type { Translate } from "../../strings/translate.ts";
import { type Action, button } from "../../ui/controls/basics.ts";
import { errorLine, type Notice, statusArea } from "../../ui/controls/notices.ts";
import { type Range, rangeInput } from "../../ui/form/range.ts";
import { keepInView } from "../../ui/layout/keep-in-view.ts";
import { part } from "../../ui/parts.ts";
import { tailOf } from "../../ui/text/drawn-text.ts";
import { type EarlierTries, earlierTriesView } from "../../ui/text/earlier-tries.ts";
import type { Bar, Lottery } from "./lottery.ts";

/** In letters. */
const LONGEST_SPOKEN = 240;

/** The text, around the draw whose bars are on screen. */
export interface PlainText {
  opening: string;
  before: string;
  /** The space before a word, which is left unmarked. */
  gap: string;
  /** Undefined while the bars are those of the next draw. */
  pick: string | undefined;
  isEnd: boolean;
  after: string;
  isChat: boolean;
}

export interface PlainProps {
  text: PlainText;
  onSample: Action;
  onFinish: Action;
  /** Given while the model is writing. */
  onStop: Action;
  onAgain: Action;
  slider: Range;
  notices: Notice[];
  faults: string[];
  lottery: Lottery | undefined;
  /** How many rows to keep room for, so that nothing under them moves. */
  rows: number;
  isReading: boolean;
  isGliding: boolean;
  remark: string;
  tries: EarlierTries;
}

function textView(text: PlainText, t: Translate): TemplateResult {
  const { opening, before, gap, pick, isEnd, after, isChat } = text;
  const mark =
    pick === undefined
      ? html`<span class="caret"></span>`
      : html`<span class="drawn marked ${isEnd ? "is-end" : ""}" part=${part("pick")}>${isEnd ? t("endOfText") : pick}</span>`;
  return html`<div class="text ${isChat ? "chat" : ""}" part=${part("text")} tabindex="0" role="group" aria-label=${t("plainText")}
    ${keepInView(".marked, .caret", text)}><div><span class="given">${opening}</span>${before + gap}${mark}${after}</div></div>`;
}

/** Stop takes the place of the button that started the writing, and keeps its width and the keyboard. */
function finishButton({ onFinish, onStop }: PlainProps, t: Translate): TemplateResult {
  const action = onStop ?? onFinish;
  return html`<button type="button" part=${part("button")} class=${onStop ? "stand-in" : ""} data-room=${t("finishSentence")}
    aria-label=${onStop ? t("stop") : nothing} aria-disabled=${!action} @click=${() => action?.()}><span>${t(onStop ? "stop" : "finishSentence")}</span></button>`;
}

function barView({ name, figure, length, isPicked }: Bar, t: Translate): TemplateResult {
  const tick = html`<span class="tick" role="img" aria-label=${t("picked")}>✓</span>`;
  const bar = html`<span class="bar" part=${part("bar")} .style=${`width:${(100 * length).toFixed(1)}%`}></span>`;
  return html`<tr class=${isPicked ? "picked" : length > 0 ? "" : "removed"} part=${part("row")}>
    <th scope="row"><span class="name"><bdi class="token ${name.isLiteral ? "" : "described"}">${name.text}</bdi>${isPicked ? tick : nothing}</span></th>
    <td class="share">${figure}</td><td class="of-final"><span class="rail">${length > 0 ? bar : nothing}</span></td></tr>`;
}

function barsView({ bars, rest }: Lottery, t: Translate): TemplateResult {
  const others =
    rest &&
    html`<tr class="rest" part=${part("sum")}><th scope="row"><span class="sum">${t("allOthers")}</span></th>
      <td class="share">${rest.figure}</td><td><span class="fate">${rest.note}</span></td></tr>`;
  return html`<table part=${part("table")} aria-label=${t("plainBars")}>
    <tbody>${bars.map((bar) => barView(bar, t))}${others}</tbody></table>`;
}

/** A screen reader hears a whole sentence once it is written, and not each of its draws. */
function spokenOf({ text, lottery, remark, onStop }: PlainProps): string {
  if (onStop) return "";
  const written = (text.before + text.gap + (text.pick ?? "")).replaceAll("\n", " ");
  return [tailOf(written, LONGEST_SPOKEN), lottery?.sentence.join(""), remark].join("\n");
}

export function plainView(props: PlainProps, t: Translate): TemplateResult {
  const { lottery, onSample, onAgain, remark } = props;
  const [start, pick, end] = lottery?.sentence ?? [];
  const reading = props.isReading
    ? html`<p class="hint" part=${part("reading")}>${t("reading")}</p>`
    : nothing;
  return html`${textView(props.text, t)}
    <div class="toolbar moves">
      <div class="actions" part=${part("actions")}>
        ${button(t("sample"), onSample, !onSample, "primary")}${finishButton(props, t)}${button(t("anotherTry"), onAgain)}
      </div>
      <div class="boldness muted" part=${part("controls")}>${t("careful")}<span>${rangeInput(props.slider)}</span>${t("bold")}</div>
    </div>
    ${statusArea(props.notices)}${props.faults.map(errorLine)}
    <div class="chart ${props.isGliding ? "gliding" : ""}" .style=${`--rows:${props.rows}`}>${lottery ? barsView(lottery, t) : reading}</div>
    <p class="explanation" part=${part("explanation")}>${start}<b>${pick}</b>${end} <span class="muted">${remark}</span></p>
    ${earlierTriesView(props.tries, t)}
    <div class="unseen">
      ${props.onStop ? html`<progress aria-label=${t("progress")}></progress>` : nothing}
      <p aria-live="polite" aria-atomic="true">${spokenOf(props)}</p>
    </div>`;
}
