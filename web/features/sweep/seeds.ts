import { largestGroups } from "../../base/groups.ts";

/** More would be too many to read. */
export const MOST_LINES = 60;
/** In letters. */
const LONGEST_WORD = 24;

interface SeedLine {
  tokens: string[];
}

export interface SweepNode<Line> {
  token: string;
  /** How many tokens lead up to it, itself included. */
  length: number;
  lines: [Line, ...Line[]];
  children: SweepNode<Line>[];
}

const isInWord = (token = ""): boolean => /^[\p{L}\p{N}']/u.test(token);

const endsInWord = (token = ""): boolean => isInWord([...token].at(-1));

/** The start of the word that `text` ends in, which the lines finish. */
export function wordBegun(text: string): string {
  const letters = [...text.slice(-LONGEST_WORD)];
  return letters.slice(letters.findLastIndex((letter) => !isInWord(letter)) + 1).join("");
}

/** Each line up to the end of the first word in which the seeds disagree. */
export function toFirstWord<Line extends SeedLine>(lines: readonly Line[]): Line[] {
  const first = lines[0]?.tokens ?? [];
  const fork = first.findIndex((token, at) => lines.some(({ tokens }) => tokens[at] !== token));
  if (fork < 0) return [...lines];
  const words = lines.map(({ tokens }) => {
    const endsWord = (token: string, at: number): boolean =>
      at > fork && !isInWord(token) && endsInWord(tokens[at - 1]);
    const end = tokens.findIndex(endsWord);
    return end < 0 ? tokens : tokens.slice(0, end);
  });
  return lines.map((line, index) => {
    const word = words[index] ?? [];
    // "cat" needs the token after it to stand apart from "cats".
    const startsAnother = words.some(
      (other) => other.length > word.length && word.every((token, at) => token === other[at]),
    );
    return { ...line, tokens: line.tokens.slice(0, word.length + Number(startsAnother)) };
  });
}

/**
 * Lines share nodes for as long as they agree. The most travelled come first, and `leftOut` counts
 * the lines that end in a branch for which there was no room.
 */
export function treeOf<Line extends SeedLine>(all: readonly Line[]) {
  const forksOf = (lines: readonly Line[], at: number, siblings: SweepNode<Line>[]) =>
    largestGroups(
      lines.filter(({ tokens }) => at < tokens.length),
      ({ tokens }) => tokens[at] as string,
    ).map((taking) => ({ lines: taking, at, siblings }));
  const roots: SweepNode<Line>[] = [];
  const waiting = forksOf(all, 0, roots);
  for (let leaves = 0; leaves < MOST_LINES; leaves++) {
    for (let fork = waiting.shift(); fork; ) {
      const { lines, at, siblings } = fork;
      const children: SweepNode<Line>[] = [];
      siblings.push({ token: lines[0].tokens[at] as string, length: at + 1, lines, children });
      const forks = forksOf(lines, at + 1, children);
      fork = forks.shift();
      waiting.push(...forks);
    }
    waiting.sort((a, b) => b.lines.length - a.lines.length);
  }
  return { roots, leftOut: waiting.reduce((sum, { lines }) => sum + lines.length, 0) };
}
