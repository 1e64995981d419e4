import { worded } from "../base/messages.ts";
import type { Mode, Params } from "../engine/api.ts";
import { PARAMETERS } from "../engine/catalogue.ts";
import { describe, isPlainObject } from "../engine/checks.ts";
import { idsHolding } from "../engine/params.ts";
import { idOf, type Source } from "../sources/source.ts";
import { twinHint } from "./bias.ts";

/** The model that guessed for a speculative run, and how many draws came before that run. */
export interface Drafting {
  name: string;
  sha256: string;
  lookahead: number;
  start: number;
}

/** What decides one draw, besides the text. Its params name tokens by their text. */
export interface Setup {
  mode: Mode;
  params: Params;
  seed: string;
  draft?: Drafting | undefined;
}

const sorted = (values: object): unknown =>
  Object.entries(values).sort(([a], [b]) => (a < b ? -1 : 1));

const spelled = ({ mode, params, seed, draft }: Setup): string =>
  JSON.stringify([mode, seed, sorted(params), draft && sorted(draft)]);

export const sameSetup = (a: Setup, b: Setup): boolean => a === b || spelled(a) === spelled(b);

const TOKEN_LISTS = PARAMETERS.filter(({ type }) => type === "tokens").map(({ key }) => key);

/** Those that can be checked without the source's vocabulary. */
export const withoutTokens = (params: Params): Params =>
  Object.fromEntries(
    Object.entries(params).filter(
      ([key]) => !["logitBias", "pattern", ...TOKEN_LISTS].includes(key),
    ),
  );

function biasById(bias: Record<string, unknown>, source: Source): unknown {
  const entries = Object.entries(bias).map(([token, amount]) => {
    const id = idOf(source, token);
    if (id !== undefined) return [id, amount];
    const fault = worded("noSuchToken", { token: describe(token) });
    throw new Error(`${fault} ${twinHint(token, source) ?? ""}`.trim());
  });
  return Object.fromEntries(entries);
}

/** As `engine.sample` takes them. */
export function paramsById(params: Params, source: Source): Params {
  const byId: Record<string, unknown> = { ...params };
  if (isPlainObject(params.logitBias)) byId.logitBias = biasById(params.logitBias, source);
  for (const key of TOKEN_LISTS.filter((each) => params[each] !== undefined)) {
    byId[key] = [params[key]].flat().flatMap((text) => idsHolding(key, text, source.vocabulary));
  }
  return byId;
}
