// Where logits come from: a live model, a typed table, or a recording. One sampler serves all.

import type { Engine, Mode, Params, Step } from "../engine/api.ts";
import { describe } from "../engine/checks.ts";
import { findRecording, recordedLogits } from "../tables/recorded.ts";
import type { Table } from "../tables/table.ts";

/** What decides one draw, besides the text. `logitBias` is keyed by token text. */
export interface Setup {
  mode: Mode;
  params: Params;
  seed: string;
}

/** What a run record says of its source. */
export type SourceSpec =
  | { kind: "model"; name: string; sha256: string }
  | ({ kind: "table" } & Table)
  | { kind: "recorded"; id: string; prompt: string };

export interface Source {
  readonly kind: SourceSpec["kind"];
  readonly spec: SourceSpec;
  readonly engine: Engine;
  readonly vocabulary: readonly string[];
  idOf(token: string): number | undefined;
  /** The ids that penalties count, and how many of them belong to the prompt. */
  history(prompt: string, drawn: readonly string[]): { ids: number[]; promptLength: number };
  step(prompt: string, drawn: readonly string[], setup: Setup): Step;
}

const idMaps = new WeakMap<readonly string[], Map<string, number>>();

function idsOf(vocabulary: readonly string[]): Map<string, number> {
  const ids = idMaps.get(vocabulary) ?? new Map(vocabulary.map((token, id) => [token, id]));
  idMaps.set(vocabulary, ids);
  return ids;
}

/** The ids that the repetition penalty sees, and those that frequency and presence count. */
export function penalized(
  source: Source,
  params: Params,
  prompt: string,
  drawn: readonly string[],
): { repeated: number[]; counted: number[] } {
  const { ids, promptLength } = source.history(prompt, drawn);
  const profile = params.runtime && source.engine.runtimes[params.runtime];
  const repeated = profile?.penaltyWindow ? ids.slice(-profile.penaltyWindow) : ids;
  const output = ids.slice(params.promptLength ?? promptLength);
  return { repeated, counted: profile?.countsOutputOnly ? output : repeated };
}

export function modelSource(engine: Engine): Source {
  return {
    kind: "model",
    get spec(): SourceSpec {
      return { kind: "model", name: engine.model.name, sha256: engine.model.sha256 };
    },
    engine,
    vocabulary: engine.vocabulary,
    idOf: (token) => idsOf(engine.vocabulary).get(token),
    history: (prompt, drawn) => ({
      ids: [...engine.encode(prompt + drawn.join(""))],
      promptLength: engine.encode(prompt).length,
    }),
    step(prompt, drawn, { mode, params, seed }) {
      const extra = params.runtime === "vllm" && { promptLength: engine.encode(prompt).length };
      return engine.step(prompt + drawn.join(""), mode, { ...extra, ...params }, seed);
    },
  };
}

/** Every draw is from the same logits. The position is the number of draws so far. */
function fixedSource(
  engine: Engine,
  spec: SourceSpec,
  vocabulary: readonly string[],
  logits: ArrayLike<number>,
): Source {
  const idOf = (token: string): number | undefined => idsOf(vocabulary).get(token);
  const history: Source["history"] = (_, drawn) => ({
    ids: drawn.flatMap((token) => idOf(token) ?? []),
    promptLength: 0,
  });
  const biasById = (bias: NonNullable<Params["logitBias"]>): Record<string, number> =>
    Object.fromEntries(
      Object.entries(bias).map(([token, amount]) => {
        if (idOf(token) === undefined)
          throw new Error(`${describe(token)} is not one of the tokens.`);
        return [idOf(token), amount];
      }),
    );
  return {
    kind: spec.kind,
    spec,
    engine,
    vocabulary,
    idOf,
    history,
    step(prompt, drawn, { mode, params, seed }) {
      const byId = { promptLength: 0, ...params, logitBias: biasById(params.logitBias ?? {}) };
      const options = { position: drawn.length, history: history(prompt, drawn).ids };
      const sample = engine.sample(logits, mode, byId, seed, options);
      return { ...sample, token: vocabulary[sample.id] ?? "", windowStart: 0 };
    },
  };
}

export function tableSource(engine: Engine, { tokens, values, reading }: Table): Source {
  const logits = reading === "logits" ? values : engine.logitsFromProbabilities(values);
  return fixedSource(engine, { kind: "table", tokens, values, reading }, tokens, logits);
}

/** A source that this page lacks. Its run can be read and saved again, but not stepped. */
export interface MissingSource extends Source {
  readonly problem: string;
}

export function isMissing(source: Source): source is MissingSource {
  return "problem" in source;
}

function missingSource(engine: Engine, spec: SourceSpec, problem: string): MissingSource {
  const step = (): never => {
    throw new Error(problem);
  };
  return { ...fixedSource(engine, spec, [], []), step, problem };
}

/** Finds a spec's source among the loaded engines and add-ons. The first engine does the sampling. */
export function resolveSource(spec: SourceSpec, engines: readonly [Engine, ...Engine[]]): Source {
  const [sampler] = engines;
  if (spec.kind === "table") return tableSource(sampler, spec);
  if (spec.kind === "model") {
    const engine = engines.find(({ model }) => model.sha256 === spec.sha256);
    if (engine) return modelSource(engine);
    const name = (model: { name: string; sha256: string }): string =>
      `${describe(model.name)} (${model.sha256.slice(0, 8)})`;
    const problem = `This run was made with another model, ${name(spec)}, not with ${name(sampler.model)}. Open that model's file to replay it.`;
    return missingSource(sampler, spec, problem);
  }
  const recording = findRecording(spec.id);
  const table = recording?.tables.find(({ prompt }) => prompt === spec.prompt);
  if (recording && table) {
    return fixedSource(sampler, spec, recording.tokens, recordedLogits(recording, table));
  }
  const problem = recording
    ? `${recording.title} has no recorded logits for ${describe(spec.prompt)}.`
    : `These recorded logits need the add-on ${describe(`tokenstep-${spec.id}.js`)}, which is not loaded.`;
  return missingSource(sampler, spec, problem);
}
