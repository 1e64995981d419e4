// Where logits come from: a live model, counts, a typed table, or a recording. One sampler serves all.

import { memoFor } from "../base/memo.ts";
import type {
  AnyEngine,
  BeamSearch,
  Params,
  Precision,
  Repository,
  Tokenized,
} from "../engine/api.ts";
import type { LABELS } from "../strings/labels.ts";
import { errorOf, type Message, type Values } from "../strings/message.ts";
import type { CorpusRef } from "./corpus.ts";
import type { Counting } from "./counting.ts";
import { visible } from "./spelling.ts";
import type { Table, TableInput } from "./tables/table.ts";

/** All that decides the bits of a model that was trained in the page. */
export interface Training {
  readonly corpus: CorpusRef;
  readonly settings: Readonly<Record<"steps" | "width" | "layers" | "window", number>> & {
    readonly seed: string;
  };
  readonly step: number;
}

/** Which model a record means. */
export type ModelRef = {
  name: string;
  sha256: string;
  /** "OWNER/NAME" at the hub, and the commit. They say where to get it, and the hash which it is. */
  repository?: string | undefined;
  revision?: string | undefined;
  /** Without one, it is as published. */
  precision?: Precision | undefined;
};

export type ModelSpec = ModelRef & {
  kind: "model";
  chat?: true | undefined;
  /** Of a chat, where it is not left to the template. */
  thinking?: boolean | undefined;
  trained?: Training | undefined;
};

export type CountsSpec = { kind: "counts"; corpus: CorpusRef } & Counting;

/** What a run record says of its source. */
export type SourceSpec =
  | ModelSpec
  | CountsSpec
  | ({ kind: "table" } & Table)
  | { kind: "recorded"; id: string; prompt: string };

/** The key of a label, and the values for its braces. */
type Label = readonly [key: keyof typeof LABELS, values?: Values];

/** How a source's tokens read on the page. */
export interface Presentation {
  /** What lengths are counted in. A character or a word can be found in a text, and a token only by its id. */
  readonly unit: "character" | "word" | "token";
  /** The heading of its table. */
  readonly next: "nextCharacter" | "nextToken" | "nextWord";
  /** About how many letters a draw adds. */
  readonly lettersPerToken: number;
  /** Whether it cuts a text before a space, so that a word is " mat", and a prompt ends in none. */
  readonly hasLeadingSpaces: boolean;
  /** Whether a row shows how the prompt was cut into tokens. */
  readonly hasTokenRow: boolean;
  /** What goes between tokens that do not bring their own spaces. */
  readonly joiner: string;
  /** What goes between `contextOf` and a blank that is shown after it. */
  gapAfter(text: string): string;
  inText(token: string, isMarked: boolean): string;
  /** What kind of table it is. A model goes by its name. */
  readonly origin?: Label;
  /** What it says of itself. `{count}` is the size of its vocabulary. */
  readonly note?: Label | undefined;
}

/** What is known of a model that has been loaded, and stays known once it is freed. */
export interface ModelInfo {
  readonly name: string;
  readonly sha256: string;
  readonly weightBits: number;
  readonly precision: Precision;
  readonly repository: Repository | null;
  readonly vocabularySize: number;
  readonly hasChat: boolean;
  /** Undefined if its chat has no switch for that. */
  readonly thinksUnasked: boolean | undefined;
}

export interface Source {
  readonly spec: SourceSpec;
  /** The `source` attribute that gives this one. */
  readonly choice: string;
  readonly presentation: Presentation;
  /** Does the sampling. */
  readonly engine: AnyEngine;
  readonly vocabulary: readonly string[];
  /** The tokens that give a text its structure, and those of them that end it. */
  readonly controlIds: readonly number[];
  readonly endIds: readonly number[];
  /** Whether its logits follow from the text, so that another model could take its place. */
  readonly readsText: boolean;
  /** Whether it takes so long to read a text that it must take turns with the page. */
  readonly isLarge: boolean;
  /** A model and its chat have the same object. */
  readonly model?: ModelInfo;
  /** The text that it counts, or was trained on. */
  readonly corpus?: CorpusRef | undefined;
  readonly trained?: Training | undefined;
  /** A prompt from that text, for a reader who has chosen none. */
  readonly examplePrompt?: string | undefined;
  /** Why it cannot be stepped on this page. Its run can still be read, and saved again. */
  readonly problem?: Message | undefined;
  /** Its numbers, if a person may edit them, and the text that they were read from. */
  readonly table?: Table;
  readonly tableInput?: TableInput | undefined;
  /** The add-on that it needs. */
  readonly addOn?: string;
  /** The only prompt that its logits are true of, and its like for another one. */
  readonly fixed?: {
    prompt: string;
    /** How many of the ids that it `read`s were not drawn. */
    promptLength?: number;
    withPrompt(prompt: string): Source;
  };

