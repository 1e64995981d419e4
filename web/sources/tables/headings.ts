// What a column's heading says that it holds, and what a line's first word says that it is.

/** The first that fits decides, so "Token ID" is an index and "Cumulative probability" a total. */
const ROLES = [
  ["cumulative", /\ba?cum|running|\bcdf\b|kumul|累/],
  [
    "derived",
    /\bexp\b|e\^|^z ?\/|surpris|\bnll\b|\bloss\b|entropy|\bbits\b|log ?(2|10|₂)|neg\w* log|^[-−] ?l[on]/,
  ],
  ["logit", /logit|^z ?[iᵢ]?$/],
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

/** Words that stand beside a number around a table. Any of them may be a token too. */
const KINDS = [
  ["total", /^((grand |sub)?totals?|suma?|summe|somme|gesamt|∑|σ|合计|总计|总和)[:：]?$/i],
  [
    "slide",
    /^(slide|fig\.|figure|lecture|exercise|diapositiva?e?|figura|ejercicio|exercice|foli[eo]|vorlesung|aufgabe|übung|幻灯片|练习)(?!\p{L})/iu,
  ],
  [
    "caption",
    /^(table|tab\.|page|lesson|week|day|chapter|section|part|unit|module|session|example|question|problem|task|quiz|lab|homework|step|position|run|top(?![-_ ]?[kp]$)|tabla|tableau|página|tema|ejemplo|tabelle|seite|表|图|例)(?!\p{L})/iu,
  ],
  ["setting", /^(temperatur[ea]?|temp\.?|T|τ|k|seed|(top|min)[-_ ]?[kp]|温度)$/i],
  [
    "summary",
    /^(entropy|perplexity|mean|average|max|min|sources?|notes?|fuente|nota|length)(: .*)?$/i,
  ],
] as const;

export const isLowerCase = (label: string): boolean => !/^\s*[\p{Lu}\p{Lo}]/u.test(label);

export function kindOf(label: string): (typeof KINDS)[number][0] | undefined {
  const [kind] = KINDS.find(([, pattern]) => pattern.test(label)) ?? [];
  return (kind === "slide" || kind === "caption") && isLowerCase(label) ? undefined : kind;
}
