// The typed API over one instance of the module.

import { memo } from "../base/memo.ts";
import type { Engine, Step } from "./api.ts";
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
  checkText,
  refuse,
} from "./checks.ts";
import type { Instance } from "./instance.ts";
import { textsIn } from "./kept.ts";
import { LONGEST_PROMPT, MOST_LOGITS } from "./limits.ts";
import { bindParams, type TokenNames } from "./params.ts";
import { runMethods, utf8 } from "./runs.ts";

const checkPosition = (position: unknown): number =>
  checkIndex("position", position, Number.MAX_SAFE_INTEGER);

function checkCounts(value: unknown): ArrayLike<number> {
  const counts = checkNumbers("counts", value, MOST_LOGITS);
  if (counts instanceof Uint32Array) return counts;
  return Array.from(counts, (count) => checkIndex("Each of counts", count, 2 ** 32 - 1));
}

/** For logits that have no vocabulary. */
const idsBelow = (size: number): TokenNames => ({
  idOf: (key) =>
    checkIndex("Each key of logitBias", /^(0|[1-9]\d*)$/.test(key) ? +key : key, size - 1),
  size,
});

const OPTIONS = ["position", "history", "counts", "unchanged"];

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
  const {
    name,
    window,
    weights,
    layers,
    heads,
    positionBytes,
    hasChat,
    controlIds = [],
    endIds,
  } = loaded;
  const ids = vocabularyOf(loaded);
  const tokens = [...ids.keys()];
  const size = tokens.length;
  const decode: Engine["decode"] = (list) => utf8.decode(unwrap(bindings.decode(list)));
  const tokenize: Engine["tokenize"] = (prompt) =>
    unwrap(bindings.tokenize(checkPrompt(prompt, size)));
  const encode: Engine["encode"] = (prompt) => tokenize(prompt).ids;
  const byText: TokenNames = {
    idOf: (token) =>
      ids.get(token) ??
      refuse("Each key of logitBias", "one token of the model's vocabulary", token),
    size,
  };
  const hash = memo(digest);
  const textOf = textsIn(bindings);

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
    weightBits: loaded.weightBits,
    shape: { layers, heads, positionBytes },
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
      const bound = bindParams(params, byText);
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

    ...runMethods(bindings, tokens, byText),

    ending(drawn, params, options) {
      const { unchanged } = checkKeys("options", options, ["unchanged"]);
      const found = unwrap(
        bindings.ending(textOf("ids", drawn, size, unchanged), bindParams(params, byText)),
      );
      return found && { ...found, stop: utf8.decode(found.stop) };
    },

    mask: (pattern, drawn = []) =>
      unwrap(bindings.mask(checkText("pattern", pattern), checkIds("ids", drawn, size))),

    attention: (prompt) => ({
      layers,
      heads,
      ...unwrap(bindings.attention(checkPrompt(prompt, size))),
    }),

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
      const {
        position = 0,
        history = [],
        counts = [],
        unchanged,
      } = checkKeys("options", options, OPTIONS);
      return unwrap(
        bindings.sample(
          logits,
          checkName("mode", mode),
          bindParams(params, idsBelow(length)),
          checkSeed(seed),
          checkPosition(position),
          textOf("history", history, length, unchanged),
          checkCounts(counts),
          blankSample(),
        ),
      );
    },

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
