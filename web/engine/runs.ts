// The engine's methods that make whole runs and searches.

import { memoFor } from "../base/memo.ts";
import { resultOf } from "../base/turns.ts";
import { errorOf, message, messageOf } from "../strings/message.ts";
import type {
  AnyEngine,
  BeamSearch,
  Engine,
  Generation,
  ManyCall,
  Prompt,
  Round,
  ScoredGeneration,
  Speculation,
  SpeculationCall,
} from "./api.ts";
import type { Beams, Bindings, ManyRuns, Raw, Rounds } from "./bindings.ts";
import {
  checkIndex,
  checkKeys,
  checkList,
  checkNumber,
  checkPrompt,
  checkSeed,
  checkTokens,
  refuse,
} from "./checks.ts";
import { given, givenSettings } from "./given.ts";
import { jobsIn } from "./kept.ts";
import { MOST_SEEDS } from "./limits.ts";

export const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

const ALL_AT_ONCE = 2 ** 31;

const withText = <Result extends Generation>(raw: Raw<Result>): Result =>
  ({ ...raw, text: utf8.decode(raw.text) }) as unknown as Result;

const draftsOf = memoFor((target: AnyEngine) =>
  memoFor((draft: AnyEngine) => {
    try {
      // A run of no tokens is enough for the target to refuse a draft.
      return Boolean(target.speculate(draft, [], "greedy", {}, 0, 0));
    } catch {
      return false;
    }
  }),
);

export const canDraft = (draft: AnyEngine, target: AnyEngine): boolean => draftsOf(target)(draft);

/** An exception must not unwind through the module. */
function logitsOf(draft: AnyEngine, ids: Uint32Array): ArrayLike<number> | Error {
  try {
    return draft.logits(ids);
  } catch (error) {
    return errorOf(messageOf(error));
  }
}

/** Ids are copied, so the caller may change its prompt between slices. */
export function held(unchecked: Prompt, vocabulary: number): Prompt {
  const prompt = checkPrompt(unchecked, vocabulary);
  return typeof prompt === "string" ? prompt : Uint32Array.from(prompt);
}

type SearchCall = Parameters<Engine["beamSearch"]>;
type Methods =
  "generate" | "growBeams" | `${"generateMany" | "beamSearch" | "speculate"}${"" | "InSlices"}`;

export function runMethods(bindings: Bindings, tokens: readonly string[]): Pick<Engine, Methods> {
  const start = jobsIn(bindings);
  const named = <Item extends { id: number }>(item: Item): Item & { token: string } => ({
    ...item,
    token: tokens[item.id] as string,
  });
  // Once for each draft that passes, since its whole vocabulary is copied into the module.
  const checkDraft = memoFor((draft: AnyEngine) =>
    bindings.checkDraft(String(draft.model.name), checkTokens(draft.vocabulary)),
  );

  function* runMany(inSlices: boolean, ...call: ManyCall): Generator<number, ScoredGeneration[]> {
    const [prompt, mode, params, seeds, count] = call;
    const sizes = [
      checkList("seeds", seeds, MOST_SEEDS, checkSeed),
      checkNumber("count", count),
    ] as const;
    const job = start<ManyRuns>((number) =>
      bindings.generateMany(number, prompt, given(mode), given(params), ...sizes, inSlices),
    );
    try {
      for (;;) {
        const slice = job.advance(inSlices ? 1 : ALL_AT_ONCE);
        if (typeof slice !== "number") return slice.map(withText);
        yield slice;
      }
    } finally {
      job.release();
    }
  }

  function* search(passes: number, ...call: SearchCall): Generator<void, BeamSearch> {
    const [prompt, width, count, params] = call;
    const sizes = [checkNumber("width", width), checkNumber("count", count)] as const;
    const job = start<Beams | null>((number) =>
      bindings.beamSearch(number, prompt, ...sizes, given(params)),
    );
    try {
      let found = job.advance(passes);
      for (; !found; found = job.advance(passes)) yield;
      return { ...found, nodes: found.nodes.map(named), beams: found.beams.map(withText) };
    } finally {
      job.release();
    }
  }

  function* speculate(
    most: number,
    ...[draft, prompt, mode, params, seed, count, options]: SpeculationCall
  ): Generator<Round, Speculation> {
    if (typeof draft?.logits !== "function" || !Array.isArray(draft.vocabulary)) {
      refuse("draft", message("anotherEngine"), draft);
    }
    checkDraft(draft);
    const { lookahead = 4 } = checkKeys("options", options, ["lookahead"]);
    const ask = (ids: Uint32Array) => logitsOf(draft, ids);
    const drafting = [ask, draft.model.window, Boolean(draft.counts)] as const;
    const call = [...drafting, prompt, ...givenSettings(mode, params, seed)] as const;
    const sizes = [checkNumber("count", count), checkNumber("lookahead", lookahead)] as const;
    const rounds: Round[] = [];
    const job = start<Rounds>((number) => bindings.speculate(number, ...call, ...sizes));
    try {
      for (;;) {
        const slice = job.advance(most);
        for (const { proposals, own, ...counts } of slice.rounds) {
          const round = { ...counts, proposals: proposals.map(named), own: own && named(own) };
          rounds.push(round);
          yield round;
        }
        if (slice.generation) return { ...withText(slice.generation), rounds };
      }
    } finally {
      job.release();
    }
  }

  return {
    generate(prompt, mode, params, seed, count) {
      const checked = checkPrompt(prompt, tokens.length);
      const settings = givenSettings(mode, params, seed);
      return withText(bindings.generate(checked, ...settings, checkNumber("count", count)));
    },
    generateMany: (prompt, ...rest) =>
      resultOf(runMany(false, held(prompt, tokens.length), ...rest)).map(
        ({ logProbabilities: _, ...run }) => run,
      ),
    generateManyInSlices: (prompt, ...rest) => runMany(true, held(prompt, tokens.length), ...rest),
    beamSearch: (prompt, ...rest) =>
      resultOf(search(ALL_AT_ONCE, held(prompt, tokens.length), ...rest)),
    beamSearchInSlices: (prompt, ...rest) => search(1, held(prompt, tokens.length), ...rest),
    growBeams(unchecked, width, count, params) {
      const prompt = checkPrompt(unchecked, tokens.length);
      const sizes = [checkNumber("width", width), checkNumber("count", count)] as const;
      const job = start<Uint32Array | null>((number) =>
        bindings.growBeams(number, prompt, ...sizes, given(params)),
      );
      return function* (length) {
        checkIndex("length", length, count);
        for (; ; yield) {
          const best = job.advance(length);
          if (best) return best;
        }
      };
    },
    speculate: (draft, prompt, ...rest) =>
      resultOf(speculate(ALL_AT_ONCE, draft, held(prompt, tokens.length), ...rest)),
    speculateInSlices: (draft, prompt, ...rest) =>
      speculate(1, draft, held(prompt, tokens.length), ...rest),
  };
}
