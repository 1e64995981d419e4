import { type Source, tokensFor } from "../../sources/source.ts";

/** In letters. Shorter stretches, such as "The cat said, ", come twice in any story. */
const SHORTEST_REPEAT = 20;

/** For each token, whether it lies in a stretch that came up before. */
export function findRepeats(tokens: readonly string[], source: Source): boolean[] {
  const length = tokensFor(source, SHORTEST_REPEAT);
  const repeated = tokens.map(() => false);
  const seen = new Set<string>();
  for (let end = length; end <= tokens.length; end++) {
    const stretch = tokens.slice(end - length, end).join("\0");
    if (seen.has(stretch)) repeated.fill(true, end - length, end);
    seen.add(stretch);
  }
  return repeated;
}

/** So long a repeat is a loop, and no mere turn of phrase. */
const SHORTEST_LOOP = 60;

/** Whether the text ends with a long stretch that it has had before. */
export function endsInLoop(tokens: readonly string[], source: Source): boolean {
  const length = tokensFor(source, SHORTEST_LOOP);
  const end = `\0${tokens.slice(-length).join("\0")}\0`;
  return `\0${tokens.slice(0, -1).join("\0")}\0`.includes(end) && tokens.length > length;
}
