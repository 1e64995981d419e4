// The settings of a count model, and the rest of its panel.

import { html, nothing, type TemplateResult } from "lit";
import { CONTEXTS, type Counting } from "../../sources/counting.ts";
import type { Translate } from "../../strings/translate.ts";
import { type Action, button, hint, picker, segments } from "../../ui/controls/basics.ts";
import { noticeLine } from "../../ui/controls/notices.ts";
import { rangeInput } from "../../ui/form/range.ts";
import { part } from "../../ui/parts.ts";
import { smoothingOptions, unitOptions } from "../../ui/text/counting-names.ts";
import { type CopiedProps, copiedView } from "./copied-view.ts";
import { endingView, type FollowersProps, placesView, tableView } from "./followers-view.ts";
import { fallbackView, sentenceView } from "./sentence-view.ts";

export interface ControlProps extends Counting {
  isLocked: boolean;
  onSet(changes: Partial<Counting>): void;
  onDrag(context: number): void;
  onRelease(): void;
}

export interface Counted {
  followers: FollowersProps;
  /** Of a token that the text lacks, where that cuts the context short. */
  notices: string[];
  copied: CopiedProps;
}

interface WithText {
  controls: ControlProps;
  /** Undefined while the text is being counted. */
  counted: Counted | undefined;
  waiting: string | undefined;
  /** Where the source is another model. */
  offer: { name: string; onUse: Action; onChooseText: Action } | undefined;
}

export type CountsProps = WithText | { onChooseText: Action };

function controlsView(props: ControlProps, t: Translate): TemplateResult {
  const { smoothing, isLocked, onSet } = props;
  const slider = rangeInput({
    label: t("looksBack"),
    min: CONTEXTS.least,
    max: CONTEXTS.most,
    step: 1,
    value: props.context,
    isDisabled: isLocked,
    onDrag: (text) => props.onDrag(Number(text)),
    onRelease: props.onRelease,
  });
  return html`<div class="panel-tools count-controls">
    ${segments("unit", t("countUnit"), unitOptions(t), props.unit, (unit) => onSet({ unit }), isLocked)}
    <span class="looks-back"><b aria-hidden="true">${t("looksBack")} ${props.context}</b>${slider}</span>
    ${picker(t("countSmoothing"), smoothingOptions(smoothing, t), smoothing, (chosen) => onSet({ smoothing: chosen }), isLocked)}
  </div>`;
}

function countedView({ followers, notices, copied }: Counted, t: Translate): TemplateResult {
  return html`<div class="counted ${followers.smoothing === 0 ? "" : "smoothed"}" part=${part("counted")}>
    ${endingView(followers, t)}${notices.map(noticeLine)}${fallbackView(followers, t)}
    <div class="count-pair">${tableView(followers, t)}${placesView(followers, t)}</div>
    ${sentenceView(followers, t)}</div>${copiedView(copied, t)}`;
}

export function countsView(props: CountsProps, t: Translate): TemplateResult {
  if ("onChooseText" in props) {
    const { onChooseText } = props;
    return html`<div class="toolbar">${onChooseText && button(t("chooseText"), onChooseText)}${hint(t("countsNeedText"))}</div>`;
  }
  const { controls, counted, waiting, offer } = props;
  const offered =
    offer &&
    html`<div class="toolbar">${offer.onUse ? button(t("useCounts"), offer.onUse) : nothing}${offer.onChooseText && button(t("chooseText"), offer.onChooseText)}${hint(t("otherSource", { name: offer.name }))}</div>`;
  return html`${controlsView(controls, t)}${offered}
    ${counted ? countedView(counted, t) : waiting && hint(waiting)}`;
}
