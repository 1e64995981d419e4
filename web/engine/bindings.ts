// The exports of bindings/wasm.

import type {
  Attention,
  BeamNode,
  BeamSearch,
  Copied,
  Curve,
  Ending,
  Engine,
  Followers,
  Generation,
  Place,
  Prompt,
  Proposal,
  Round,
  Sample,
  Score,
  ScoredGeneration,
  Step,
  Summary,
  Tokenized,
} from "./api.ts";
import type { Catalogue } from "./catalogue.ts";

type Numbers = ArrayLike<number>;

/** As in core/sampling/given.h. */
export const GivenType = { text: 0, list: 1, table: 2, other: 3, omitted: 4 };
export type Given = number | string | { type: number; content: string | Given[]; cutFrom: number };

/** Their UTF-8, one after another, and where each ends once that is decoded. */
export interface Texts {
  bytes: Uint8Array;
  ends: Uint32Array;
}

export interface LoadedModel
  extends Pick<Engine, "weights" | "briefBatch" | "weightBits" | "shape" | "subwords"> {
  name: string;
  window: number;
  labels: Texts;
  /** "8-bit" only if that rounded something. */
  precision: "published" | "8-bit";
  /** About the settings in the model's files that are not applied. */
  notices: Tokenized["notices"];
  messages: Tokenized["messages"];
}

/** The file of a model's folder that is to be fed next. */
export interface WantedFile {
  file: string;
  isRequired: boolean;
  /** Whether it is part of the model's hash. */
  isHashed: boolean;
}

/** With its text as UTF-8. */
export type Raw<Result extends Generation> = Omit<Result, "text"> & { text: Uint8Array };

export interface Beams extends Omit<BeamSearch, "beams" | "nodes"> {
  beams: Raw<BeamSearch["beams"][number]>[];
  nodes: Omit<BeamNode, "token">[];
}

interface RawRound extends Pick<Round, "accepted" | "passes"> {
  proposals: Omit<Proposal, "token">[];
  own: { id: number; chance: number } | null;
}

export interface Rounds {
  rounds: RawRound[];
  /** Null until the run is over. */
  generation: Raw<Generation> | null;
}

/** How many tokens they have drawn, until all have ended. */
export type ManyRuns = number | Raw<ScoredGeneration>[];

/** Ids, or the number of a kept text. */
type Text = Numbers | number;

export type Settings = [mode: Given, params: Given, seed: bigint];
type Call = [prompt: Prompt, ...Settings];

export type SampleCall = [
  logits: Numbers,
  ...Settings,
  position: number,
  history: Text,
  counts: Numbers,
];

