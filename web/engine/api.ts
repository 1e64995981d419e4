// The public types. This file is shipped as tokenstep.d.ts, with its one import written out.

import type { EngineCode, OptionalParams, OptionalUsed } from "#optional-stages";

export type Mode = "greedy" | "temperature" | "top-k" | "top-p" | "min-p" | "combined";

export type Runtime = "transformers" | "llama-cpp" | "vllm" | "ollama";

export type OrderedStage =
  | "bias"
  | "penalties"
  | "temperature"
  | "top-k"
  | "top-p"
  | "min-p"
  | "typical-p"
  | keyof OptionalUsed;

export type StageName = OrderedStage | "noise" | "pattern" | "greedy" | "uniform";

/** An integer from 0 to 2^64 - 1: a safe number, a bigint or a decimal string. */
export type Seed = number | bigint | string;

/** A text, or its ids as an array or a typed array. */
export type Prompt = string | ArrayLike<number>;

/** An error or a notice as data. Branch on its `code` and `field`, since wordings may change. */
export interface Message<Code extends string = string> {
  /** The key of its template, as in `setStrings`: "mustBe". */
  readonly code: Code;
  /** What fills the template's braces: `{ setting: "topP", allowed: …, value: 1.5 }`. */
  readonly values: Readonly<Record<string, string | number | Message<Code>>>;
  /** The param, argument or attribute at fault, if any. A param goes by its own key, not an alias. */
  readonly field: string | undefined;
  /** In English. */
  readonly text: string;
}

/** What bad input throws: a plain Error, whose `message` is the English. */
export type InputError = Error & Omit<Message, "text">;

export interface Notices<Code extends string = EngineCode> {
  /** In English. */
  notices: string[];
  /** The same, as data. */
  messages: Message<Code>[];
}

/** Omitted means off, except a mode's own filter: k 8, p 0.9, min-p 0.1. */
export interface Params extends OptionalParams {
  temperature?: number;
  topK?: number;
  /** Another name for `topK`. */
  k?: number;
  topP?: number;
  /** Another name for `topP`. */
  p?: number;
  minP?: number;
  typicalP?: number;
  /** Keyed by token text in `step` and `generate`, by id in `sample`. `-Infinity` bans. */
  logitBias?: Readonly<Record<string, number>>;
  repetitionPenalty?: number;
  frequencyPenalty?: number;
  presencePenalty?: number;
  /** How many tokens of the text are prompt. A pattern skips them, as vLLM's frequency and presence do. */
  promptLength?: number;
  /** A run ends once its new text holds one of these. */
  stop?: string | readonly string[];
  /** A regular expression that the whole of the new text must match. */
  pattern?: string;
  /** How many tokens come before the pattern, if not just the prompt's. */
  patternStart?: number;
  /** Beam search divides a score by the length to this power. 0 is off. */
  lengthPenalty?: number;
  renormalize?: "proportional" | "uniform";
  runtime?: Runtime;
  /** The named stages swap among their own places, to run in this order. */
  order?: readonly OrderedStage[];
  /** Whether top-p's mass must come to p (the default) or go past it. */
  topPRule?: "reaches" | "exceeds";
  /** Moves each logit by up to this much, decided by the seed and the position. */
  logitNoise?: number;
}

export interface Distribution {
  /** By id; 0 where removed. */
  probabilities: Float64Array;
  keptCount: number;
  /** In bits. */
  entropy: number;
}

/** Arrays are by id. A logit is -Infinity where the token is out of play. */
interface Adjusted {
  logitsBefore: Float64Array;
  logitsAfter: Float64Array;
}

interface Cut {
  /** The survivors' share of the probability, before it was renormalised. */
  mass: number;
}

interface NucleusCut extends Cut {
  /** How the mass stands to p. */
  comparison: "≥" | ">";
  /** Tokens were taken while their mass was below this: p with an allowance for rounding. */
  goal: number;
}

