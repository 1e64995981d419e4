// The step on screen: the controls that do not fit on the table, the table, and the sentence.

import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { readNumber } from "../../sources/spelling.ts";
import type { Message } from "../../strings/message.ts";
import { decimal } from "../../strings/numerals.ts";
import type { Translate } from "../../strings/translate.ts";
import type { Caption } from "../../ui/chart/caption.ts";
import type { Chart } from "../../ui/chart/chart.ts";
import { type ChooserProps, chooserView } from "../../ui/chart/chooser-view.ts";
import type { ColumnKey } from "../../ui/chart/columns.ts";
import type { CutHandle } from "../../ui/chart/cut-view.ts";
import { sentenceView, stripView } from "../../ui/chart/strip-view.ts";
import { captionView, chartView, type TableExtras } from "../../ui/chart/table-view.ts";
import { link, toggle } from "../../ui/controls/basics.ts";
import { errorLine, noticeLine } from "../../ui/controls/notices.ts";
import { errorFor, slider, sliderPair } from "../../ui/form/fields.ts";
import type { Form } from "../../ui/form/form.ts";
import { part } from "../../ui/parts.ts";
import { type Controls, type Field, isOff, slidersOf, stageOf } from "../../workspace/controls.ts";

export interface StepProps extends ChooserProps {
  form: Form;
  sliders: Field[];
  caption: Caption;
  /** A second table, or why it cannot be made. */
  secondTable: { chart: Chart; caption: Caption } | Message | undefined;
  /** The controls as they were for a past step. */
  drawnWith: Controls | undefined;
  cut: CutHandle | undefined;
  isDragging: boolean;
  /** On a phone the draw comes first, to be in sight with the button that makes it. */
  isDrawFirst: boolean;
  more: { label: "showAll" | "showMore"; show(): void } | undefined;
  onFewer: (() => void) | undefined;
  /** Between the last pick and the next table. Undefined before the first draw. */
  onSwitch: (() => void) | undefined;
  /** Turns forcing on and off. While it is on, `onForce` takes a token. */
  onForcing: (() => void) | undefined;
  onForce: ((id: number) => void) | undefined;
}

/** On a phone, columns take turns. Moving a slider shows its own. */
function narrowControls(props: StepProps, t: Translate): TemplateResult {
  const { form, onColumn, withSlider } = props;
  const above = props.sliders.filter((field) => !withSlider.includes(stageOf(field)));
  const sliders = above.map(
    (field) => html`<div @input=${() => onColumn(stageOf(field))}>${slider(form, field, t)}</div>`,
  );
  return html`${above.length > 0 ? html`<div class="sliders">${sliders}</div>` : nothing}
    ${chooserView(props, t)}`;
}

function foldedView({ form, sliders, all, chart, onColumn }: StepProps, t: Translate): unknown {
  const folded = all.filter((key) => !chart.columns.some((column) => column.key === key));
  const item = (key: ColumnKey): TemplateResult => {
    const field = sliders.find((each) => stageOf(each) === key);
    const number = all.indexOf(key) + 1;
    const label = t("showColumn", { number, stage: t(key) });
    if (!field) return html`<div>${link(label, () => onColumn(key))}</div>`;
    const title = html`<button type="button" part=${part("button")} class="link unfold" aria-label=${label}
      @click=${() => onColumn(key)}><span class="number">${number}</span> ${t(key)}</button>`;
    return slider(form, field, t, title);
  };
  return folded.length > 0
    ? html`<div class="sliders folded">${repeat(folded, String, item)}</div>`
    : nothing;
}

/** A control shows what the next draw will use. A past table says where that is not what it used. */
function noteUnder({ form, drawnWith }: StepProps, field: Field, t: Translate): string | undefined {
  if (!drawnWith) return undefined;
  const [then, now] = [drawnWith[field.control], form.values[field.control]];
  if (!slidersOf(drawnWith).some(({ key }) => key === field.key)) return t("notUsed");
  if (readNumber(then) === readNumber(now)) return undefined;
  return t("drawnAt", { value: isOff(field.control, then) ? t("off") : decimal(then) });
}

