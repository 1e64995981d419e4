import { memoFor } from "../base/memo.ts";
import type { Mode, Params } from "../engine/api.ts";
import { describe, isPlainObject } from "../engine/checks.ts";
import { idOf, type ModelRef, type Source } from "../sources/source.ts";
import { errorOf, inARow, message } from "../strings/message.ts";
import { spaceHint } from "./bias.ts";

/** The model that guessed for a speculative run, and how many draws came before that run. */
export interface Drafting extends ModelRef {
  lookahead: number;
  start: number;
}

/** What decides one draw, besides the text. Its params name tokens by their text. */
export interface Settings {
  mode: Mode;
  params: Params;
  seed: string;
  draft?: Drafting | undefined;
  /** Of a lane that samples nothing: its search's width, or its text. */
  beams?: number | undefined;
  typedText?: string | undefined;
  /** Of the last token of a beam that ended early: how many steps the search made. */
  searched?: number | undefined;
}

export const inKeyOrder = <Value>(values: Record<string, Value> | object): [string, Value][] =>
  Object.entries(values).sort(([a], [b]) => (a < b ? -1 : 1));

const SINGLE = ["mode", "seed", "beams", "typedText", "searched"] as const;

const spelled = ({ params, draft, ...others }: Settings): string =>
  JSON.stringify([
    inKeyOrder(params),
    draft && inKeyOrder(draft),
    ...SINGLE.map((key) => others[key]),
  ]);

export const isSameSettings = (a: Settings, b: Settings): boolean =>
  a === b || spelled(a) === spelled(b);

/** Those that can be checked without the source's vocabulary. */
export const withoutTokens = ({ logitBias, pattern, dryBreakers, ...others }: Params): Params =>
  others;

function biasById(bias: Record<string, unknown>, source: Source): unknown {
  const entries = Object.entries(bias).map(([token, amount]) => {
    const id = idOf(source, token);
    if (id !== undefined) return [id, amount];
    const fault = message("noSuchToken", { token: describe(token) }, "logitBias");
    const hint = spaceHint(token, source);
    throw errorOf(hint ? inARow(fault, hint) : fault);
  });
  return Object.fromEntries(entries);
}

const breakersIn = memoFor((_vocabulary: readonly string[]) => new Map<string, number[]>());

/** Remembered, since each call copies the vocabulary into the engine. */
function breakerIds({ runtime, dryBreakers }: Params, { engine, vocabulary }: Source): number[] {
  const [known, key] = [breakersIn(vocabulary), JSON.stringify([runtime, dryBreakers])];
  const ids = known.get(key) ?? [...engine.breakerIds(vocabulary, { runtime, dryBreakers })];
  known.set(key, ids);
  return ids;
}

/** As `engine.sample` takes them. It knows the texts of a model's tokens, but not of a table's. */
export function paramsById(params: Params, source: Source): Params {
  const byId: Record<string, unknown> = { ...params };
  if (isPlainObject(params.logitBias)) byId.logitBias = biasById(params.logitBias, source);
  const hasBreakers = params.dryBreakers !== undefined || params.dryMultiplier !== undefined;
  if (hasBreakers && !source.readsText) byId.dryBreakers = breakerIds(params, source);
  return byId;
}
