import { readFile } from "node:fs/promises";

/** A page that was opened from disk cannot fetch a file, but it can run a script. */
export const draftScript = async (): Promise<string> =>
  `globalThis.TokenstepDraft = "${await readFile("models/stories-draft.gguf", "base64")}";\n`;
