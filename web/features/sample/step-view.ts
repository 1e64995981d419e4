// The strip and the table of the step on screen.

import { html, nothing, type TemplateResult } from "lit";
import type { Display } from "../../ui/display.ts";
import { button, noticeLine } from "../../ui/pieces.ts";
import type { Translate } from "../../ui/strings.ts";
import { explanation, stripView } from "../../ui/strip.ts";
import { tableView } from "../../ui/table.ts";
import { TABLE_ROWS } from "../../ui/table-rows.ts";

const ROWS_AT_A_TIME = 200;

export interface StepProps {
  display: Display;
  caption: string;
  extraRows: number;
  onExtraRows(count: number): void;
  /** Between the last pick and the next table. Undefined before the first draw. */
  onSwitch: (() => void) | undefined;
  onForce: ((id: number) => void) | undefined;
}

function tools(props: StepProps, t: Translate): TemplateResult {
  const { display, extraRows, onExtraRows, onSwitch } = props;
  const hidden = display.step.order.length - TABLE_ROWS - extraRows;
  const more = hidden > 1 && t(hidden > ROWS_AT_A_TIME ? "showMore" : "showAll");
  const fewer = extraRows > 0 && t("showFewer");
  const toggle = more || fewer;
  const link = (label: string, action: () => void): unknown => button(label, action, false, "link");
  return html`<div class="table-tools">
    ${onSwitch ? link(t(display.pick ? "showNext" : "showLast"), onSwitch) : nothing}
    ${toggle ? link(toggle, () => onExtraRows(more ? extraRows + ROWS_AT_A_TIME : 0)) : nothing}
    ${more && fewer ? link(fewer, () => onExtraRows(0)) : nothing}
  </div>`;
}

export function stepView(props: StepProps, t: Translate): TemplateResult {
  const { display, caption, extraRows, onForce } = props;
  return html`
    ${display.step.notices.map(noticeLine)}
    <p class="explanation" part="explanation">${explanation(display, t)}</p>
    ${stripView(display, t)}
    <div class="table-area ${display.step.order.length > TABLE_ROWS ? "full" : ""}">
      ${tools(props, t)}
      ${tableView(display, { caption, rows: TABLE_ROWS + extraRows, onForce }, t)}
    </div>`;
}
