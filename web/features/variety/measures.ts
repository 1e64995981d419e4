// How varied a text is, by its words. Chinese has no spaces, so there each character counts as one.

export interface Variety {
  /** The share of its words that differ. */
  distinct: number;
  /** The share of its pairs of neighbouring words that came up before. */
  repetition: number;
}

export function varietyOf(text: string): Variety {
  const words: string[] =
    text
      .toLowerCase()
      .match(/\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{M}\p{N}])+(?:['’]\p{L}+)*/gu) ?? [];
  const pairs = words.slice(1).map((word, index) => `${words[index]} ${word}`);
  const shareDiffering = (all: string[]): number =>
    all.length > 0 ? new Set(all).size / all.length : 1;
  return { distinct: shareDiffering(words), repetition: 1 - shareDiffering(pairs) };
}
