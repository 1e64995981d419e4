// The exports of bindings/module.cpp. Each returns an Error in place of throwing it.

import type { BeamSearch, Engine, Sample, Step } from "./api.ts";
import type { BoundParams } from "./params.ts";

type Numbers = ArrayLike<number>;

export interface Bindings {
  load(bytes: Uint8Array): { name: string; window: number; characters: Uint32Array } | Error;
  step(
    prompt: string,
    mode: string,
    params: BoundParams,
    seed: bigint,
  ): Omit<Step, "token"> | Error;
  generate(
    prompt: string,
    mode: string,
    params: BoundParams,
    seed: bigint,
    count: number,
  ): Uint32Array | Error;
  encode(prompt: string): Uint32Array | Error;
  logits(prompt: string): Float32Array | Error;
  sample(
    logits: Numbers,
    mode: string,
    params: BoundParams,
    seed: bigint,
    position: number,
    history: Numbers,
  ): Sample | Error;
  beamSearch(prompt: string, width: number, count: number): BeamSearch | Error;
  tally(probabilities: Numbers, seed: bigint, position: number, count: number): Uint32Array | Error;
  logitsFromProbabilities(probabilities: Numbers): Float64Array | Error;
  nucleusSizes(probabilities: Numbers, ps: Numbers, exceeds: boolean): Uint32Array | Error;
  runtimes(): Engine["runtimes"] | Error;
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