/** What each stage really used, after a runtime's limits and rules. */
export interface Used extends OptionalUsed {
  /** `thrownAway` is the probability of the tokens that do not fit. */
  pattern: Adjusted & Cut & { thrownAway: number };
  noise: Adjusted & { shifts: Float64Array };
  bias: Adjusted & { amounts: Float64Array };
  penalties: Adjusted & {
    repetition: number;
    frequency: number;
    presence: number;
    /** How often repetition saw each token, and how often frequency and presence did. */
    repeats: Float64Array;
    counts: Float64Array;
    logitsAfterRepetition: Float64Array;
  };
  /** `origin` is taken from every logit first. It is 0 unless dividing would overflow. */
  temperature: (Cut & { isGreedy: true }) | { isGreedy?: undefined; origin: number };
  "top-k": Cut & { keepsTies: boolean };
  "top-p": NucleusCut;
  "min-p": Cut & { best: number; threshold: number; tolerance: number };
  /** The entropy, and each token's distance from it, are in nats. */
  "typical-p": NucleusCut & { entropy: number; distances: Float64Array; keepsTies: boolean };
  greedy: object;
  uniform: object;
}

export interface StageResult<Name extends StageName = StageName> extends Distribution {
  name: Name;
  /** The temperature, k, p or amount of noise that the stage used; otherwise 0. */
  value: number;
  used: Used[Name];
}

/** One draw, with all that is needed to explain it. */
export interface Sample extends Distribution, Notices {
  id: number;
  /** `numpy.random.default_rng(seed).random(position + 1)[position]` */
  u: number;
  position: number;
  /** The drawn token owns every u with `low <= u < high`. */
  low: number;
  high: number;
  /** How far u was from choosing another token; 1 if there is no other. */
  margin: number;
  /** By id, before any stage. */
  logits: Float64Array;
  /** The softmax of `logits`. */
  modelProbabilities: Float64Array;
  modelEntropy: number;
  /** How many logits are finite. */
  modelCount: number;
  /** Every id, likeliest first after bias and penalties. */
  order: Uint32Array;
  /** By id: 0 if kept, 255 if its logit was -Infinity, else 1 + an index into `stages`. */
  removedBy: Uint8Array;
  /**
   * By id: the running total of the probabilities that top-p saw, or else the first filter, or else
   * the draw. 0 for a token removed before that.
   */
  cumulative: Float64Array;
  /** The stages that ran, each with the distribution that it left. */
  stages: StageResult[];
  /** The last stage that removed a token, and so left `keptCount`. */
  cutBy: StageName | null;
  /** How many of `stages` come before top-p's place in the order, whether or not it ran. */
  stagesBeforeTopP: number;
}

export interface Step extends Sample {
  token: string;
  /** The model saw `prompt.slice(windowStart)`. */
  windowStart: number;
}

/** A sample without its tables. */
export interface Summary
  extends Pick<
    Sample,
    "id" | "u" | "position" | "low" | "high" | "margin" | "keptCount" | "entropy"
  > {
  /** Of the token that was asked about, or else the drawn one: after the stages, and before them. */
  probability: number;
  modelProbability: number;
  /** Under a pattern: the probability of the tokens that do not fit. */
  thrownAway?: number;
}

export interface SampleOptions {
  position?: number;
  /** The ids so far, for penalties. */
  history?: ArrayLike<number>;
  /**
   * How often each id has come up so far. With these, `history` need only list the last `lookback`
   * ids (see `check`), and a step costs the same however long the run is.
   */
  counts?: ArrayLike<number>;
  /**
   * For a whole `history` in a Uint32Array that you change in place: how many of its first ids are
   * as they were when you last gave it. The engine then reads only the rest, whatever the stages.
   */
  unchanged?: number;
}

/** A notice names the characters that were skipped. */
export interface Tokenized extends Notices {
  ids: Uint32Array;
  /** Where each token starts in the prompt. */
  offsets: Uint32Array;
  /** The id that would add nothing if it came next: the line feed after a carriage return. */
  absorbs: number | null;
}

export interface Score {
  /** In nats: one for each scored token, given the tokens before it. */
  logProbabilities: Float64Array;
  /** e to the power of minus their mean; 1 if there are none. */
  perplexity: number;
}

/** Why a run ended: it had its `count`, drew an end token, met a stop string, or completed its pattern. */
export type Stopped = "count" | "end" | "stop" | "pattern";

export interface Generation {
  /** Only the new text. It is cut after a stop string, and under a pattern it lacks an end token. */
  text: string;
  /** Every token that was drawn, whole. */
  ids: Uint32Array;
  stopped: Stopped;
}

export interface ScoredGeneration extends Generation {
  /** In nats: one for each of `ids`, under the model alone. */
  logProbabilities: Float64Array;
}

export interface Ending {
  stopped: Exclude<Stopped, "count">;
  /** The stop string that was met, or "". */
  stop: string;
}

