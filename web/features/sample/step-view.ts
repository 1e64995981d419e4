// The step on screen: the sliders that do not fit on the table, the table, and the sentence.

import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { readNumber } from "../../sources/spelling.ts";
import type { Caption } from "../../ui/chart/caption.ts";
import type { ColumnKey } from "../../ui/chart/columns.ts";
import type { Pipeline } from "../../ui/chart/current.ts";
import type { CutHandle } from "../../ui/chart/cut-view.ts";
import { chartView, type TableParts } from "../../ui/chart/table-view.ts";
import { explanation } from "../../ui/explanation.ts";
import { inFieldWords } from "../../ui/field-words.ts";
import { errorFor, slider, sliderPair } from "../../ui/fields.ts";
import type { Form } from "../../ui/form.ts";
import { link, noticeLine, toggle } from "../../ui/pieces.ts";
import type { Translate } from "../../ui/strings.ts";
import {
  type Controls,
  type Field,
  isOff,
  sliderOf,
  slidersOf,
  stageOf,
} from "../../workspace/controls.ts";

/** No label holds it, and a token that does is spelled out. */
const MARK = "\u0001";

export interface StepProps extends Pipeline {
  form: Form;
  caption: Caption;
  /** The controls as they were for a past step. */
  drawnWith: Controls | undefined;
  cut: CutHandle | undefined;
  more: { label: "showAll" | "showMore"; show(): void } | undefined;
  onFewer: (() => void) | undefined;
  onColumn(key: ColumnKey): void;
  /** Between the last pick and the next table. Undefined before the first draw. */
  onSwitch: (() => void) | undefined;
  /** Turns forcing on and off. While it is on, `onForce` takes a token. */
  onForcing: (() => void) | undefined;
  onForce: ((id: number) => void) | undefined;
}

/** On a phone, one column at a time stands beside the chance. Moving a slider shows its own. */
function chooserView({ form, all, chart, onColumn }: StepProps, t: Translate): TemplateResult {
  const isShown = (key: ColumnKey): boolean => chart.columns.some((column) => column.key === key);
  return html`<div class="sliders">${slidersOf(form.values.mode).map(
    (field) => html`<div @input=${() => onColumn(stageOf(field))}>${slider(form, field, t)}</div>`,
  )}</div>
    <div class="chooser" role="group" aria-label=${t("columns")}><span aria-hidden="true">${t("columns")}</span>${all
      .slice(0, -1)
      .map((key, index) =>
        toggle(
          html`<span class="number" aria-hidden="true">${index + 1}</span> ${t(key)}`,
          isShown(key),
          () => onColumn(key),
        ),
      )}</div>`;
}

function foldedView({ form, all, chart, onColumn }: StepProps, t: Translate): unknown {
  const folded = all.filter((key) => !chart.columns.some((column) => column.key === key));
  const item = (key: ColumnKey): TemplateResult => {
    const field = slidersOf(form.values.mode).find((each) => stageOf(each) === key);
    const number = all.indexOf(key) + 1;
    const label = t("showColumn", { number, stage: t(key) });
    if (!field) return html`<div>${link(label, () => onColumn(key))}</div>`;
    const title = html`<button type="button" part="button" class="link unfold" aria-label=${label}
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
  if (!slidersOf(drawnWith.mode).includes(field)) return t("notUsed");
  if (readNumber(then) === readNumber(now)) return undefined;
  return t("drawnAt", { value: isOff(field.control, then) ? t("off") : then });
}

function tableParts(props: StepProps, tools: Tools, t: Translate): TableParts & { under: unknown } {
  const { form, caption, withSlider, more, onFewer, onSwitch, chart } = props;
  const links = html`<span class="links">
    ${onSwitch ? link(t(chart.display.pick ? "showNext" : "showLast"), onSwitch) : nothing}
    ${more || onFewer ? link(t(more?.label ?? "showFewer"), () => (more?.show ?? onFewer)?.()) : nothing}
    ${more && onFewer ? link(t("showFewer"), onFewer) : nothing}</span>`;
  const settings = caption.settings.map(
    (text, index, { length }) => html`<span>${text}${index + 1 < length ? " ·" : ""}</span> `,
  );
  const title = html`<span class="what"><b>${caption.title}</b> <bdi>${settings}</bdi></span>`;
  const isNarrow = !chart.stripHeight;
  return {
    name: [caption.title, ...caption.settings].join(", "),
    caption: html`<span class="caption">${title}${isNarrow ? nothing : links}</span>`,
    under: isNarrow
      ? html`<div class="table-tools">${tools.force}${tools.key}${links}</div>`
      : nothing,
    headOf(key) {
      if (key === "token") return { control: isNarrow ? nothing : tools.key };
      if (key === "theDraw") return { control: tools.force };
      const field = withSlider.includes(key) && sliderOf(key);
      return field ? { control: sliderPair(form, field, t), note: noteUnder(props, field, t) } : {};
    },
    errors: withSlider
      .flatMap((key) => sliderOf(key) ?? [])
      .filter(({ control }) => control in form.errors)
      .map(({ control }) => errorFor(form, control)),
    cut: props.cut,
    onForce: props.onForce,
  };
}

interface Tools {
  force: unknown;
  key: unknown;
}

export function stepView(props: StepProps, key: unknown, t: Translate): TemplateResult {
  const { chart, onForcing, onForce } = props;
  const force = onForcing ? toggle(t("forceToggle"), !!onForce, onForcing, "small") : nothing;
  const sentence = explanation(chart.display, t, (text) => MARK + text + MARK)
    .split(MARK)
    .map((text, index) => (index % 2 ? html`<b>${text}</b>` : text));
  const parts = tableParts(props, { force, key }, t);
  return html`${chart.display.step.notices.map((text) => noticeLine(inFieldWords(text, t)))}
    ${chart.stripHeight ? foldedView(props, t) : chooserView(props, t)}
    ${chartView(chart, parts, t)}
    <p class="explanation ${onForce ? "asking" : ""}" part="explanation">${onForce ? t("forceHint") : sentence}</p>
    ${parts.under}`;
}
