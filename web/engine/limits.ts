// Checked before anything is copied into WebAssembly memory.

export const LONGEST_PROMPT = 2 ** 20;
export const MOST_LOGITS = 2 ** 21;
export const LARGEST_MODEL_BYTES = 2 ** 30;
export const LARGEST_SEED = 2n ** 64n - 1n;