/** p is the target's chance of the token and q the draft's, each after all the stages. */
export interface Proposal {
  id: number;
  token: string;
  q: number;
  /** Both are null after a rejection in the same round. It is accepted if u < p / q. */
  p: number | null;
  u: number | null;
}

export interface Round {
  proposals: Proposal[];
  /** How many of them, from the first. */
  accepted: number;
  /** The target's own draw: from max(0, p - q) after a rejection, else from p. Null if the run was over. */
  own: { id: number; token: string; chance: number } | null;
  /** Of the target: 1, or more where its window hops. */
  passes: number;
}

export interface Speculation extends Generation {
  rounds: Round[];
}

export interface SpeculationOptions {
  /** How many tokens the draft proposes in a round: 1 to 16, and 4 by default. */
  lookahead?: number;
}

export interface Attention {
  layers: number;
  heads: number;
  positions: number;
  /** The first so many positions hold tokens that the model reads before any text. */
  added: number;
  /** The index of the prompt's token that comes after those. */
  start: number;
  /** At `(layer * heads + head) * positions + position`. Each head's add up to 1. */
  weights: Float32Array;
}

/** Each list has a row for the embedding, and then one for each layer. */
export interface Lens {
  /** By id: the final norm and the output matrix, applied to a state. The last is `logits(prompt)`. */
  logits: Float32Array[];
  /** The softmax of each. */
  probabilities: Float64Array[];
  /** The last position's residual stream. */
  states: Float32Array[];
  /** From the same pass. */
  attention: Attention;
}

export interface BeamNode {
  /** An index into the nodes; null for a first token. */
  parent: number | null;
  id: number;
  token: string;
  /** What the search ranks by: `logProbability` after bias and penalties. It may be above 0. */
  score: number;
  /** The natural log of the whole continuation's probability, under the model alone. */
  logProbability: number;
  /** False for a runner-up that missed the beam. */
  kept: boolean;
}

/** A notice names each param that was given, and has no effect on a search. */
export interface BeamSearch extends Notices {
  /** The final beams, best first. A score is its node's, after the length penalty. */
  beams: (Generation & { score: number; logProbability: number; node: number })[];
  nodes: BeamNode[];
}

export interface RuntimeProfile {
  /** Without the optional stages, and with them. */
  order: OrderedStage[];
  fullOrder: OrderedStage[];
  defaults: { temperature: number; topK: number; topP: number; minP: number };
  topKKeepsTies: boolean;
  typicalKeepsTies: boolean;
  typicalMustExceed: boolean;
  /** Whether frequency and presence skip the prompt. */
  countsOutputOnly: boolean;
  /** How many of the last tokens penalties count; null for all. */
  penaltyWindow: number | null;
  largestBias: number;
  /** What llama.cpp's sampler takes for these params if they are omitted. */
  dryWindow?: number;
  dryBreakerSpan?: number;
  dryBreakers?: string[];
}

export interface Subwords {
  /** Tokens that no text is read as, such as `<|im_end|>`. */
  readonly controlIds: number[];
  /** Tokens that end a run. */
  readonly endIds: number[];
  /** Whether `chat` works. */
  readonly hasChat: boolean;
  /** Whether its chat template has a switch for thinking, as Qwen3's has. */
  readonly hasThinking: boolean;
}

/** Joins the tokens `left` and `right` into the token `id`. */
export interface Merge {
  /** The rule's place in the tokenizer's list, from 1. */
  rank: number;
  left: number;
  right: number;
  id: number;
  /** The index of its first byte. */
  start: number;
}

export interface Merges {
  /** The token of each byte. */
  byteIds: Uint32Array;
  /** In the order that they are made. */
  steps: Merge[];
}

export type ManyCall = [
  prompt: Prompt,
  mode: Mode,
  params: Params,
  seeds: ArrayLike<Seed>,
  count: number,
];

export type SpeculationCall = [
  draft: AnyEngine,
  prompt: Prompt,
  mode: Mode,
  params: Params,
  seed: Seed,
  count: number,
  options?: SpeculationOptions,
];

/** "8-bit" rounds the weights as they load, which is faster and takes less memory. */
export type Precision = "published" | "8-bit";

/** A model at the hub. */
export interface Repository {
  /** "OWNER/NAME" */
  readonly name: string;
  /** The commit, or the revision that was asked for if the hub does not say. */
  readonly revision: string;
}

/**
 * Methods are synchronous and return plain copies. Bad input throws an InputError, and does no harm.
 * Its notices name the settings in the model's files that are not applied.
 */
