// The built-in model and its draft. All the widgets of a page share one engine for each.

import type { Engine } from "../../../engine/api.ts";
import { fromBase64 } from "../../../engine/base64.ts";
import { describe } from "../../../engine/checks.ts";
import { load } from "../../../engine/index.ts";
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

export const DRAFT_FILE = "tokenstep-draft.js";

/** What that add-on leaves, once it has run. */
export const packedDraft = (): unknown => Reflect.get(globalThis, "TokenstepDraft");

export const builtInDraft = shared(async () => {
  if (!packedDraft()) throw failure("draftMissing", { file: describe(DRAFT_FILE) });
  return load({ model: fromBase64(String(packedDraft())) });
});
