// What a column's heading says that it holds.

/** The first that fits decides, so "Token ID" is an index and "Cumulative probability" a total. */
const ROLES = [
  ["cumulative", /\ba?cum|running|\bcdf\b|kumul|累/],
  [
    "derived",
    /\bexp\b|e\^|surpris|\bnll\b|\bloss\b|entropy|\bbits\b|log ?(2|10|₂)|neg\w* log|^[-−] ?l[on]/,
  ],
  ["logit", /logit/],
  ["logProbability", /\b(log|ln)[ (-]*(p|lik)|对数/],
  [
    "probability",
    /prob(?!lem)|percent|porcent|prozent|chance|likelihood|wahrsch|softmax|%|^p\b|概率/,
  ],
  [
    "index",
    /^(#|no\.?|n[°º]|idx|row|step|pos(ition)?|unnamed: \d+)$|\b(ids?|rank|index|rango)\b|序号/,
  ],
  ["count", /\bcounts?\b|freq|frecuen|occurr|^n$|^times\b|votes|tally|recuento|anzahl|次数|频/],
  ["number", /score|^value|weight/],
  [
    "token",
    /\b(tokens?|tok|words?|char(acter)?s?|candidates?|text|piece|str(ing)?|decoded|palabra|wort)\b|词/,
  ],
] as const;

export type Role = (typeof ROLES)[number][0];

/** A longer one is a title or a sentence. */
const MOST_WORDS = 5;

export function roleOf(heading: string): Role | undefined {
  const words = heading
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .trim()
    .split(/[\s_]+/);
  if (words.length > MOST_WORDS) return undefined;
  return ROLES.find(([, pattern]) => pattern.test(words.join(" ")))?.[0];
}

/** Whether it names numbers that belong to tokens. */
export const isMeasure = (role: Role | undefined): boolean =>
  role !== undefined && role !== "token" && role !== "index";

const LEADS_ON = /^(next|cum(ulative|\.)?|running|log|raw|scaled|model|final|predicted|relative)$/i;
const FOLLOWS = /^(ids?|index|text|str(ing)?|count|sum|total|in|%|\(.*|.*\))$/i;

/** The headings of a line whose columns only single spaces part, such as "Token ID Next token". */
export function headingsIn(words: readonly string[]): string[] {
  const headings: string[] = [];
  for (const [index, word] of words.entries()) {
    const joins = index > 0 && (LEADS_ON.test(words[index - 1] ?? "") || FOLLOWS.test(word));
    headings.push(joins ? `${headings.pop()} ${word}` : word);
  }
  return headings;
}
