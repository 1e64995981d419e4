// The typed API over one instance of the module.

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { Engine, Step } from "./api.ts";
import { unwrap } from "./bindings.ts";
import {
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
import { bindParams } from "./params.ts";

const checkPosition = (position: unknown): number =>
  checkIndex("position", position, Number.MAX_SAFE_INTEGER);

function checkHistory(history: unknown, vocabulary: number): ArrayLike<number> {
  const ids = checkNumbers("history", history, LONGEST_PROMPT);
  for (let i = 0; i < ids.length; i++) checkIndex("Each id in history", ids[i], vocabulary - 1);
  return ids;
}

export function createEngine({ bindings, memory, simd }: Instance, file: Uint8Array): Engine {
  const { name, window, characters } = unwrap(bindings.load(file));
  const tokens = Array.from(characters, (character) => String.fromCodePoint(character));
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
    runtimes: unwrap(bindings.runtimes()),
    simd,
    get memoryBytes() {
      return memory.buffer.byteLength;
    },

    step(prompt, mode, params, seed) {
      const bound = bindParams(params, idOfToken);
      const step = unwrap(
        bindings.step(checkPrompt(prompt), checkName("mode", mode), bound, checkSeed(seed)),
      ) as Step;
      step.token = tokens[step.id] as string;
      return step;
    },

    generate(prompt, mode, params, seed, count) {
      const generated = bindings.generate(
        checkPrompt(prompt),
        checkName("mode", mode),
        bindParams(params, idOfToken),
        checkSeed(seed),
        checkNumber("count", count),
      );
      return { text: Array.from(unwrap(generated), (id) => tokens[id]).join("") };
    },

    logits: (prompt) => unwrap(bindings.logits(checkPrompt(prompt))),

    encode: (prompt) => unwrap(bindings.encode(checkPrompt(prompt))),

    sample(logits, mode, params, seed, options) {
      const { length } = checkNumbers("logits", logits, MOST_LOGITS);
      if (length === 0) refuse("logits", "at least 1 number long", 0);
      const { position = 0, history = [] } = checkKeys("options", options, ["position", "history"]);
      const idOfKey = (key: string): number =>
        checkIndex("Each key of logitBias", /^(0|[1-9]\d*)$/.test(key) ? +key : key, length - 1);
      return unwrap(
        bindings.sample(
          logits,
          checkName("mode", mode),
          bindParams(params, idOfKey),
          checkSeed(seed),
          checkPosition(position),
          checkHistory(history, length),
        ),
      );
    },

    beamSearch: (prompt, width, count) =>
      unwrap(
        bindings.beamSearch(
          checkPrompt(prompt),
          checkNumber("width", width),
          checkNumber("count", count),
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
