// The exports of bindings/wasm/module.cpp. Each returns an Error in place of throwing it.

import type {
  BeamNode,
  BeamSearch,
  Engine,
  Prompt,
  Sample,
  Score,
  Step,
  Tokenized,
} from "./api.ts";
import type { Catalogue } from "./catalogue.ts";
import type { BoundParams } from "./params.ts";

type Numbers = ArrayLike<number>;

export interface LoadedModel {
  name: string;
  window: number;
  weights: number;
  hasChat: boolean;
  /** Every token's UTF-8, one after another, and where each ends once that is decoded. */
  labels: Uint8Array;
  ends: Uint32Array;
  /** Only a subword vocabulary has these. */
  controlIds?: Uint32Array;
  endIds?: Uint32Array;
}

interface Beams {
  beams: Omit<BeamSearch["beams"][number], "text">[];
  nodes: Omit<BeamNode, "token">[];
}

export interface Bindings {
  feed(piece: Uint8Array): undefined | Error;
  finish(): LoadedModel | Error;
  step(
    prompt: Prompt,
    mode: string,
    params: BoundParams,
    seed: bigint,
    blank: object,
  ): Omit<Step, "token"> | Error;
  generate(
    prompt: Prompt,
    mode: string,
    params: BoundParams,
    seed: bigint,
    count: number,
  ): Uint32Array | Error;
  tokenize(prompt: Prompt): Tokenized | Error;
  chat(question: string): Tokenized | Error;
  readAhead(prompt: Prompt, most: number): number | Error;
  cacheBytes(): number | Error;
  decode(ids: Numbers): Uint8Array | Error;
  logits(prompt: Prompt): Float32Array | Error;
  score(prompt: Prompt, start: number): Score | Error;
  windowStart(length: number): number | Error;
  tokensRead(): number | Error;
  beamSearch(
    prompt: Prompt,
    width: number,
    count: number,
    heard: Numbers,
    passes: number,
  ): Beams | Float64Array | Error;
  check(mode: string, params: BoundParams): ReturnType<Engine["check"]> | Error;
  sample(
    logits: Numbers,
    mode: string,
    params: BoundParams,
    seed: bigint,
    position: number,
    history: Numbers,
    counts: Numbers,
    blank: object,
  ): Sample | Error;
  pick(probabilities: Numbers, u: number): ReturnType<Engine["pick"]> | Error;
  tally(probabilities: Numbers, seed: bigint, position: number, count: number): Uint32Array | Error;
  logitsFromProbabilities(probabilities: Numbers): Float64Array | Error;
  nucleusSizes(probabilities: Numbers, ps: Numbers, exceeds: boolean): Uint32Array | Error;
  catalogue(): Catalogue | Error;
  selfCheck(): boolean | Error;
}

/** For the module to fill in. Adding so many keys one by one would cost 2% of a character. */
export const blankSample = (): Record<keyof Sample, null> => ({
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
  notices: null,
  stages: null,
});

export type Glue = (hooks: {
  instantiateWasm(
    imports: WebAssembly.Imports,
    receive: (instance: WebAssembly.Instance) => void,
  ): object;
}) => Promise<Bindings>;

export function unwrap<Value>(result: Value | Error): Value {
  if (result instanceof Error) throw result;
  return result;
}
