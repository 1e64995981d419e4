// The exports of bindings/wasm/module.cpp. Each returns an Error in place of throwing it.

import type { BeamNode, BeamSearch, Engine, Prompt, Sample, Step, Tokenized } from "./api.ts";
import type { Catalogue } from "./catalogue.ts";
import type { BoundParams } from "./params.ts";

type Numbers = ArrayLike<number>;

interface LoadedModel {
  name: string;
  window: number;
  /** Every token's bytes, one after another, and where each ends. */
  spellings: Uint8Array;
  ends: Uint32Array;
}

interface Beams {
  beams: Omit<BeamSearch["beams"][number], "text">[];
  nodes: Omit<BeamNode, "token">[];
}

export interface Bindings {
  load(bytes: Uint8Array): LoadedModel | Error;
  step(
    prompt: Prompt,
    mode: string,
    params: BoundParams,
    seed: bigint,
  ): Omit<Step, "token"> | Error;
  generate(
    prompt: Prompt,
    mode: string,
    params: BoundParams,
    seed: bigint,
    count: number,
  ): Uint32Array | Error;
  tokenize(prompt: Prompt): Tokenized | Error;
  decode(ids: Numbers): Uint8Array | Error;
  logits(prompt: Prompt): Float32Array | Error;
  windowStart(length: number): number | Error;
  tokensRead(): number | Error;
  beamSearch(prompt: Prompt, width: number, count: number): Beams | Error;
  check(mode: string, params: BoundParams): ReturnType<Engine["check"]> | Error;
  sample(
    logits: Numbers,
    mode: string,
    params: BoundParams,
    seed: bigint,
    position: number,
    history: Numbers,
    counts: Numbers,
  ): Sample | Error;
  tally(probabilities: Numbers, seed: bigint, position: number, count: number): Uint32Array | Error;
  logitsFromProbabilities(probabilities: Numbers): Float64Array | Error;
  nucleusSizes(probabilities: Numbers, ps: Numbers, exceeds: boolean): Uint32Array | Error;
  catalogue(): Catalogue | Error;
  selfCheck(): boolean | Error;
}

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