  /** The ids that a run starts from. */
  read(prompt: string): Tokenized;
  /** The text of those ids, which may be more than the prompt. */
  opening(prompt: string): string;
  /** What each token adds to the text, after `before`. Only the end of that matters. */
  textsOf(tokens: readonly string[], before?: string): readonly string[];
  /** The index of the first id that it sees, of so many. */
  windowStart(length: number): number;
  /** Whether `logitsAfter` would take no more than about one pass. */
  isReady(window: Uint32Array): boolean;
  /** Does one slice of the work that makes it ready. */
  prepare(window: Uint32Array): void;
  logitsAfter(window: Uint32Array): ArrayLike<number>;
  /** The log probability of each id from index `start` on. */
  readonly score?: ((ids: Uint32Array, start: number) => Float64Array) | undefined;
  /** It yields between slow passes. */
  beamSearch?(
    ids: Uint32Array,
    width: number,
    count: number,
    params: Params,
  ): Generator<void, BeamSearch>;
}

/** How many tokens hold about so many letters. */
export const tokensFor = ({ presentation }: Source, letters: number): number =>
  Math.ceil(letters / presentation.lettersPerToken);

/** The prompt, and the tokens drawn after it. */
export function textWith(source: Source, prompt: string, tokens: readonly string[]): string {
  const { joiner } = source.presentation;
  const text = [source.opening(prompt), ...source.textsOf(tokens, prompt)].join(joiner);
  return joiner ? text.trimStart() : text;
}

/** The text that the next table follows. A fixed table's draws are no part of it. */
export const contextOf = (source: Source, prompt: string, tokens: readonly string[]): string =>
  source.readsText ? textWith(source, prompt, tokens) : prompt;

export const hasModel = ({ readsText, problem }: Source): boolean => readsText && !problem;
/** Whether a view may fill itself from it, unasked. */
export const isQuick = ({ isLarge }: Source): boolean => !isLarge;
/** Its model is yet to come, has been freed, or cannot be had. */
export const lacksModel = ({ readsText, problem }: Source): boolean => readsText && !!problem;

/** A source that has a text, and was not trained on it, counts it. */
export const countsSpecOf = (source: Source): CountsSpec | undefined =>
  source.corpus && !source.trained ? (source.spec as CountsSpec) : undefined;

/** What else reads the text is a model, loaded or not. */
export const modelSpecOf = (source: Source): ModelSpec | undefined =>
  source.readsText && !countsSpecOf(source) ? (source.spec as ModelSpec) : undefined;

/** For freeing an engine, which the history and every cache would otherwise keep alive. */
export function replaceInPlace(source: Source, other: Source): void {
  for (const key of Object.keys(source)) Reflect.deleteProperty(source, key);
  Object.assign(source, other);
}

export const isChat = ({ choice }: Source): boolean => choice === "chat";

const idsOf = memoFor(
  (vocabulary: readonly string[]) => new Map(vocabulary.map((token, id) => [token, id])),
);

export const idOf = ({ vocabulary }: Source, token: string): number | undefined =>
  idsOf(vocabulary).get(token);

export const FIXED_TOKENS: Presentation = {
  unit: "token",
  next: "nextToken",
  lettersPerToken: 1,
  hasLeadingSpaces: false,
  hasTokenRow: false,
  joiner: "",
  gapAfter: () => " ",
  inText: (token) => ` ${visible(token)}`,
};

const NOTHING = new Uint32Array();

/** For sources whose logits never change. A run's position is then its number of draws. */
export const IGNORES_TEXT = {
  readsText: false,
  isLarge: false,
  controlIds: [],
  endIds: [],
  read: () => ({ ids: NOTHING, offsets: NOTHING, absorbs: null, notices: [], messages: [] }),
  opening: (prompt) => prompt,
  textsOf: (tokens) => tokens,
  windowStart: () => 0,
  isReady: () => true,
  prepare() {},
} satisfies Partial<Source>;

export const missing = (problem: Message) => ({
  ...IGNORES_TEXT,
  vocabulary: [],
  problem,
  logitsAfter(): never {
    throw errorOf(problem);
  },
});
