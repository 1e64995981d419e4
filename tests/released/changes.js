// Every deliberate difference from what a release did. Its fixtures are never recorded again: a
// correction is listed here, and the tests then hold the build to the difference too.

/** Calls of `call-probes.js` that now give another result, and the params that give the old one. */
export const CORRECTED_CALLS = {
  "a step of DRY under llama-cpp": { dryWindow: 64, dryBreakers: [] },
  "a run of DRY under llama-cpp": { dryWindow: 64, dryBreakers: [] },
};

/** Works of `page-probes.js` that come out otherwise when done again. Their records still replay. */
export const CORRECTED_WORKS = ["dry-llama-cpp"];

/** The names under which `make model` now writes a released file. */
export const RENAMED_MODELS = { gpt2: "gpt2-q8_0", distilgpt2: "distilgpt2-q8_0" };

/** Names in `surface.json` that are gone, as `kind: name`. */
export const RETIRED_NAMES = [];
