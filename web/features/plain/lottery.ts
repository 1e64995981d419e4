// A step as a few bars and one sentence. Both give the chances of the draw, after every setting.

import type { Step } from "../../engine/api.ts";
import type { Source } from "../../sources/source.ts";
import type { Translate } from "../../strings/translate.ts";
import type { Display } from "../../ui/chart/display.ts";
import { whole } from "../../ui/text/numbers.ts";
import { howOften, inSentence, type Name, nameOf, wholePercent } from "./names.ts";

/** The chance that fills a row. The scale holds still until some bar needs more room. */
const FULL_ROW = 0.6;
/** No label holds it, and a token that does is spelled out. */
const MARK = "\u0001";

export interface Bar {
  name: Name;
  figure: string;
  /** As a share of the row. */
  length: number;
  isPicked: boolean;
}

export interface Lottery {
  bars: Bar[];
  /** All the tokens that have no bar. */
  rest: { figure: string; note: string } | undefined;
  /** In three parts, of which the second names the pick. */
  sentence: string[];
}

/** Those that a setting has ruled out come last, so that the slider empties a row and keeps it. */
function likeliest({ order, probabilities, modelProbabilities }: Step, count: number): number[] {
  const chanceOf = (id = -1): number => probabilities[id] ?? -1;
  const best: number[] = [];
  for (let rank = 0; rank < order.length; rank++) {
    const id = order[rank] as number;
    if (chanceOf(id) <= chanceOf(best[count - 1])) continue;
    if (chanceOf(id) === 0 && modelProbabilities[id] === 0) continue;
    best.push(id);
    best.sort((a, b) => chanceOf(b) - chanceOf(a)).splice(count);
  }
  return best;
}

function restOf(step: Step, ids: readonly number[], t: Translate): Lottery["rest"] {
  const { probabilities, removedBy, stages } = step;
  let [chance, ruledOut] = [0, 0];
  for (let id = 0; id < probabilities.length; id++) {
    if (ids.includes(id)) continue;
    chance += probabilities[id] as number;
    if (removedBy[id] && (removedBy[id] as number) <= stages.length) ruledOut++;
  }
  if (chance === 0 && ruledOut === 0) return undefined;
  const note = ruledOut > 0 ? t("ruledOut", { count: whole(ruledOut) }) : "";
  return { figure: wholePercent(chance), note };
}

function sentenceOf({ step, pick }: Display, id: number, name: Name, t: Translate): string {
  const chance = step.probabilities[id] ?? 0;
  const token = pick ? MARK + inSentence(name) + MARK : inSentence(name);
  const values = { token, often: howOften(chance, t) };
  if (pick && (pick.forced || pick.draft || id !== step.id))
    return t(chance > 0 ? "notByLottery" : "neverByLottery", values);
  if (step.keptCount === 1) return t(pick ? "hadOnlyOne" : "hasOnlyOne", values);
  return t(pick ? "lotteryDrew" : "lotteryWillDraw", values);
}

/** `before` is the text that the step follows. A pick from further down takes the last bar. */
export function lotteryOf(
  display: Display,
  source: Source,
  before: string,
  count: number,
  t: Translate,
): Lottery {
  const { step, pick } = display;
  const ids = likeliest(step, count);
  const [favourite = 0] = ids;
  const subject = pick?.id ?? favourite;
  if (!ids.includes(subject)) ids.splice(count - 1, 1, subject);
  const full = Math.max(FULL_ROW, step.probabilities[favourite] ?? 0);
  const barOf = (id: number): Bar => {
    const chance = step.probabilities[id] ?? 0;
    const name = nameOf(source, id, before, t);
    return { name, figure: wholePercent(chance), length: chance / full, isPicked: id === pick?.id };
  };
  // A record's token may be none of this source's.
  const name =
    pick && pick.id === undefined ? { text: pick.token, isLiteral: true } : barOf(subject).name;
  return {
    bars: ids.map(barOf),
    rest: restOf(step, ids, t),
    sentence: sentenceOf(display, pick ? (pick.id ?? -1) : favourite, name, t).split(MARK),
  };
}
