import { execFileSync } from "node:child_process";
import { load } from "./engine.js";
import { inProject, PYTHON, readText } from "./files.js";

export const draft = await load({ model: inProject("dist/stories-draft.gguf") });

/** What `make record` took from Transformers and PyTorch. */
export const reference = JSON.parse(readText("tests/fixtures/decoding-reference.json"));

/** NumPy's first numbers of a seed's child stream. */
export function childStream(seed, key, count) {
  const code = `import numpy as np
print(np.random.default_rng(np.random.SeedSequence(${seed}, spawn_key=(${key},))).random(${count}).tolist())`;
  return JSON.parse(execFileSync(PYTHON, ["-c", code], { encoding: "utf8" }));
}