export interface Engine<Logits = Float32Array> extends Readonly<Notices> {
  /** By id, and all different. A byte that is only part of a character reads as `<0xE2>`. */
  readonly vocabulary: string[];
  readonly model: { readonly name: string; readonly window: number; readonly sha256: string };
  /** "8-bit" only if loading rounded some weights. */
  readonly precision: Precision;
  /** Null unless the model came from the hub, or is a folder with a known model's very files. */
  readonly repository: Repository | null;
  /** How many numbers a transformer is made of. This and the next two are 0 for a count model. */
  readonly weights: number;
  /** The bits of a weight in the file's coarsest tensor: 8 for Q8_0, 16 for F16. */
  readonly weightBits: number;
  /** `positionBytes` is what one position's keys and values take. */
  readonly shape: {
    readonly layers: number;
    readonly heads: number;
    readonly positionBytes: number;
  };
  /** Null where each token is a character or a word. */
  readonly subwords: Subwords | null;
  /** Null for a transformer. */
  readonly counts: Counts | null;
  readonly runtimes: Record<Runtime, RuntimeProfile>;
  /** Whether the SIMD build is in use. Results are the same either way. */
  readonly simd: boolean;
  /** The size of the WebAssembly memory. */
  readonly memoryBytes: number;
  /** The part of that which holds keys and values. */
  readonly cacheBytes: number;
  /** How many tokens have gone through the model so far. Those in its cache do not go again. */
  readonly tokensRead: number;
  /** How many texts or tokens one pass can take, and still be brief enough for a page. */
  readonly briefBatch: number;

