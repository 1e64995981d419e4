// The typed API over one instance of the module.

import { memo } from "../base/memo.ts";
import type { BeamSearch, Engine, Step } from "./api.ts";
import { blankSample, type LoadedModel, unwrap } from "./bindings.ts";
import { RUNTIMES } from "./catalogue.ts";
import {
  checkIds,
  checkIndex,
  checkKeys,
  checkName,
  checkNumber,
  checkNumbers,
  checkPrompt,
  checkSeed,
  refuse,
} from "./checks.ts";
import type { Instance } from "./instance.ts";
import { LONGEST_PROMPT, MOST_LOGITS } from "./limits.ts";
import { bindParams, type IdOfKey } from "./params.ts";

const checkPosition = (position: unknown): number =>
  checkIndex("position", position, Number.MAX_SAFE_INTEGER);

function checkCounts(value: unknown): ArrayLike<number> {
  const counts = checkNumbers("counts", value, MOST_LOGITS);
  if (counts instanceof Uint32Array) return counts;
  return Array.from(counts, (count) => checkIndex("Each of counts", count, 2 ** 32 - 1));
}

const idsBelow =
  (limit: number): IdOfKey =>
  (key) =>
    checkIndex("Each key of logitBias", /^(0|[1-9]\d*)$/.test(key) ? +key : key, limit - 1);

const OPTIONS = ["position", "history", "counts"];
const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** Records and biases name a token by its text, so a second with the same text takes its id too. */
function vocabularyOf({ labels, ends }: LoadedModel): Map<string, number> {
  const ids = new Map<string, number>();
  const all = utf8.decode(labels);
  ends.forEach((end, id) => {
    let label = all.slice(ends[id - 1], end);
    while (label === "" || ids.has(label)) label += `<#${id}>`;
    ids.set(label, id);
  });
  return ids;
}

export function createEngine(
  { bindings, memory, simd }: Instance,
  loaded: LoadedModel,
  digest: () => string,
): Engine {
  const { name, window, weights, hasChat, controlIds = [], endIds } = loaded;
  const ids = vocabularyOf(loaded);
  const tokens = [...ids.keys()];
  const size = tokens.length;
  const decode: Engine["decode"] = (list) => utf8.decode(unwrap(bindings.decode(list)));
  const tokenize: Engine["tokenize"] = (prompt) =>
    unwrap(bindings.tokenize(checkPrompt(prompt, size)));
  const encode: Engine["encode"] = (prompt) => tokenize(prompt).ids;
  const idOfToken = (token: string): number =>
    ids.get(token) ?? refuse("Each key of logitBias", "one token of the model's vocabulary", token);
  const hash = memo(digest);

  function* search(
    prompt: Uint32Array,
    width: number,
    count: number,
    passes: number,
  ): Generator<void, BeamSearch> {
    const goOn = (heard: ArrayLike<number>) =>
      unwrap(
        bindings.beamSearch(
          prompt,
          checkNumber("width", width),
          checkNumber("count", count),
          heard,
          passes,
        ),
      );
    let found = goOn([]);
    for (; found instanceof Float64Array; found = goOn(found)) yield;
    return {
      nodes: found.nodes.map((node) => ({ ...node, token: tokens[node.id] as string })),
      beams: found.beams.map((beam) => ({ text: decode(beam.ids), ...beam })),
    };
  }

  return {
    vocabulary: [...tokens],
    model: {
      name,
      window,
      get sha256() {
        return hash();
      },
    },
    weights,
    subwords: endIds ? { controlIds: [...controlIds], endIds: [...endIds], hasChat } : null,
    runtimes: Object.fromEntries(
      RUNTIMES.map((runtime) => [runtime.name, structuredClone(runtime.profile)]),
    ) as Engine["runtimes"],
    simd,
    get memoryBytes() {
      return memory.buffer.byteLength;
    },
    get cacheBytes() {
      return unwrap(bindings.cacheBytes());
    },
    get tokensRead() {
      return unwrap(bindings.tokensRead());
    },

    step(prompt, mode, params, seed) {
      const bound = bindParams(params, idOfToken);
      const step = unwrap(
        bindings.step(
          checkPrompt(prompt, size),
          checkName("mode", mode),
          bound,
          checkSeed(seed),
          blankSample(),
        ),
      ) as Step;
      step.token = tokens[step.id] as string;
      return step;
    },

    generate(prompt, mode, params, seed, count) {
      const generated = unwrap(
        bindings.generate(
          checkPrompt(prompt, size),
          checkName("mode", mode),
          bindParams(params, idOfToken),
          checkSeed(seed),
          checkNumber("count", count),
        ),
      );
      const stopped = endIds?.includes(generated.at(-1) ?? -1) ? "end" : "count";
      return { text: decode(generated), ids: generated, stopped };
    },

    logits: (prompt) => unwrap(bindings.logits(checkPrompt(prompt, size))),

    score: (prompt, start = 1) =>
      unwrap(bindings.score(checkPrompt(prompt, size), checkNumber("start", start))),

    encode,

    decode: (list) => decode(checkIds("ids", list, size)),

    tokenize,

    chat(question) {
      if (typeof question !== "string") refuse("question", "a string", question);
      checkPrompt(question, size);
      return unwrap(bindings.chat(question));
    },

    readAhead: (prompt, count) =>
      unwrap(
        bindings.readAhead(checkPrompt(prompt, size), checkIndex("count", count, LONGEST_PROMPT)),
      ),

    windowStart: (length) => unwrap(bindings.windowStart(checkIndex("length", length, 2 ** 31))),

    check: (mode, params) =>
      unwrap(bindings.check(checkName("mode", mode), bindParams(params, idsBelow(MOST_LOGITS)))),

    sample(logits, mode, params, seed, options) {
      const { length } = checkNumbers("logits", logits, MOST_LOGITS);
      if (length === 0) refuse("logits", "at least 1 number long", 0);
      const { position = 0, history = [], counts = [] } = checkKeys("options", options, OPTIONS);
      return unwrap(
        bindings.sample(
          logits,
          checkName("mode", mode),
          bindParams(params, idsBelow(length)),
          checkSeed(seed),
          checkPosition(position),
          checkIds("history", history, length),
          checkCounts(counts),
          blankSample(),
        ),
      );
    },

    beamSearch: (prompt, width, count) =>
      search(encode(prompt), width, count, 2 ** 31).next().value as BeamSearch,

    // The ids are a copy, so the caller may change its prompt between slices.
    beamSearchInSlices: (prompt, width, count) => search(encode(prompt), width, count, 1),

    pick: (probabilities, u) =>
      unwrap(
        bindings.pick(
          checkNumbers("probabilities", probabilities, MOST_LOGITS),
          checkNumber("u", u),
        ),
      ),

    tally: (sample, seed, count) =>
      unwrap(
        bindings.tally(
          checkNumbers("sample.probabilities", sample?.probabilities, MOST_LOGITS),
          checkSeed(seed),
          checkPosition(sample.position),
          checkNumber("count", count),
        ),
      ),

    logitsFromProbabilities: (probabilities) =>
      unwrap(
        bindings.logitsFromProbabilities(checkNumbers("probabilities", probabilities, MOST_LOGITS)),
      ),

    nucleusSizes(probabilities, ps, rule = "reaches") {
      if (rule !== "reaches" && rule !== "exceeds") refuse("rule", '"reaches" or "exceeds"', rule);
      const checked = checkNumbers("probabilities", probabilities, MOST_LOGITS);
      return unwrap(
        bindings.nucleusSizes(checked, checkNumbers("ps", ps, 1000), rule === "exceeds"),
      );
    },
  };
}
