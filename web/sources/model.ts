import { worded } from "../base/messages.ts";
import type { Engine } from "../engine/api.ts";
import { describe } from "../engine/checks.ts";
import { type Look, missing, type Source, type SourceSpec } from "./source.ts";

type ModelSpec = Extract<SourceSpec, { kind: "model" }>;

const look: Look = {
  next: "nextCharacter",
  joiner: "",
  inText(token, isMarked) {
    if (token === "\n") return "↵\n";
    return isMarked && token === " " ? "␣" : token;
  },
};

export function modelSource(engine: Engine): Source {
  return {
    // The hash takes time, and only records need it.
    get spec(): ModelSpec {
      return { kind: "model", name: engine.model.name, sha256: engine.model.sha256 };
    },
    choice: "model",
    look,
    engine,
    vocabulary: engine.vocabulary,
    isLive: true,
    read: (prompt) => engine.tokenize(prompt),
    windowStart: (length) => engine.windowStart(length),
    logitsAfter: (window) => engine.logits(window),
    score: (ids, start) => engine.score(ids, start).logProbabilities,
    beamSearch: (ids, width, count) => engine.beamSearch(ids, width, count),
  };
}

const absentModel = (engine: Engine, spec: ModelSpec, problem: string): Source => ({
  ...missing(problem),
  spec,
  choice: "model",
  look,
  engine,
  isLive: true,
});

/** It has no hash, so its address names it. */
export const failedModel = (engine: Engine, address: string, problem: string): Source =>
  absentModel(engine, { kind: "model", name: address, sha256: "" }, problem);

export function missingModel(engine: Engine, spec: ModelSpec): Source {
  const name = (model: Omit<ModelSpec, "kind">): string =>
    `${describe(model.name)} (${model.sha256.slice(0, 8)})`;
  const problem = worded("otherModel", { wanted: name(spec), loaded: name(engine.model) });
  return absentModel(engine, spec, problem);
}
