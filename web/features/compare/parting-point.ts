// Where one lane parts from another, whose model may cut the text into other tokens.

import { memoFor } from "../../base/memo.ts";
import type { Source } from "../../sources/source.ts";
import { partingIndex, pathTo, type Run, textsOf } from "../../workspace/run.ts";

interface PartingPoint {
  /** Of the lane's own draw there. */
  index: number;
  /** How long the text is that both wrote before it. */
  offset: number;
}

const readRun = memoFor(({ origin, tip }: Run) => {
  const path = pathTo(tip);
  const texts = textsOf(origin.source, path, origin.prompt);
  return { path, texts, text: texts.join("") };
});

const isLike = memoFor((a: readonly string[]) =>
  memoFor(
    (b: readonly string[]) => a.length === b.length && a.every((token, id) => token === b[id]),
  ),
);

const hasSameTokens = ({ vocabulary: a }: Source, { vocabulary: b }: Source): boolean =>
  a === b || isLike(a)(b);

export const isAsLong = (run: Run, other: Run): boolean =>
  readRun(run).text.length === readRun(other).text.length;

/** By token. With different tokens it goes by the text, since "m", "a", "t" agrees with "mat". */
export function partingPoint(run: Run, other: Run): PartingPoint | undefined {
  const [own, theirs] = [readRun(run), readRun(other)];
  const [source, otherSource] = [run.origin.source, other.origin.source];
  if (!source.readsText || !otherSource.readsText || hasSameTokens(source, otherSource)) {
    const index = partingIndex(own.path, theirs.path);
    if (index === undefined) return undefined;
    return { index, offset: own.texts.slice(0, index).join("").length };
  }
  const shared = Math.min(own.text.length, theirs.text.length);
  let offset = 0;
  while (offset < shared && own.text[offset] === theirs.text[offset]) offset++;
  if (offset === shared) return undefined;
  let [index, end] = [-1, 0];
  while (end <= offset) end += own.texts[++index]?.length ?? 0;
  return { index, offset };
}
