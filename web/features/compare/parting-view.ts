// Why two lanes part: a sentence, and on request their two tables.

import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import type { Message } from "../../strings/message.ts";
import { stageInSentence, type Translate } from "../../strings/translate.ts";
import type { Chart } from "../../ui/chart/chart.ts";
import { explanation } from "../../ui/chart/explanation.ts";
import { chartView } from "../../ui/chart/table-view.ts";
import { hint, type Option, picker, toggle } from "../../ui/controls/basics.ts";
import { errorLine } from "../../ui/controls/notices.ts";
import { bringIntoView } from "../../ui/layout/keep-in-view.ts";
import { part } from "../../ui/parts.ts";
import { apart } from "../../ui/text/numbers.ts";
import { quoted } from "../../ui/text/tokens.ts";
import { laneName } from "../../workspace/records/replay.ts";
import type { Pair } from "./lanes.ts";
import { type Parting, usesU } from "./parting.ts";

const REASONS = {
  model: "partedModel",
  modelAndU: "partedModelAndU",
  reading: "partedReading",
  position: "partedPosition",
  noise: "partedNoise",
  best: "partedBest",
  sole: "partedSole",
  seed: "partedSeed",
  ranges: "partedRanges",
  seedAndRanges: "partedSeedAndRanges",
} as const;

export interface PartingProps {
  laneCount: number;
  pair: Pair;
  /** Or why it cannot be explained. True while a model reads its way there. */
  parting: Parting | Message | true | undefined;
  /** Whether one text is longer, as while a lane catches up. */
  isUneven: boolean;
  /** One for each of the pair, while they are shown. */
  charts: Chart[] | undefined;
  onPair(pair: Pair): void;
  onCharts(): void;
}

function reasonFor({ sides, cause }: Parting, t: Translate): string {
  const [a, b] = sides;
  const [u = "", secondU = ""] = apart([a.step.u, b.step.u, 1]);
  if (cause.kind === "undrawn") {
    const { side } = cause;
    return `${t("partedUndrawn", { lane: laneName(side.lane) })} ${explanation(side, t)}`;
  }
  if (cause.kind === "beams" || cause.kind === "typedText")
    return t(cause.kind === "beams" ? "partedBeams" : "partedTyped", {
      lane: laneName(cause.lane),
    });
  if (cause.kind === "removed") {
    const isSameU = sides.some(usesU) && a.step.u === b.step.u;
    return t(isSameU ? "partedRemoved" : "partedRemovedAlone", {
      u,
      stage: stageInSentence(cause.stage, t),
      token: quoted(cause.token, t),
      lane: laneName(cause.lane),
    });
  }
  const tokens = { firstToken: quoted(a.token, t), secondToken: quoted(b.token, t) };
  if (cause.kind === "rounding") {
    const values = [a.step.u, ...sides.flatMap(({ step }) => [step.low, step.high])];
    const [same = "", low = "", high = "", secondLow = "", secondHigh = ""] = apart(values);
    return t("partedRounding", { ...tokens, u: same, low, high, secondLow, secondHigh });
  }
  return t(REASONS[cause.kind], { u, secondU, ...tokens });
}

export function whyParted(parting: Parting, t: Translate): string {
  const [first = "", second = ""] = parting.sides.map(({ lane }) => laneName(lane));
  const [step, secondStep] = [parting.indices[0] + 1, parting.indices[1] + 1];
  const where = t(step === secondStep ? "parted" : "partedInText", {
    first,
    second,
    step,
    secondStep,
  });
  return `${where} ${reasonFor(parting, t)}`;
}

/** Choosing the other one's lane swaps the two. */
function pairPickers({ laneCount, pair: [a, b], onPair }: PartingProps, t: Translate): unknown {
  const entries = Array.from({ length: laneCount }, (_, i): Option<number> => [i, laneName(i)]);
  return [
    picker(t("firstOfPair"), entries, a, (to) => onPair([to, to === b ? a : b])),
    picker(t("secondOfPair"), entries, b, (to) => onPair([to === a ? b : a, to])),
  ];
}

export function partingView(props: PartingProps, t: Translate): TemplateResult {
  const { pair, parting, charts } = props;
  const isExplained = typeof parting === "object" && "sides" in parting;
  const why = t("whyParted", { lane: laneName(pair[1]) });
  const table = (chart: Chart, side: number): TemplateResult => {
    const name = t("lane", { lane: laneName(pair[side] ?? 0) });
    const caption = html`<span class="caption"><b>${name}</b></span>`;
    return chartView(chart, { name, caption }, t);
  };
  const agreement = props.isUneven ? "agreeSoFar" : "notParted";
  const otherwise =
    typeof parting === "object" && "code" in parting
      ? errorLine(t(parting))
      : hint(t(parting ? "reading" : agreement));
  return html`<div class="toolbar">${pairPickers(props, t)}
      ${isExplained ? toggle(why, !!charts, props.onCharts, "small") : nothing}</div>
    <div role="status">${isExplained ? html`<p part=${part("parting")}>${whyParted(parting, t)}</p>` : otherwise}</div>
    ${charts ? html`<div class="pair" ${ref(bringIntoView)}>${charts.map(table)}</div>` : nothing}`;
}