/** Each is undefined where it is not on offer. */
type Tools = Record<"force" | "key" | "links", unknown>;

function linksView({ more, onFewer, onSwitch, chart }: StepProps, t: Translate): unknown {
  if (!onSwitch && !more && !onFewer) return undefined;
  return html`<span class="links">
    ${onSwitch ? link(t(chart.display.pick ? "showNext" : "showLast"), onSwitch) : nothing}
    ${more || onFewer ? link(t(more?.label ?? "showFewer"), () => (more?.show ?? onFewer)?.()) : nothing}
    ${more && onFewer ? link(t("showFewer"), onFewer) : nothing}</span>`;
}

function tableExtras(props: StepProps, tools: Partial<Tools>, t: Translate): TableExtras {
  const { form, withSlider } = props;
  const onTop = props.sliders.filter((field) => withSlider.includes(stageOf(field)));
  return {
    ...captionView(props.caption, t, tools.links),
    headOf(key) {
      if (key === "token") return { control: tools.key };
      if (key === "theDraw") return { control: tools.force };
      const field = onTop.find((each) => stageOf(each) === key);
      return field ? { control: sliderPair(form, field, t), note: noteUnder(props, field, t) } : {};
    },
    errors: onTop
      .filter(({ control }) => control in form.errors)
      .map(({ control }) => errorFor(form, control)),
    cut: props.cut,
    isDragging: props.isDragging,
    isStripApart: props.isDrawFirst,
    onForce: props.onForce,
  };
}

const explanationView = (chart: Chart, isForcing: boolean, t: Translate): TemplateResult =>
  html`<p class="explanation ${isForcing ? "asking" : ""}" part=${part("explanation")}>${
    isForcing ? t("forceHint") : sentenceView(chart, t)
  }</p>`;

const drawView = (chart: Chart, t: Translate): TemplateResult =>
  html`<div class="chart">${stripView(chart, t)}</div>${explanationView(chart, false, t)}`;

function tableView(chart: Chart, extras: TableExtras, t: Translate): TemplateResult {
  const isForcing = !!extras.onForce;
  // The hint stays beside the button that asks for it.
  const hasSentence = chart.hasStrip && (isForcing || !extras.isStripApart);
  return html`${chart.columns.length > 0 ? chartView(chart, extras, t) : [extras.caption, stripView(chart, t)]}
    ${hasSentence ? explanationView(chart, isForcing, t) : nothing}`;
}

/** One of a pair. Its caption stands outside its table, so that both tables start level. */
function sideView(chart: Chart, extras: TableExtras, t: Translate): TemplateResult {
  return html`<div part=${part("side")}><div class="side-caption ${chart.isNarrow ? "narrow" : ""}">${extras.caption}</div>
    <div>${tableView(chart, { ...extras, caption: nothing }, t)}</div></div>`;
}

export function stepView(props: StepProps, key: unknown, t: Translate): TemplateResult {
  const { chart, secondTable, isDragging, onForcing, onForce } = props;
  const force = onForcing && toggle(t("forceToggle"), !!onForce, onForcing, "small");
  const links = linksView(props, t);
  const onTop = chart.isNarrow ? {} : { key, links, force };
  const under = chart.isNarrow ? [force, key, links] : [chart.stripHeight ? undefined : force];
  const extras = tableExtras(props, onTop, t);
  const other =
    secondTable && "code" in secondTable
      ? html`<div part=${part("side")}>${errorLine(t(secondTable))}</div>`
      : secondTable &&
        sideView(secondTable.chart, { ...captionView(secondTable.caption, t), isDragging }, t);
  return html`${chart.display.step.messages.map((each) => noticeLine(t(each)))}
    ${props.isDrawFirst ? drawView(chart, t) : nothing}
    ${chart.isNarrow ? narrowControls(props, t) : foldedView(props, t)}
    ${other ? html`<div class="pair">${sideView(chart, extras, t)}${other}</div>` : tableView(chart, extras, t)}
    ${under.some(Boolean) ? html`<div class="table-tools flow">${under}</div>` : nothing}`;
}