  step(prompt: Prompt, mode: Mode, params: Params, seed: Seed): Step;
  /** Only the new text and ids. It equals `count` steps, or those up to and including the one that ends the run. */
  generate(prompt: Prompt, mode: Mode, params: Params, seed: Seed, count: number): Generation;
  /** What `generate` gives for each seed, but sooner: one pass of the model serves many runs. */
  generateMany(...call: ManyCall): Generation[];
  /** The same runs. After each brief pass it yields how many tokens they have drawn in all. */
  generateManyInSlices(...call: ManyCall): Generator<number, ScoredGeneration[]>;
  logits(prompt: Prompt): Logits;
  /** What `logits` gives for each prompt. Their last tokens share one pass. */
  logitsMany(prompts: readonly Prompt[]): Logits[];
  /** Scores each token from index `start` on. By default that is every token but the first. */
  score(prompt: Prompt, start?: number): Score;
  /** The ids that the model reads, after folding. */
  encode(prompt: Prompt): Uint32Array;
  /** The inverse of `encode`. */
  decode(ids: ArrayLike<number>): string;
  /** `encode`, with how the ids relate to the text. */
  tokenize(prompt: Prompt): Tokenized;
  /** How BPE builds a token from its bytes. Null if it does not, as for a control token or a character. */
  merges(id: number): Merges | null;
  /**
   * A question in an instruction model's chat format. Its `ids` are a prompt for the answer.
   * `thinking` is Transformers' `enable_thinking`. Without it, the model's template decides.
   */
  chat(question: string, options?: { thinking?: boolean | undefined }): Tokenized;
  /**
   * Reads up to `count` more of a prompt's tokens into the cache, and returns how many are left. A
   * page calls it until that is 0, between other work, so that the step after it is quick.
   */
  readAhead(prompt: Prompt, count: number): number;
  /** The index of the first id that the model sees, of so many. */
  windowStart(length: number): number;
  /**
   * Throws if `sample` would refuse these settings, whatever its logits. `lookback` is how many of
   * the last ids it needs beside `counts`, or Infinity for all. `order` is the one in force,
   * and `fullOrder` has the optional stages too.
   */
  check(
    mode: Mode,
    params: Params,
  ): { lookback: number; order: OrderedStage[]; fullOrder: OrderedStage[] };
  /** Whether the last of a run's new tokens ends it, under the `stop` and `pattern` of `params`. */
  ending(
    ids: ArrayLike<number>,
    params?: Params,
    options?: Pick<SampleOptions, "unchanged">,
  ): Ending | null;
  /** By id: 1 if the token may follow these new ones under a pattern, else 0. */
  mask(pattern: string, ids?: ArrayLike<number>): Uint8Array;
  /** The longest of a pattern's matches that start first, in UTF-16 units. `^` and `$` mean the text's ends. */
  find(pattern: string, text: string): { start: number; end: number } | null;
  /** Where the prompt's last token looks. It makes that token's pass again. */
  attention(prompt: Prompt): Attention;
  /** What a transformer would guess, had it stopped after each layer. It makes that pass again too. */
  lens(prompt: Prompt): Lens;
  /** The same, but it yields after that pass and after each layer's guess. */
  lensInSlices(prompt: Prompt): Generator<void, Lens>;
  sample(
    logits: ArrayLike<number>,
    mode: Mode,
    params: Params,
    seed: Seed,
    options?: SampleOptions,
  ): Sample;
  /** The draw that `sample` makes, at less cost. `id` is a token to ask about. */
  draw(
    logits: ArrayLike<number>,
    mode: Mode,
    params: Params,
    seed: Seed,
    options?: SampleOptions & { id?: number },
  ): Summary;
  /** `width` is 1 to 8. It applies bias, penalties, a pattern, stop strings and `lengthPenalty`. */
  beamSearch(prompt: Prompt, width: number, count: number, params?: Params): BeamSearch;
  /** The same search, which yields after each pass of the model. */
  beamSearchInSlices(
    prompt: Prompt,
    width: number,
    count: number,
    params?: Params,
  ): Generator<void, BeamSearch>;
  /**
   * A search that goes on from where it is. Its function gives the ids of the best beam of
   * `beamSearch` for any length up to `count`, and yields after each pass that this still needs.
   */
  growBeams(
    prompt: Prompt,
    width: number,
    count: number,
    params?: Params,
  ): (length: number) => Generator<void, Uint32Array>;
  /** Text with this model's distribution, from the guesses of a `draft` with the same vocabulary. */
  speculate(...call: SpeculationCall): Speculation;
  /** The same run, which yields each round. */
  speculateInSlices(...call: SpeculationCall): Generator<Round, Speculation>;
  /** The token that a given u draws from probabilities that add up to 1, within float32's rounding. */
  pick(probabilities: ArrayLike<number>, u: number): Pick<Sample, "id" | "low" | "high" | "margin">;
  /** How often each id is drawn at `count` positions from the sample's own onwards. */
  tally(sample: Pick<Sample, "probabilities" | "position">, seed: Seed, count: number): Uint32Array;
  /** Natural logs, with the same bits on every device. */
  logitsFromProbabilities(probabilities: ArrayLike<number>): Float64Array;
  /** How many tokens top-p keeps, for each p. */
  nucleusSizes(
    probabilities: ArrayLike<number>,
    ps: ArrayLike<number>,
    rule?: Params["topPRule"],
  ): Uint32Array;
  /**
   * For logits of another vocabulary, `sample` takes `dryBreakers` only as ids. These are the ids of
   * the tokens that hold one of the params' breakers, or else one of their runtime's.
   */
  breakerIds(tokens: readonly string[], params: Params): Uint32Array;
}

/** Its logits are doubles, so that a filter sees 9 of 10 as exactly 0.9. */
export interface CountEngine extends Engine<Float64Array> {
  readonly counts: Counts;
}

export type AnyEngine = Engine<Float32Array | Float64Array>;

export interface LoadOptions {
  /**
   * "hf:OWNER/NAME" or "hf:OWNER/NAME@REVISION"; a folder's files, or in Node its path; or a GGUF
   * file, or its address. The default is the built-in model. Bytes of over 1 GB must not change
   * until they have been loaded.
   */
  model?:
    | Uint8Array
    | ArrayBuffer
    | Blob
    | Response
    | ReadableStream<Uint8Array>
    | ArrayLike<File>
    | URL
    | string;
  /** Where "hf:" models come from. The default is "https://huggingface.co". */
  hub?: URL | string;
  /** The default is "published". */
  precision?: Precision;
  /** Cancels the loading. */
  signal?: AbortSignal;
  /** Hears how many bytes of all the model's files have been read, and their total once that is known. */
  onProgress?(loaded: number, total: number | undefined): void;
  /** False forces the scalar build. */
  simd?: boolean;
}

export type Load = (options?: LoadOptions) => Promise<Engine>;

export interface CountSettings {
  /** How many tokens it looks back: 0 to 8, and 3 by default. */
  context?: number;
  /** A number from 0, the default, to add to every count; or Witten-Bell's interpolation. */
  smoothing?: number | "interpolated";
}

