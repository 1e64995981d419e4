// What the counts say, in words, with the working of any smoothing.

import { html, nothing, type TemplateResult } from "lit";
import { visible } from "../../sources/spelling.ts";
import type { StringKey, Translate } from "../../strings/translate.ts";
import { noticeLine } from "../../ui/controls/notices.ts";
import { part } from "../../ui/parts.ts";
import { headOf } from "../../ui/text/drawn-text.ts";
import { exact, finePercent, significant, termsToGive, whole } from "../../ui/text/numbers.ts";
import { isolated, quoted } from "../../ui/text/tokens.ts";
import type { FollowersProps } from "./followers-view.ts";

const LONGEST_QUOTE = 120;
/** Stands for the token until the sentence is cut there. No quote holds it. */
const TOKEN = "\0";

function quote(text: string, { unit }: FollowersProps): string {
  const shown =
    unit === "word" ? text.replace(/^ /, "").split(" ").map(visible).join(" ") : visible(text);
  return `“${isolated(headOf(shown, LONGEST_QUOTE))}”`;
}

export function fallbackView(props: FollowersProps, t: Translate): unknown {
  const { dropped, context } = props.ending;
  if (!dropped) return nothing;
  const values = { whole: quote(dropped + context, props), context: quote(context, props) };
  return noticeLine(t(context ? "fellBack" : "fellBackWholly", values));
}

function working({ smoothing, table, vocabularySize }: FollowersProps, t: Translate): unknown {
  const { chosen, kinds, shorter } = table;
  const [times, total, size] = [chosen.times, table.total, vocabularySize].map(whole);
  const equation = (above: string, below: string): TemplateResult =>
    html`<span class="working">(${times} + ${above}) ÷ (${total} + ${below}) = ${finePercent(chosen.probability)}</span>`;
  if (smoothing === 0) return t("allItKnows");
  if (smoothing !== "interpolated") {
    const k = exact(smoothing);
    return html`${t("addsK", { k, count: whole(vocabularySize) })} ${equation(k, `${k} × ${size}`)}`;
  }
  const [mixed = significant(shorter)] =
    termsToGive(
      chosen.probability,
      finePercent,
      [(more) => significant(shorter, 2 + more)],
      (p) => (chosen.times + kinds * p) / (table.total + kinds),
    ) ?? [];
  return html`${t("interpolates", { shorter: mixed, count: whole(kinds) })} ${equation(`${whole(kinds)} × ${mixed}`, whole(kinds))}`;
}

function labelFor({ ending, table: { chosen, total } }: FollowersProps): StringKey {
  if (!ending.context) return "withoutContext";
  if (chosen.times === 0) return "goesOnNever";
  if (chosen.times < total) return "goesOn";
  return total === 1 ? "goesOnOnce" : "goesOnAlways";
}

export function sentenceView(props: FollowersProps, t: Translate): TemplateResult {
  const { ending, table } = props;
  const { chosen, total } = table;
  const [before, after] = t(labelFor(props), {
    context: quote(ending.context, props),
    times: whole(chosen.times),
    total: whole(total),
    token: TOKEN,
  }).split(TOKEN);
  return html`<p class="count-sentence" part=${part("explanation")}>${before}<b>${quoted(headOf(chosen.token, LONGEST_QUOTE), t)}</b>${after} ${working(props, t)}</p>`;
}
