// The engine's methods that make whole runs and searches.

import { resultOf } from "../base/turns.ts";
import type {
  BeamSearch,
  Engine,
  Generation,
  Params,
  Prompt,
  Round,
  Speculation,
  SpeculationCall,
} from "./api.ts";
import { type Beams, type Bindings, type Raw, type Rounds, unwrap } from "./bindings.ts";
import {
  checkKeys,
  checkName,
  checkNumber,
  checkPrompt,
  checkSeed,
  describe,
  messageOf,
  refuse,
} from "./checks.ts";
import { jobsIn } from "./kept.ts";
import { bindParams, type TokenNames } from "./params.ts";

export const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

const ALL_AT_ONCE = 2 ** 31;

const withText = <Result extends Generation>(raw: Raw<Result>): Result =>
  ({ ...raw, text: utf8.decode(raw.text) }) as unknown as Result;

export const hasVocabulary = ({ vocabulary }: Engine, tokens: readonly string[]): boolean =>
  vocabulary.length === tokens.length && tokens.every((token, id) => token === vocabulary[id]);

function checkDraft(draft: Engine, tokens: readonly string[]): void {
  if (typeof draft?.logits !== "function" || !Array.isArray(draft.vocabulary)) {
    refuse("draft", "another engine", draft);
  }
  if (hasVocabulary(draft, tokens)) return;
  throw new Error(
    `The draft ${describe(draft.model.name)} has another vocabulary than the model that it drafts for.`,
  );
}

/** An exception must not unwind through the module. */
function logitsOf(draft: Engine, ids: Uint32Array): Float32Array | Error {
  try {
    return draft.logits(ids);
  } catch (error) {
    return new Error(messageOf(error));
  }
}

type Methods = "generate" | `${"beamSearch" | "speculate"}${"" | "InSlices"}`;

export function runMethods(
  bindings: Bindings,
  tokens: readonly string[],
  names: TokenNames,
): Pick<Engine, Methods> {
  const start = jobsIn(bindings);
  const named = <Item extends { id: number }>(item: Item): Item & { token: string } => ({
    ...item,
    token: tokens[item.id] as string,
  });
  // Ids are copied, so the caller may change its prompt between slices.
  const held = (given: Prompt): Prompt => {
    const prompt = checkPrompt(given, tokens.length);
    return typeof prompt === "string" ? prompt : Uint32Array.from(prompt);
  };

  function* search(
    passes: number,
    prompt: Prompt,
    width: number,
    count: number,
    params?: Params,
  ): Generator<void, BeamSearch> {
    const call = [
      prompt,
      checkNumber("width", width),
      checkNumber("count", count),
      bindParams(params, names),
    ] as const;
    const job = start<Beams | null>((number) => bindings.beamSearch(number, ...call));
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
    checkDraft(draft, tokens);
    const { lookahead = 4 } = checkKeys("options", options, ["lookahead"]);
    const call = [
      (ids: Uint32Array) => logitsOf(draft, ids),
      draft.model.window,
      prompt,
      checkName("mode", mode),
      bindParams(params, names),
      checkSeed(seed),
      checkNumber("count", count),
      checkNumber("lookahead", lookahead),
    ] as const;
    const rounds: Round[] = [];
    const job = start<Rounds>((number) => bindings.speculate(number, ...call));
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
    generate: (prompt, mode, params, seed, count) =>
      withText(
        unwrap(
          bindings.generate(
            checkPrompt(prompt, tokens.length),
            checkName("mode", mode),
            bindParams(params, names),
            checkSeed(seed),
            checkNumber("count", count),
          ),
        ),
      ),
    beamSearch: (prompt, ...rest) => resultOf(search(ALL_AT_ONCE, held(prompt), ...rest)),
    beamSearchInSlices: (prompt, ...rest) => search(1, held(prompt), ...rest),
    speculate: (draft, prompt, ...rest) =>
      resultOf(speculate(ALL_AT_ONCE, draft, held(prompt), ...rest)),
    speculateInSlices: (draft, prompt, ...rest) => speculate(1, draft, held(prompt), ...rest),
  };
}
