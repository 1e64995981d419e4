// Checked before anything is copied into WebAssembly memory.

export const LONGEST_PROMPT = 2 ** 20;
export const LONGEST_TEXT = 100_000;
export const LONGEST_CORPUS = 16_000_000;
export const MOST_PLACES = 10_000;
export const MOST_PROMPTS = 256;
export const MOST_SEEDS = 10_000;
export const MOST_ROUNDS = 10;
export const MOST_STEPS = 1_000_000 * 2 ** (MOST_ROUNDS - 1);
export const LONGEST_LIST = 2 ** 18;
export const MOST_LOGITS = 2 ** 21;
export const LARGEST_SEED = 2n ** 64n - 1n;
