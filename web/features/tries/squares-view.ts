// A row for each value of the setting, with a square for each seed.

import { html, nothing, type TemplateResult } from "lit";
import type { Translate } from "../../strings/translate.ts";
import type { Action } from "../../ui/controls/basics.ts";
import { part } from "../../ui/parts.ts";
import { percent, whole } from "../../ui/text/numbers.ts";

export interface Square {
  seed: string;
  text: string;
  sign: { kind: "yes" | "no" | "repeated"; text: string };
}

export interface SquareRow {
  /** Of the setting that is varied, alone and with its name. */
  value: string | undefined;
  name: string | undefined;
  isChosen: boolean;
  choose(): void;
  /** Undefined for a seed that is still to be drawn. */
  squares: (Square | undefined)[];
  /** Whether it has more, which show once it is chosen. */
  isCut: boolean;
  opener: ((index: number) => Action) | undefined;
  drawn: number;
  right: number;
  passAtK: number | undefined;
  different: number;
  commonest: number;
}

export interface Squares {
  rows: SquareRow[];
  varied: string | undefined;
  /** The heading of the squares. */
  seeds: string;
  hasExpect: boolean;
  hasSigns: boolean;
  k: number;
}

/** They are no tab stops: the list of answers opens the same texts. */
function squaresView(
  { squares, isCut, opener }: SquareRow,
  props: Squares,
  t: Translate,
): TemplateResult {
  const [right, wrong, seedWord] = [t("isRight"), t("isWrong"), t("seed")];
  const square = (each: Square | undefined): TemplateResult => {
    if (!each) return html`<li aria-hidden="true"></li>`;
    const { seed, text, sign } = each;
    const verdict = !props.hasExpect ? "" : `, ${sign.kind === "yes" ? right : wrong}`;
    return html`<li class=${sign.kind} part=${part("try")} title="${seedWord} ${seed}${verdict}: ${text}">${props.hasSigns ? sign.text : nothing}</li>`;
  };
  const clicked = (event: Event): void => {
    const { children } = event.currentTarget as Element;
    const open = opener?.([...children].indexOf(event.target as Element));
    // Opening it chooses its row too, in the same Undo.
    if (open) event.stopPropagation();
    open?.();
  };
  return html`<ol class="squares ${props.hasSigns ? "" : "many"} ${isCut ? "cut-short" : ""} ${opener ? "opening" : ""}"
    @click=${clicked}>${squares.map(square)}</ol>`;
}

function rowView(row: SquareRow, props: Squares, t: Translate): TemplateResult {
  const of = (count: number): string =>
    t("countOf", { count: whole(count), total: whole(row.drawn) });
  const [first, second] = props.hasExpect
    ? [of(row.right), row.passAtK === undefined ? "–" : percent(row.passAtK)]
    : [whole(row.different), of(row.commonest)];
  const heading = html`<th scope="row"><button type="button" class="quiet" part=${part("button")} aria-label=${row.name ?? ""}
    aria-pressed=${row.isChosen} @click=${row.choose}>${row.value}</button></th>`;
  return html`<tr class=${row.isChosen && props.varied ? "chosen" : ""} part=${part("tries-row")} @click=${row.choose}>
    ${props.varied ? heading : nothing}<td class="of-squares">${squaresView(row, props, t)}</td>
    <td>${row.drawn > 0 ? first : "–"}</td><td>${row.drawn > 0 ? second : "–"}</td></tr>`;
}

export function squaresTable(props: Squares, t: Translate): TemplateResult {
  const headings = props.hasExpect
    ? [t("rightCount"), t("anyOfK", { k: props.k })]
    : [t("differentAnswers"), t("commonestAnswer")];
  return html`<table class="try-rows" aria-label=${t("tries")}>
    <thead><tr>${props.varied ? html`<th scope="col">${props.varied}</th>` : nothing}<th scope="col" class="of-squares">${props.seeds}</th>
      ${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
    <tbody>${props.rows.map((row) => rowView(row, props, t))}</tbody></table>`;
}