export interface Bindings {
  /** Optional for a GGUF file. A folder's model gets the name. */
  begin(isFolder: boolean, name: string, precision: Given): void;
  /** Null once there is nothing left but to finish. */
  wanted(): WantedFile | null;
  feed(piece: Uint8Array): void;
  endFile(): void;
  /** For a wanted file that does not exist. Throws if it is required. */
  skipFile(): void;
  finish(): LoadedModel;
  step(...call: [...Call, blank: object]): Omit<Step, "token">;
  generate(...call: [...Call, count: number]): Raw<Generation>;
  generateMany(
    job: number,
    ...call: [
      prompt: Prompt,
      mode: Given,
      params: Given,
      seeds: bigint[],
      count: number,
      inSlices: boolean,
    ]
  ): void;
  checkDraft(name: string, vocabulary: string[]): void;
  speculate(
    job: number,
    draft: (ids: Uint32Array) => Numbers | Error,
    draftWindow: number,
    isCounts: boolean,
    ...call: [...Call, count: number, lookahead: number]
  ): void;
  /** A beam search gives null until it is finished. */
  advance(job: number, size: number): Rounds | ManyRuns | Beams | Uint32Array | null;
  release(job: number): void;
  revise(text: number, unchanged: number, ids: Numbers, vocabulary: number, argument: string): void;
  lookInside(prompt: Prompt): {
    attention: Omit<Attention, "layers" | "heads">;
    states: Float32Array[];
  };
  guessFrom(state: Float32Array): { logits: Float32Array; probabilities: Float64Array };
  openCounts(unit: Given, context: Given, smoothing: Given, length: number): void;
  feedCounts(piece: string): void;
  /** Null until it has been called often enough. */
  finishCounts(): (LoadedModel & { length: number }) | null;
  /** Gives the model's name. */
  selectCounts(context: Given, smoothing: Given): string;
  followers(prompt: Prompt): Followers;
  places(prompt: Prompt, id: number, most: number): Place[];
  copied(written: Prompt): Copied;
  textsAfter(prompt: Prompt, ids: Numbers): Texts;
  openTraining(
    ...call: [
      steps: Given,
      seed: bigint,
      width: Given,
      layers: Given,
      window: Given,
      length: number,
    ]
  ): void;
  feedTraining(piece: string): void;
  finishTraining(): true | null;
  /** As `Progress` in core/training/trainer.h. */
  advanceTraining(): 0 | 1 | 2;
  trainingStep(): { step: number; loss: number };
  trainingCurve(): Curve;
  /** These two give a piece, which is empty past the last. */
  trainedModel(piece: number): Uint8Array<ArrayBuffer>;
  saveTraining(piece: number): Uint8Array<ArrayBuffer>;
  restoreTraining(saved: Uint8Array): void;
  mask(pattern: Given, drawn: Numbers): Uint8Array;
  find(pattern: Given, text: string): ReturnType<Engine["find"]>;
  merges: Engine["merges"];
  ending(drawn: Text, params: Given): (Pick<Ending, "stopped"> & { stop: Uint8Array }) | null;
  tokenize(prompt: Prompt): Tokenized;
  chat(question: string, thinking: boolean | undefined): Tokenized;
  readAhead(prompt: Prompt, most: number): number;
  cacheBytes(): number;
  decode(ids: Numbers): Uint8Array;
  logits(prompt: Prompt): Float32Array;
  logitsMany(prompts: Prompt[]): Float32Array[];
  score(prompt: Prompt, start: number): Score;
  windowStart(length: number): number;
  tokensRead(): number;
  beamSearch(job: number, prompt: Prompt, width: number, count: number, params: Given): void;
  growBeams(job: number, prompt: Prompt, width: number, count: number, params: Given): void;
  check(mode: Given, params: Given, vocabulary: number): ReturnType<Engine["check"]>;
  sample(...call: [...SampleCall, blank: object]): Sample;
  sample(...call: [...SampleCall, id: number | null]): Summary;
  pick(probabilities: Numbers, u: number): ReturnType<Engine["pick"]>;
  tally(probabilities: Numbers, seed: bigint, position: number, count: number): Uint32Array;
  logitsFromProbabilities(probabilities: Numbers): Float64Array;
  nucleusSizes(probabilities: Numbers, ps: Numbers, rule: Given): Uint32Array;
  breakerIds(tokens: string[], params: Given): Uint32Array;
  catalogue(): Catalogue & { messages: Record<string, string> };
  selfCheck(): boolean;
}

/** For the module to fill in. Adding so many keys one by one would cost 2% of a character. */
export const blankSample = (): Record<keyof Sample, unknown> => ({
  probabilities: null,
  keptCount: null,
  entropy: null,
  id: null,
  u: null,
  position: null,
  low: null,
  high: null,
  margin: null,
  logits: null,
  modelProbabilities: null,
  modelEntropy: null,
  modelCount: null,
  order: null,
  removedBy: null,
  cumulative: null,
  cutBy: null,
  stagesBeforeTopP: null,
  notices: [],
  messages: [],
  stages: null,
});

export type Glue = (hooks: {
  instantiateWasm(
    imports: WebAssembly.Imports,
    receive: (instance: WebAssembly.Instance) => void,
  ): object;
}) => Promise<Bindings>;

/** Each export returns an Error in place of throwing it, since that would leak the C++ stack. */
export function throwing(exports: Bindings): Bindings {
  const wrap =
    (call: (...all: unknown[]) => unknown) =>
    (...all: unknown[]) => {
      const result = call(...all);
      if (result instanceof Error) throw result;
      return result;
    };
  return Object.fromEntries(
    Object.entries(exports).map(([name, call]) => [name, wrap(call)]),
  ) as unknown as Bindings;
}