export interface CountOptions extends CountSettings, Pick<LoadOptions, "signal" | "simd"> {
  unit?: "character" | "word";
  /** Hears how much of the text has been read, in UTF-16 units. */
  onProgress?(read: number, length: number): void;
}

/** The tokens that follow an ending of the prompt in the text, commonest first. */
export interface Followers {
  /** How many of the prompt's last tokens that ending has. */
  context: number;
  /** The sum of `times`. */
  total: number;
  ids: Uint32Array;
  times: Uint32Array;
  /** After any smoothing. */
  probabilities: Float64Array;
}

/** Four pieces of the text in a row, each with its own spaces. */
export interface Place {
  before: string;
  context: string;
  token: string;
  after: string;
}

export interface Copied {
  /** A token is copied if it lies in a passage of so many that the text has too. */
  passage: number;
  /** For each token: 1 if it is copied. */
  marks: Uint8Array;
  /** From 0 to 1. */
  share: number;
}

export interface Counts extends Readonly<Required<CountSettings>> {
  readonly unit: "character" | "word";
  /** How many tokens the text has. */
  readonly length: number;
  /** An engine for the same text, at once. A setting that is left out stays as it is. */
  with(settings: CountSettings): CountEngine;
  followers(prompt: Prompt): Followers;
  /** The first places in the text, up to `most`, where that token is one of the prompt's followers. */
  places(prompt: Prompt, id: number, most: number): Place[];
  /** Which of these tokens, such as those of a run, are copied from the text. */
  copied(written: Prompt): Copied;
  /** What each token of a run adds to the text before it: a word brings its space. */
  textsAfter(prompt: Prompt, ids: ArrayLike<number>): string[];
}

export type Count = (text: string, options?: CountOptions) => Promise<CountEngine>;

/** With the text, these decide every bit of the model at each step. */
export interface TrainSettings {
  /** 1,500 by default. */
  steps?: number;
  seed?: Seed;
  /** A multiple of 16 up to 256, and 64 by default. */
  width?: number;
  /** 1 to 8, and 2 by default. */
  layers?: number;
  /** 8 to 256, and 64 by default. */
  window?: number;
}

export interface TrainOptions extends TrainSettings, Pick<LoadOptions, "signal" | "simd"> {
  /** Each round after the first doubles the steps so far, as the widget's "Train more" does. */
  rounds?: number;
  /** The step to stop at, in whichever round it lies. The model is the one that a longer run has there. */
  until?: number;
  /** Hears of each step. */
  onProgress?(progress: TrainProgress): void;
}

export interface TrainProgress {
  step: number;
  /** Over all rounds. */
  steps: number;
  /** Of this step's batch, in bits a character. */
  loss: number;
  /** The latest. */
  checkpoint: Checkpoint;
}

/** The model at one step. */
export interface Checkpoint {
  step: number;
  /** In bits a character, on passages of the text that it learns from and of the held-out tenth. */
  seen: number;
  unseen: number;
  /** What it writes after an empty prompt, at temperature 1 and the training's seed. */
  sample: string;
  /** That of the probe's token. */
  chance: number;
}

export interface Curve {
  weights: number;
  /** Of each step's batch, from step 1, in bits a character. */
  losses: Float32Array;
  checkpoints: Checkpoint[];
  /** Bits on the same unseen passages: of an even guess, and of interpolated counts by `context`. */
  baselines: { guessing: number; counts: number[] };
  /** One unseen character, with the text before it. */
  probe: { context: string; token: string };
  /** The step that was best on unseen text, if it has since got worse there and better on seen text. */
  overfitsAfter: number | null;
}

export interface Trained extends Curve {
  /** A GGUF file, for `load`. */
  model: Uint8Array<ArrayBuffer>;
  sha256: string;
}

export type Train = (text: string, options?: TrainOptions) => Promise<Trained>;

/** Each one left out is guessed. The numbers count from 0. */
export interface TableOptions {
  reading?: "logits" | "probabilities";
  tokenColumn?: number;
  valueColumn?: number;
  /** Which step of a model's reply, where the text has several. The default is the first. */
  position?: number;
}

/** Notices say what was guessed or passed over. */
export interface ReadResult extends Notices<string> {
  tokens: string[];
  /** Probabilities need not add up to 1. Log probabilities are read as logits. */
  values: number[];
  reading: "logits" | "probabilities";
}

/** Throws an InputError that names the cause, and the line where there is one. */
export type ReadTable = (text: string, options?: TableOptions) => ReadResult;
