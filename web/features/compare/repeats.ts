/** Shorter stretches, such as "The cat said, ", come twice in any story. */
const SHORTEST_REPEAT = 20;

/** For each token, whether it lies in a stretch that came up before. */
export function findRepeats(tokens: readonly string[]): boolean[] {
  const repeated = tokens.map(() => false);
  const seen = new Set<string>();
  for (let end = SHORTEST_REPEAT; end <= tokens.length; end++) {
    const stretch = tokens.slice(end - SHORTEST_REPEAT, end).join("\0");
    if (seen.has(stretch)) repeated.fill(true, end - SHORTEST_REPEAT, end);
    seen.add(stretch);
  }
  return repeated;
}

/** So long a repeat is a loop, and no mere turn of phrase. */
const SHORTEST_LOOP = 60;

/** Whether the text ends with a long stretch that it has had before. */
export function endsInLoop(tokens: readonly string[]): boolean {
  const end = `\0${tokens.slice(-SHORTEST_LOOP).join("\0")}\0`;
  return `\0${tokens.slice(0, -1).join("\0")}\0`.includes(end) && tokens.length > SHORTEST_LOOP;
}
