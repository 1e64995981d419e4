// The question, the tokens to work from, and after Check the verdict and the table.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Translate } from "../../strings/translate.ts";
import { type ChooserProps, chooserView } from "../../ui/chart/chooser-view.ts";
import { sentenceView } from "../../ui/chart/strip-view.ts";
import { chartView } from "../../ui/chart/table-view.ts";
import { button, hint, typedValue } from "../../ui/controls/basics.ts";
import { errorLine, type Notice, statusArea } from "../../ui/controls/notices.ts";
import { part } from "../../ui/parts.ts";
import { percent } from "../../ui/text/numbers.ts";
import { lettersIn } from "../../ui/text/tokens.ts";
import type { Answer, Question } from "./question.ts";

interface Card {
  token: string;
  label: string;
  /** For screen readers. */
  name: string;
  /** Its logit, or its count. */
  given: string | undefined;
  share: number | undefined;
}

export interface Quiz {
  kind: Question["kind"];
  ask: string;
  hint: string;
  context: string;
  stages: string;
  /** Names the numbers on the cards. */
  given: string;
  tokens: Card[];
  rest: string | undefined;
  answer: Answer;
  /** Why Check could not mark the answer. */
  slip: string | undefined;
  verdict: { isRight: boolean; truth: string; why: string | undefined } | undefined;
  table: ChooserProps | undefined;
  onAnswer(answer: Answer): void;
  onCheck(): void;
  /** Checks the answer that none of the listed tokens survives, where that can be so. */
  onNone: (() => void) | undefined;
}

export interface QuizProps {
  notices: Notice[];
  errors: string[];
  /** Undefined while the author's set-up has a fault. */
  quiz?: Quiz;
}

function cardView({ kind, answer }: Quiz, card: Card, index: number): TemplateResult {
  const { token, label, name, given, share } = card;
  const content = html`<bdi class="token">${label}</bdi><span class="numbers" id="numbers-${index}">${
    given === undefined ? nothing : html`<span class="given">${given}</span> `
  }${share === undefined ? nothing : percent(share)}</span>`;
  const style = `--share:${100 * (share ?? 0)}%`;
  if (kind === "probability")
    return html`<div class="card flow" part=${part("option")} .style=${style}>${content}</div>`;
  return html`<label class="card flow ${answer.includes(token) ? "ticked" : ""}" part=${part("option")} .style=${style}><input name="token" value=${index}
    type=${kind === "pick" ? "radio" : "checkbox"} aria-label=${name} aria-describedby="numbers-${index}"
    .checked=${live(answer.includes(token))}>${content}</label>`;
}

function verdictView({ verdict, slip }: Quiz, t: Translate): unknown {
  if (slip) return html`<p class="error" part=${part("error")}>${slip}</p>`;
  if (!verdict) return nothing;
  const { isRight, truth, why } = verdict;
  return html`<p class="verdict ${isRight ? "right" : ""}" part=${part("verdict")}><b>${t(
    isRight ? "right" : "notQuite",
  )}</b> ${truth} ${why}</p>`;
}

function tableView({ table }: Quiz, t: Translate): unknown {
  if (!table) return nothing;
  const { chart } = table;
  return html`<div class="revealed">${chooserView(table, t)}
    ${chartView(chart, { name: t("tokenTable"), caption: nothing }, t)}
    ${chart.hasStrip ? html`<p class="explanation" part=${part("explanation")}>${sentenceView(chart, t)}</p>` : nothing}</div>`;
}

function formView(quiz: Quiz, t: Translate): TemplateResult {
  const { kind, tokens, onAnswer, onCheck, onNone } = quiz;
  const ticked = ({ currentTarget }: Event): void => {
    const boxes = (currentTarget as Element).querySelectorAll<HTMLInputElement>(":checked");
    onAnswer(Array.from(boxes, ({ value }) => tokens[Number(value)]?.token ?? ""));
  };
  // No form element: a sandbox without allow-forms would swallow its submit. No numeric
  // keypad either, since a phone's has no % and no /.
  const field = html`<span class="typed"><input type="text" autocomplete="off"
    aria-label=${t("quizAnswer")} .value=${live(quiz.answer[0] ?? "")}
    @input=${(event: Event) => onAnswer([typedValue(event)])}
    @keydown=${({ key, isComposing }: KeyboardEvent) => key === "Enter" && !isComposing && onCheck()}> %</span>`;
  return html`<fieldset class="quiz">
      <legend part=${part("question")}>${quiz.ask}</legend>
      <p class="stages">${quiz.stages}</p>${quiz.hint ? hint(quiz.hint) : nothing}
      <p class="givens flow"><bdi>${quiz.context}</bdi><span class="hint">${quiz.given}</span></p>
      <div class="token-cards" .style=${`--letters:${Math.max(...tokens.map(({ label }) => lettersIn(label)))}`}
        @change=${ticked}>${tokens.map((card, index) => cardView(quiz, card, index))}</div>
      ${quiz.rest ? hint(quiz.rest) : nothing}
    </fieldset>
    <div class="checking flow"><span class="buttons">${kind === "probability" ? field : nothing}
      <button type="button" part=${part("button")} class="primary" @click=${onCheck}>${t("check")}</button>
      ${onNone ? button(t("noneOfThese"), onNone) : nothing}</span>
      <div role="status">${verdictView(quiz, t)}</div></div>
    ${tableView(quiz, t)}`;
}

export function quizView({ notices, errors, quiz }: QuizProps, t: Translate): TemplateResult {
  return html`${notices.length > 0 ? statusArea(notices) : nothing}${errors.map(errorLine)}${quiz ? formView(quiz, t) : nothing}`;
}
