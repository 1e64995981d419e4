// The typed API over one instance of the module.

import { memo, memoFor } from "../base/memo.ts";
import { resultOf } from "../base/turns.ts";
import { message } from "../strings/message.ts";
import type { Engine, Lens, Prompt, Repository, Step } from "./api.ts";
import { blankSample, type LoadedModel, type SampleCall, type Texts } from "./bindings.ts";
import { RUNTIMES } from "./catalogue.ts";
import {
  checkIds,
  checkIndex,
  checkIndices,
  checkKeys,
  checkList,
  checkNumber,
  checkNumbers,
  checkPrompt,
  checkSeed,
  checkTokens,
  refuse,
} from "./checks.ts";
import { given, givenSettings } from "./given.ts";
import type { Instance } from "./instance.ts";
import { textsIn } from "./kept.ts";
import { LONGEST_PROMPT, MOST_LOGITS, MOST_PROMPTS } from "./limits.ts";
import { held, runMethods, utf8 } from "./runs.ts";

const SAMPLE_OPTIONS = ["position", "history", "counts", "unchanged"];

const checkPosition = (position: unknown): number =>
  checkIndex("position", position, Number.MAX_SAFE_INTEGER);

export const textsOf = memoFor(({ bytes, ends }: Texts): readonly string[] => {
  const all = utf8.decode(bytes);
  return Array.from(ends, (end, index) => all.slice(ends[index - 1], end));
});

export function createEngine(
  { bindings, memory, simd }: Instance,
  { name, window, labels, ...described }: LoadedModel,
  digest: () => string,
  repository?: Repository,
): Engine {
  const tokens = textsOf(labels);
  const { layers, heads } = described.shape;
  const size = tokens.length;
  const tokenize: Engine["tokenize"] = (prompt) => bindings.tokenize(checkPrompt(prompt, size));
  const hash = memo(digest);
  const textOf = textsIn(bindings.revise);

  function checkSample(
    ...[logits, mode, params, seed, options]: [
      ArrayLike<number>,
      unknown,
      unknown,
      unknown,
      Record<string, unknown>,
    ]
  ): SampleCall {
    const { length } = checkNumbers("logits", logits);
    if (length === 0) refuse("logits", message("notEmpty"), 0);
    const { position = 0, history = [], counts = [], unchanged } = options;
    return [
      logits,
      ...givenSettings(mode, params, seed),
      checkPosition(position),
      textOf("history", history, length, unchanged),
      checkIndices("eachOf", "counts", checkNumbers("counts", counts), 2 ** 32 - 1),
    ];
  }

  function lookInside(prompt: Prompt): Pick<Lens, "states" | "attention"> {
    const { states, attention } = bindings.lookInside(checkPrompt(prompt, size));
    return { states, attention: { layers, heads, ...attention } };
  }

  function* lens(prompt: Prompt): Generator<void, Lens> {
    const found: Lens = { logits: [], probabilities: [], ...lookInside(prompt) };
    for (const state of found.states) {
      yield;
      const { logits, probabilities } = bindings.guessFrom(state);
      found.logits.push(logits);
      found.probabilities.push(probabilities);
    }
    return found;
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
    ...described,
    repository: repository ? { ...repository } : null,
    counts: null,
    runtimes: Object.fromEntries(
      RUNTIMES.map((runtime) => [runtime.name, structuredClone(runtime.profile)]),
    ) as Engine["runtimes"],
    simd,
    get memoryBytes() {
      return memory.buffer.byteLength;
    },
    get cacheBytes() {
      return bindings.cacheBytes();
    },
    get tokensRead() {
      return bindings.tokensRead();
    },

    step(prompt, mode, params, seed) {
      const call = [checkPrompt(prompt, size), ...givenSettings(mode, params, seed)] as const;
      const step = bindings.step(...call, blankSample()) as Step;
      step.token = tokens[step.id] as string;
      return step;
    },

    ...runMethods(bindings, tokens),

    ending(drawn, params, options) {
      const { unchanged } = checkKeys("options", options, ["unchanged"]);
      const found = bindings.ending(textOf("ids", drawn, size, unchanged), given(params));
      return found && { ...found, stop: utf8.decode(found.stop) };
    },

    mask: (pattern, drawn = []) => bindings.mask(given(pattern), checkIds("ids", drawn, size)),

    find(pattern, text) {
      if (typeof text !== "string") refuse("text", message("anyString"), text);
      checkPrompt(text, size);
      return bindings.find(given(pattern), text);
    },

    attention: (prompt) => lookInside(prompt).attention,

    lens: (prompt) => resultOf(lens(prompt)),

    lensInSlices: (prompt) => lens(held(prompt, size)),

    logits: (prompt) => bindings.logits(checkPrompt(prompt, size)),

    logitsMany: (prompts) =>
      bindings.logitsMany(
        checkList("prompts", prompts, MOST_PROMPTS, (each) => checkPrompt(each, size)),
      ),

    score: (prompt, start = 1) =>
      bindings.score(checkPrompt(prompt, size), checkNumber("start", start)),

    encode: (prompt) => tokenize(prompt).ids,

    decode: (list) => utf8.decode(bindings.decode(checkIds("ids", list, size))),

    tokenize,

    merges: (id) => bindings.merges(checkIndex("id", id, size - 1)),

    chat(question, options) {
      if (typeof question !== "string") refuse("question", message("anyString"), question);
      checkPrompt(question, size);
      const { thinking } = checkKeys("options", options, ["thinking"]);
      if (thinking !== undefined && typeof thinking !== "boolean")
        refuse("thinking", message("eitherOf", { first: "true", second: "false" }), thinking);
      return bindings.chat(question, thinking);
    },

    readAhead: (prompt, count) =>
      bindings.readAhead(checkPrompt(prompt, size), checkIndex("count", count, LONGEST_PROMPT)),

    windowStart: (length) => bindings.windowStart(checkIndex("length", length, 2 ** 31)),

    check: (mode, params) => bindings.check(given(mode), given(params), MOST_LOGITS),

    sample(logits, mode, params, seed, options) {
      const known = checkKeys("options", options, SAMPLE_OPTIONS);
      return bindings.sample(...checkSample(logits, mode, params, seed, known), blankSample());
    },

    draw(logits, mode, params, seed, options) {
      const { id, ...known } = checkKeys("options", options, [...SAMPLE_OPTIONS, "id"]);
      const call = checkSample(logits, mode, params, seed, known);
      return bindings.sample(
        ...call,
        id === undefined ? null : checkIndex("id", id, logits.length - 1),
      );
    },

    pick: (probabilities, u) =>
      bindings.pick(checkNumbers("probabilities", probabilities), checkNumber("u", u)),

    tally: (sample, seed, count) =>
      bindings.tally(
        checkNumbers("sample.probabilities", sample?.probabilities),
        checkSeed(seed),
        checkPosition(sample.position),
        checkNumber("count", count),
      ),

    logitsFromProbabilities: (probabilities) =>
      bindings.logitsFromProbabilities(checkNumbers("probabilities", probabilities)),

    nucleusSizes: (probabilities, ps, rule = "reaches") =>
      bindings.nucleusSizes(
        checkNumbers("probabilities", probabilities),
        checkNumbers("ps", ps, 1000),
        given(rule),
      ),

    breakerIds: (others, params) => bindings.breakerIds(checkTokens(others), given(params)),
  };
}
