// The typed API over one instance of the module.

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { Engine, Step } from "./api.ts";
import { blankSample, unwrap } from "./bindings.ts";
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
import { MOST_LOGITS } from "./limits.ts";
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

export function createEngine({ bindings, memory, simd }: Instance, file: Uint8Array): Engine {
  const { name, window, spellings, ends } = unwrap(bindings.load(file));
  const tokens = Array.from(ends, (end, id) => utf8.decode(spellings.subarray(ends[id - 1], end)));
  const size = tokens.length;
  const decode: Engine["decode"] = (list) => utf8.decode(unwrap(bindings.decode(list)));
  const tokenize: Engine["tokenize"] = (prompt) =>
    unwrap(bindings.tokenize(checkPrompt(prompt, size)));
  const ids = new Map(tokens.map((token, id) => [token, id]));
  const idOfToken = (token: string): number =>
    ids.get(token) ?? refuse("Each key of logitBias", "one token of the model's vocabulary", token);
  let hash: string | undefined;

  return {
    vocabulary: [...tokens],
    model: {
      name,
      window,
      // Only run records need it, so start-up does not wait for it.
      get sha256() {
        hash ??= bytesToHex(sha256(file));
        return hash;
      },
    },
    runtimes: Object.fromEntries(
      RUNTIMES.map((runtime) => [runtime.name, structuredClone(runtime.profile)]),
    ) as Engine["runtimes"],
    simd,
    get memoryBytes() {
      return memory.buffer.byteLength;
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
      const generated = bindings.generate(
        checkPrompt(prompt, size),
        checkName("mode", mode),
        bindParams(params, idOfToken),
        checkSeed(seed),
        checkNumber("count", count),
      );
      return { text: decode(unwrap(generated)), ids: unwrap(generated) };
    },

    logits: (prompt) => unwrap(bindings.logits(checkPrompt(prompt, size))),

    score: (prompt, start = 1) =>
      unwrap(bindings.score(checkPrompt(prompt, size), checkNumber("start", start))),

    encode: (prompt) => tokenize(prompt).ids,

    decode: (list) => decode(checkIds("ids", list, size)),

    tokenize,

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

    beamSearch(prompt, width, count) {
      const { beams, nodes } = unwrap(
        bindings.beamSearch(
          checkPrompt(prompt, size),
          checkNumber("width", width),
          checkNumber("count", count),
        ),
      );
      return {
        nodes: nodes.map((node) => ({ ...node, token: tokens[node.id] as string })),
        beams: beams.map((beam) => ({ text: decode(beam.ids), ...beam })),
      };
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
