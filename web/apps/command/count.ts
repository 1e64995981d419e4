// The command `count`.

import type { Counts } from "../../engine/api.ts";
import { describe } from "../../engine/checks.ts";
import { count as countText } from "../../engine/index.ts";
import { type Corpus, refOf } from "../../sources/corpus.ts";
import { type Counting, DEFAULT_COUNTING, readCounting } from "../../sources/counting.ts";
import { countSource } from "../../sources/counts.ts";
import type { Source } from "../../sources/source.ts";
import { failure, message } from "../../strings/message.ts";
import { defaultPromptOf } from "../../workspace/work.ts";
import type { Command, Outcome } from "./command.ts";
import { readCorpusAt } from "./files.ts";
import { continuation } from "./generate.ts";
import { startProgress } from "./progress.ts";
import { oneLine, warn } from "./terminal.ts";

/** It takes seconds at most, which is not worth a line of a log. */
async function countInView(corpus: Corpus, counting: Counting): Promise<Source> {
  const { show, end } = startProgress("counting");
  const bar = process.stderr.isTTY && { onProgress: show };
  const engine = await countText(corpus.text, { ...counting, ...bar }).finally(end);
  return countSource(engine, { kind: "counts", corpus: refOf(corpus), ...counting }, corpus);
}

/** A row for each token that the text has after the prompt's ending. */
function nextTokens({ engine, read, vocabulary }: Source, prompt: string): Outcome {
  const { ids: known, messages } = read(prompt);
  messages.forEach(warn);
  const counts = engine.counts as Counts;
  const { context, total, ids, times, probabilities } = counts.followers(known);
  const ending = engine.decode(known.subarray(known.length - context));
  const followers = Array.from(ids, (id, i) => ({
    token: vocabulary[id] ?? "",
    times: times[i] ?? 0,
    probability: probabilities[i] ?? 0,
  }));
  const rows = followers.map(({ token, times, probability }) => {
    const fraction = `${times}/${total}`.padStart(2 * String(total).length + 1);
    return `${fraction} ${`${(100 * probability).toFixed(2)}%`.padStart(8)}  ${describe(token)}`;
  });
  const wanted = Math.min(counts.context, known.length);
  const lines = [
    ...(context < wanted ? [message("countsFellBack", { wanted, context }).text] : []),
    context > 0 ? `After ${JSON.stringify(ending)}, the text has:` : "The whole text has:",
    ...rows,
  ];
  const json = { prompt, context, ending, total, followers };
  return { text: lines.map(oneLine).join("\n"), json };
}

export const count: Command = async (given) => {
  const { words, options, library } = given;
  const [file, prompt] = words;
  if (file === undefined || words.length > 2) throw failure("countUsage");
  if (options.next && given.write) throw failure("nextAndRecord");
  const counting = { ...DEFAULT_COUNTING, ...readCounting(options) };
  const corpus = await readCorpusAt(file);
  library.corpora.add(corpus);
  const source = await countInView(corpus, counting);
  const start = prompt ?? defaultPromptOf(source);
  return options.next ? nextTokens(source, start) : continuation(source, start, given);
};
