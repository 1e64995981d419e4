// A page that was opened from disk cannot fetch a file, but it can run a script.

import { readFile } from "node:fs/promises";

const SAMPLES = ["english", "spanish", "chinese", "stories"];

export const draftScript = async (): Promise<string> =>
  `globalThis.TokenstepDraft = "${await readFile("models/stories-draft.gguf", "base64")}";\n`;

/** In ASCII, so that it reads the same in a page of any encoding. */
export async function textsScript(): Promise<string> {
  const texts: Record<string, string> = {};
  for (const id of SAMPLES) texts[id] = await readFile(`models/texts/${id}.txt`, "utf8");
  const escaped = JSON.stringify(texts).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return `globalThis.TokenstepTexts = ${escaped};\n`;
}
