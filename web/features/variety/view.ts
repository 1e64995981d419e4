import { html, nothing, type TemplateResult } from "lit";
import type { Translate } from "../../strings/translate.ts";
import { type Action, hint, link, type Option, picker } from "../../ui/controls/basics.ts";
import { noticeLine } from "../../ui/controls/notices.ts";
import { part } from "../../ui/parts.ts";
import { type Toolbar, toolbarView } from "../../ui/tries/toolbar-view.ts";
import {
  figuresOf,
  legendView,
  type Measure,
  type PlotLine,
  type Plotted,
  plotView,
} from "./plot-view.ts";

/** The point whose texts are open. */
interface Opened {
  point: Plotted;
  start: string;
  texts: { seed: string; text: string; isUsed: boolean; onUse: Action }[];
  onShow(): void;
}

export interface VarietyProps {
  toolbar: Toolbar;
  swept: string;
  /** Undefined under a lock. */
  onSwept: ((swept: string) => void) | undefined;
  /** Each has a plot. */
  measures: Measure[];
  isCutShort: boolean;
  lines: PlotLine[];
  opened: Opened | undefined;
}

function openedView({ point, start, texts, onShow }: Opened, t: Translate): TemplateResult {
  const textView = ({ seed, text, isUsed, onUse }: Opened["texts"][number]): TemplateResult =>
    html`<li><span class="hint">${t("oneSeed", { seed })}</span> <span class="passage" part=${part("passage")}><span class="given">${start}</span>${text.replaceAll("\n", "↵\u200B")}</span>
      ${isUsed ? html`${t("textUsed")} ${link(t("showLine"), onShow)}` : onUse && link(t("useText"), onUse)}</li>`;
  return html`<p><b>${point.label}</b> <span class="hint">${figuresOf(point, t)}</span></p><ul class="samples">${texts.map(textView)}</ul>`;
}

export function varietyView(props: VarietyProps, t: Translate): TemplateResult {
  const { lines, opened, toolbar, onSwept } = props;
  const sweeps: Option[] = [
    ["temperature", t("temperature")],
    ["own", t("ownSetting")],
    ["tries", t("asUnderTries")],
  ];
  const own = picker(t("swept"), sweeps, props.swept, (swept) => onSwept?.(swept), !onSwept);
  const isComing = toolbar.count > 0 || toolbar.onStop;
  const plots = html`${legendView(lines)}
    <div class="variety-plots">${props.measures.map((measure) => plotView(lines, measure, t))}</div>`;
  return html`${toolbarView(toolbar, t("runVariety"), own, t)}
    ${hint(t("varietyHint"))}${props.isCutShort ? noticeLine(t("textsCutShort")) : nothing}${plots}
    <div role="status">${opened ? openedView(opened, t) : hint(t(isComing ? "choosePoint" : "startVariety"))}</div>`;
}
