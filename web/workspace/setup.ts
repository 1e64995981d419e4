import { worded } from "../base/messages.ts";
import type { Mode, Params } from "../engine/api.ts";
import { describe, isPlainObject } from "../engine/checks.ts";
import { idOf, type Source } from "../sources/source.ts";
import { twinHint } from "./bias.ts";

/** What decides one draw, besides the text. `logitBias` is keyed by token text. */
export interface Setup {
  mode: Mode;
  params: Params;
  seed: string;
}

const spelled = ({ mode, params, seed }: Setup): string =>
  JSON.stringify([mode, seed, Object.entries(params).sort(([a], [b]) => (a < b ? -1 : 1))]);

export const sameSetup = (a: Setup, b: Setup): boolean => a === b || spelled(a) === spelled(b);

/** As `engine.sample` takes them. */
export function paramsById(params: Params, source: Source): Params {
  if (!isPlainObject(params.logitBias)) return params;
  const entries = Object.entries(params.logitBias).map(([token, amount]) => {
    const id = idOf(source, token);
    if (id !== undefined) return [id, amount];
    const fault = worded("noSuchToken", { token: describe(token) });
    throw new Error(`${fault} ${twinHint(token, source) ?? ""}`.trim());
  });
  return { ...params, logitBias: Object.fromEntries(entries) };
}
