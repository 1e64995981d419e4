// The built-in model, its draft and the model of words. All the widgets of a page share one engine for each.

import type { Engine } from "../../../engine/api.ts";
import { fromBase64 } from "../../../engine/base64.ts";
import { describe } from "../../../engine/checks.ts";
import { load } from "../../../engine/index.ts";
import { WORDS_FILE } from "../../../sources/words.ts";
import { failure } from "../../../strings/message.ts";

/** Loads once, but tries again after a failure. */
function shared(start: () => Promise<Engine>): () => Promise<Engine> {
  let loading: Promise<Engine> | undefined;
  return () => {
    loading ??= start().catch((error) => {
      loading = undefined;
      throw error;
    });
    return loading;
  };
}

/** Nothing can be hashed before it is there. */
export const builtInEngine = shared(() => load());

/** A model that an add-on leaves in a global variable. */
export interface PackedModel {
  readonly file: string;
  /** Whether its script has run. */
  isThere(): boolean;
  engine(): Promise<Engine>;
}

function packedModel(file: string, variable: string, whyNot: () => Error): PackedModel {
  const packed = (): unknown => Reflect.get(globalThis, variable);
  const engine = shared(async () => {
    if (!packed()) throw whyNot();
    return load({ model: fromBase64(String(packed())) });
  });
  return { file, isThere: () => !!packed(), engine };
}

const DRAFT_FILE = "tokenstep-draft.js";

export const packedDraft = packedModel(DRAFT_FILE, "TokenstepDraft", () =>
  failure("draftMissing", { file: describe(DRAFT_FILE) }),
);

export const packedWords = packedModel(WORDS_FILE, "TokenstepWords", () =>
  failure("addOnMissing", { file: WORDS_FILE }),
);
