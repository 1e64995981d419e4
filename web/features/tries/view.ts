import { html, nothing, type TemplateResult } from "lit";
import type { Translate } from "../../strings/translate.ts";
import {
  type Action,
  button,
  hint,
  options,
  picker,
  typedValue,
} from "../../ui/controls/basics.ts";
import { errorLine } from "../../ui/controls/notices.ts";
import { type Output, outputView } from "../../ui/export/text-box.ts";
import { part } from "../../ui/parts.ts";
import { percent, whole } from "../../ui/text/numbers.ts";
import { type OptionField, optionInput } from "../../ui/tries/option-field.ts";
import { labelledOption, type Toolbar, toolbarView } from "../../ui/tries/toolbar-view.ts";
import type { Way } from "./answers.ts";
import { type Answers, answersView, shareBar } from "./answers-view.ts";
import type { Grouping, Question } from "./question.ts";
import { type SquareRow, type Squares, squaresTable } from "./squares-view.ts";

export interface TriesProps extends Squares {
  toolbar: Toolbar;
  question: Question;
  problems: (string | undefined)[];
  /** Of the chosen row, like the ways. */
  answers: Answers | undefined;
  grouping: Grouping;
  among: OptionField;
  /** Undefined unless something counts as right, and k tries are drawn. */
  ways: Record<Way, number> | undefined;
  onSave: Action;
  output: Output | undefined;
}

function questionView({ expectAs, expect, vary, values }: Question, t: Translate): TemplateResult {
  const [, label = ""] = expectAs.entries.find(([value]) => value === expectAs.chosen) ?? [];
  return html`<span class="inline-field expecting"><select aria-label=${t("expectAs")} ?disabled=${expectAs.isLocked}
      @change=${(event: Event) => expectAs.choose(typedValue(event))}>${options(expectAs.entries, expectAs.chosen)}</select>${optionInput(label, expect)}</span>
    <span class="inline-field varying ${values ? "" : "short"}">${picker(t("vary"), vary.entries, vary.chosen, vary.choose, vary.isLocked)}
      ${values ? optionInput(t("varyValues"), values) : nothing}</span>`;
}

function groupingView(grouping: Grouping, t: Translate): TemplateResult {
  const { entries, chosen, choose, isLocked, pattern } = grouping;
  return html`<span class="inline-field grouping ${pattern ? "" : "short"}">${picker(t("groupBy"), entries, chosen, choose, isLocked)}
    ${pattern ? optionInput(t("groupPattern"), pattern) : nothing}</span>`;
}

function waysView(props: TriesProps, { drawn, right }: SquareRow, t: Translate): TemplateResult {
  const { k, ways } = props;
  const values = { k, count: drawn, wrong: drawn - right };
  const wayView = ([way, share]: [string, number]): TemplateResult =>
    html`<li part=${part("try-choice")}><span><b>${t(`way-${way as Way}`, values)}</b> <span class="hint">${t(`about-${way as Way}`, values)}</span></span>
      <span class="votes">${percent(share)}</span>${shareBar(share, "yes")}</li>`;
  return html`<div class="try-heading">${labelledOption(t("among"), props.among, "short")}${ways ? hint(t("waysHint", { k, count: whole(drawn) })) : nothing}</div>
    ${ways ? html`<ul class="try-ways">${Object.entries(ways).map(wayView)}</ul>` : nothing}`;
}

function summaryOf({ hasExpect, ways, k }: TriesProps, row: SquareRow, t: Translate): string {
  const shares = Object.entries(ways ?? {}).map(([way, share]) => [way, percent(share)]);
  const summary = t(!hasExpect ? "triesDiffer" : ways && k > 1 ? "triesChosen" : "triesRight", {
    ...Object.fromEntries(shares),
    k,
    count: whole(row.drawn),
    right: whole(row.right),
    share: percent(row.right / row.drawn),
    different: whole(row.different),
    commonest: whole(row.commonest),
  });
  return row.name ? t("atSetting", { name: row.name, summary }) : summary;
}

function chosenView(props: TriesProps, t: Translate): unknown {
  const { answers, hasExpect, toolbar } = props;
  const row = props.rows.find(({ isChosen }) => isChosen);
  if (!row || (!answers && !toolbar.onStop)) return nothing;
  const said = row.name ? t("whatItSaidAt", { name: row.name }) : t("whatItSaid");
  return html`<div class="try-heading">${hint(answers?.shown.some(({ onOpen }) => onOpen) ? `${said} ${t("chooseAnswer")}` : said)}${groupingView(props.grouping, t)}</div>
    <div class="of-answers">${answers ? answersView(answers, hasExpect, t) : nothing}</div>
    ${hasExpect ? waysView(props, row, t) : nothing}
    <div class="try-ending"><p part=${part("explanation")} role="status" aria-busy=${!!toolbar.onStop}>${answers ? summaryOf(props, row, t) : nothing}</p>
      <span class="export">${button(t("triesCsv"), props.onSave, !props.onSave, "small")}</span></div>
    ${outputView("tries-output", props.output, 4, t)}`;
}

export function triesView(props: TriesProps, t: Translate): TemplateResult {
  const { seedCount: count } = props.toolbar;
  const label = count > 1 ? t("runTries", { count: whole(count) }) : t("runOneTry");
  return html`${toolbarView(props.toolbar, label, questionView(props.question, t), t)}
    ${props.problems.map((problem) => problem && errorLine(problem))}
    ${props.rows.length > 0 ? squaresTable(props, t) : nothing}${chosenView(props, t)}`;
}
