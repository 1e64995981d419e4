// How often each way of choosing among k tries ends with a right one. Each figure is the exact mean
// over all C(n, k) sets of k of the n tries, so nothing is sampled.

import { largestGroups } from "../../base/groups.ts";

export interface Candidate {
  /** What it votes for. */
  answer: string;
  isRight: boolean;
  logProbability: number;
}

/** Sums of the same terms in another order still tie. */
const TIE = 1e-9;
/** What is not certain stays below this, so that it is never printed as 100%. */
const NEARLY_ONE = 1 - 1e-9;

const sumOf = (terms: number[]): number => terms.reduce((sum, term) => sum + term, 0);
const rightIn = (all: readonly Candidate[]): number => all.filter(({ isRight }) => isRight).length;

/** C(n, 0) to C(n, most). */
function binomials(n: number, most: number): number[] {
  const row = [1];
  for (let j = 1; j <= most; j++) row.push(((row[j - 1] as number) * Math.max(0, n - j + 1)) / j);
  return row;
}

/** 1 − C(n − c, k) / C(n, k), as a product of ratios, which cannot overflow. */
export function passAtK(n: number, c: number, k: number): number {
  if (n - c < k) return 1;
  let allWrong = 1;
  for (let i = 0; i < k; i++) allWrong *= (n - c - i) / (n - i);
  return Math.min(NEARLY_ONE, 1 - allWrong);
}

/** The try of rank i wins if the other k − 1 rank below it. Tries that tie share their ranks. */
function byLikelihood(all: readonly Candidate[], k: number): number {
  const ranked = all.toSorted((a, b) => b.logProbability - a.logProbability);
  let [share, wins] = [0, k / all.length];
  for (let start = 0, end = 0; start < ranked.length; start = end) {
    const least = (ranked[start] as Candidate).logProbability - TIE;
    let ofTie = 0;
    for (; end < ranked.length && (ranked[end] as Candidate).logProbability >= least; end++) {
      ofTie += wins;
      wins *= Math.max(0, ranked.length - end - k) / Math.max(1, ranked.length - end - 1);
    }
    share += (ofTie * rightIn(ranked.slice(start, end))) / (end - start);
  }
  return share;
}

/**
 * Of the sets in which the most votes for an answer are `top`, how many end right. Answers are added
 * one by one, and sets are counted by their `leaders`, which have that many votes, and `other` votes.
 */
function rightWithTop(answers: Candidate[][], n: number, k: number, top: number): number {
  const contenders = answers.filter(({ length }) => length >= top);
  const mostLeaders = Math.min(contenders.length, Math.floor(k / top));
  const table = () => Array.from({ length: mostLeaders + 1 }, () => new Float64Array(k + 1));
  // `right` sums each set's leaders, by the share of their tries that are right.
  const [sets, right] = [table(), table()];
  sets[0]?.fill(1, 0, 1);
  for (const [index, tries] of contenders.entries()) {
    const [ways, share] = [binomials(tries.length, top), rightIn(tries) / tries.length];
    for (let leaders = Math.min(index + 1, mostLeaders); leaders >= 0; leaders--) {
      const [ownSets, ownRight] = [sets[leaders], right[leaders]] as [Float64Array, Float64Array];
      const reach = Math.min(k - leaders * top, (index + 1 - leaders) * (top - 1));
      for (let other = reach; other >= 0; other--) {
        const before = sets[leaders - 1]?.[other] ?? 0;
        let count = before * (ways[top] as number);
        let sum = ((right[leaders - 1]?.[other] ?? 0) + share * before) * (ways[top] as number);
        for (let votes = Math.min(other, top - 1); votes >= 0; votes--) {
          count += (ownSets[other - votes] as number) * (ways[votes] as number);
          sum += (ownRight[other - votes] as number) * (ways[votes] as number);
        }
        ownSets[other] = count;
        ownRight[other] = sum;
      }
    }
  }
  // The rest of a set comes from answers that are too rare to lead.
  const rest = binomials(n - sumOf(contenders.map(({ length }) => length)), k);
  const rightWith = (row: Float64Array, leaders: number): number =>
    row.reduce((sum, each, other) => sum + each * (rest[k - leaders * top - other] ?? 0), 0);
  return sumOf(right.map((row, leaders) => leaders && rightWith(row, leaders) / leaders));
}

/** The answer with the most votes wins, a tie is settled at random, and any of its tries is taken. */
function byVote(all: readonly Candidate[], k: number): number {
  const answers = largestGroups(all, ({ answer }) => answer);
  const tops = Array.from({ length: Math.min(k, answers[0]?.length ?? 0) }, (_, i) => i + 1);
  const right = sumOf(tops.map((top) => rightWithTop(answers, all.length, k, top)));
  return right / (binomials(all.length, k)[k] as number);
}

/** Near 1, rounding hides whether any set goes wrong, so those are counted too. */
const exactNearOne = (way: typeof byVote) => (all: readonly Candidate[], k: number) => {
  if (rightIn(all) === all.length) return 1;
  const share = way(all, k);
  if (share < NEARLY_ONE) return share;
  const flipped = all.map((each) => ({ ...each, isRight: !each.isRight }));
  return way(flipped, k) === 0 ? 1 : NEARLY_ONE;
};

export const WAYS = {
  anyOne: (all) => rightIn(all) / all.length,
  majority: exactNearOne(byVote),
  likeliest: exactNearOne(byLikelihood),
  passAtK: (all, k) => passAtK(all.length, rightIn(all), k),
} satisfies Record<string, typeof byVote>;
