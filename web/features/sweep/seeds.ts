import { memo } from "../../base/memo.ts";
import { chains } from "../../ui/tree/chains.ts";
import type { Rollout } from "../../workspace/rollout.ts";

export const SEEDS = 20;
/** In letters. */
export const LENGTH = 24;

export type SeedLine = Pick<Rollout, "seed" | "tokens">;

export interface SweepNode {
  token: string;
  /** How many tokens lead up to it, itself included. */
  length: number;
  seeds: string[];
  children: SweepNode[];
}

const isInWord = (token = ""): boolean => /^[\p{L}\p{N}']/u.test(token);

const endsInWord = (token = ""): boolean => isInWord([...token].at(-1));

/** The start of the word that `text` ends in, which the lines finish. */
export function wordBegun(text: string): string {
  const letters = [...text.slice(-LENGTH)];
  return letters.slice(letters.findLastIndex((letter) => !isInWord(letter)) + 1).join("");
}

/** Each line up to the end of the first word in which the seeds disagree. */
function toFirstWord(lines: readonly SeedLine[]): SeedLine[] {
  const first = lines[0]?.tokens ?? [];
  const fork = first.findIndex((token, at) => lines.some(({ tokens }) => tokens[at] !== token));
  if (fork < 0) return [...lines];
  const words = lines.map(({ tokens }) => {
    const endsWord = (token: string, at: number): boolean =>
      at > fork && !isInWord(token) && endsInWord(tokens[at - 1]);
    const end = tokens.findIndex(endsWord);
    return end < 0 ? tokens : tokens.slice(0, end);
  });
  return lines.map(({ seed, tokens }, index) => {
    const word = words[index] ?? [];
    // "cat" needs the token after it to stand apart from "cats".
    const startsAnother = words.some(
      (other) => other.length > word.length && word.every((token, at) => token === other[at]),
    );
    return { seed, tokens: tokens.slice(0, word.length + Number(startsAnother)) };
  });
}

export const chainsOf = memo((lines: SeedLine[], isWhole: boolean) =>
  chains(treeOf(isWhole ? lines : toFirstWord(lines)), ({ children }) => children),
);

/** Lines share nodes for as long as they agree. The most travelled come first. */
export function treeOf(lines: readonly SeedLine[], at = 0): SweepNode[] {
  const tokens = new Set(lines.flatMap((line) => line.tokens[at] ?? []));
  return Array.from(tokens, (token) => {
    const taking = lines.filter((line) => line.tokens[at] === token);
    const seeds = taking.map(({ seed }) => seed);
    return { token, length: at + 1, seeds, children: treeOf(taking, at + 1) };
  }).sort((a, b) => b.seeds.length - a.seeds.length);
}
