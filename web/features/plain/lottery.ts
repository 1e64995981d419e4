// A step as a few bars and one sentence. Both give the chances of the draw, after every setting.

import type { Step } from "../../engine/api.ts";
import type { Source } from "../../sources/source.ts";
import type { Translate } from "../../strings/translate.ts";
import type { Display } from "../../ui/chart/display.ts";
import { howOften, inSentence, type Name, nameOf, wholePercent } from "./names.ts";

/** No label holds it, and a token that does is spelled out. */
const MARK = "\u0001";

export interface Bar {
  name: Name;
  figure: string;
  chance: number;
  isPicked: boolean;
}

export interface Lottery {
  bars: Bar[];
  /** The chance of all the tokens that have no bar, if they have any. */
  rest: string | undefined;
  /** Why some have none. */
  omission: string;
  /** In three parts, of which the second names the pick. */
  sentence: string[];
}

function likeliest({ order, probabilities }: Step, count: number): number[] {
  const chanceOf = (id = -1): number => probabilities[id] ?? 0;
  const best: number[] = [];
  for (let rank = 0; rank < order.length; rank++) {
    const id = order[rank] as number;
    if (chanceOf(id) <= chanceOf(best[count - 1])) continue;
    best.push(id);
    best.sort((a, b) => chanceOf(b) - chanceOf(a)).splice(count);
  }
  return best;
}

function restOf({ probabilities }: Step, ids: readonly number[]): string | undefined {
  let chance = 0;
  for (let id = 0; id < probabilities.length; id++)
    if (!ids.includes(id)) chance += probabilities[id] as number;
  return chance > 0 ? wholePercent(chance) : undefined;
}

/** The slider is the only setting in sight, so any other has to be pointed out. */
function omissionOf({ modelProbabilities, removedBy, stages }: Step, t: Translate): string {
  let [leastKept, mostRemoved] = [1, 0];
  for (let id = 0; id < removedBy.length; id++) {
    const [by, chance] = [removedBy[id] as number, modelProbabilities[id] as number];
    const stage = by > 0 ? stages[by - 1]?.name : undefined;
    if (stage === "temperature" || stage === "greedy") return t("leftOutByCareful");
    if (stage) mostRemoved = Math.max(mostRemoved, chance);
    else if (by === 0) leastKept = Math.min(leastKept, chance);
  }
  if (mostRemoved === 0) return "";
  return t(mostRemoved <= leastKept ? "unlikelyLeftOut" : "someLeftOut");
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
  const barOf = (id: number): Bar => {
    const chance = step.probabilities[id] ?? 0;
    const name = nameOf(source, id, before, t);
    return { name, figure: wholePercent(chance), chance, isPicked: id === pick?.id };
  };
  // A record's token may be none of this source's.
  const name =
    pick && pick.id === undefined ? { text: pick.token, isLiteral: true } : barOf(subject).name;
  return {
    bars: ids.map(barOf),
    rest: restOf(step, ids),
    omission: omissionOf(step, t),
    sentence: sentenceOf(display, pick ? (pick.id ?? -1) : favourite, name, t).split(MARK),
  };
}
