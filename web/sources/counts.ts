// The counts of a text, as a source.

import type { AnyEngine, CountEngine } from "../engine/api.ts";
import { type Message, message } from "../strings/message.ts";
import { type Corpus, isSample, promptFrom, titleOf } from "./corpus.ts";
import { CHARACTERS, modelSource } from "./model.ts";
import {
  type CountsSpec,
  idOf,
  missing,
  type Presentation,
  replaceInPlace,
  type Source,
} from "./source.ts";

const WORDS: Presentation = {
  ...CHARACTERS,
  unit: "word",
  next: "nextWord",
  lettersPerToken: 4,
  gapAfter: (text) =>
    /[\s\p{Script_Extensions=Han}\uFF00-\uFF65]$/u.test(text.slice(-2)) ? "" : " ",
  inText: (text) => text.replaceAll("\n", "↵\n"),
};

const PRESENTATIONS = { character: CHARACTERS, word: WORDS };

const noteOn = ({ corpus }: CountsSpec): Presentation["note"] => [
  isSample(corpus.name) ? "sampleCountsNote" : "countsNote",
];

/** A word brings its own space, and a comma has none before it. */
const promptFor = ({ unit }: CountsSpec, corpus: Corpus): string =>
  unit === "word" ? promptFrom(corpus).trimEnd() : promptFrom(corpus);

const anyCounts = (spec: CountsSpec) => ({
  spec,
  choice: "counts",
  corpus: spec.corpus,
  readsText: true,
});

export function countSource(engine: CountEngine, spec: CountsSpec, corpus: Corpus): Source {
  const { model: _, ...likeModel } = modelSource(engine);
  const source: Source = {
    ...likeModel,
    ...anyCounts(spec),
    presentation: { ...PRESENTATIONS[spec.unit], note: noteOn(spec) },
    examplePrompt: promptFor(spec, corpus),
    textsOf(tokens, before = "") {
      if (spec.unit === "character") return tokens;
      const ids = tokens.flatMap((token) => idOf(source, token) ?? []);
      return ids.length === tokens.length
        ? engine.counts.textsAfter(before, ids)
        : spaced(tokens, before);
    },
  };
  return source;
}

const NO_SPACE_AFTER = /(^|[\s\p{Ps}\p{Pi}¿¡\p{Script_Extensions=Han}\uFF00-\uFF65])$/u;
const NO_SPACE_BEFORE = /^[\n,.;:!?…%\p{Pe}\p{Pf}\p{Script_Extensions=Han}\uFF00-\uFF65]/u;

/** Only the counts know how their text is spaced. Until then, it is as most writing is. */
const spaced = (tokens: readonly string[], before = ""): string[] =>
  tokens.map((token, index) =>
    NO_SPACE_AFTER.test((tokens[index - 1] ?? before).slice(-2)) || NO_SPACE_BEFORE.test(token)
      ? token
      : ` ${token}`,
  );

const problemOf = ({ corpus }: CountsSpec, isAtHand: boolean): Message =>
  message(isAtHand ? "notCounted" : "corpusNeeded", { name: titleOf(corpus) });

/** Without `corpus`, the text itself is missing. */
export const uncountedSource = (sampler: AnyEngine, spec: CountsSpec, corpus?: Corpus): Source => ({
  ...missing(problemOf(spec, !!corpus)),
  ...anyCounts(spec),
  engine: sampler,
  examplePrompt: corpus && promptFor(spec, corpus),
  presentation: PRESENTATIONS[spec.unit],
  ...(spec.unit === "word" && { textsOf: spaced }),
});

export const freeCounts = (source: Source, sampler: AnyEngine, corpus?: Corpus): void =>
  replaceInPlace(source, uncountedSource(sampler, source.spec as CountsSpec, corpus));
