// A page that was opened from disk cannot fetch a file, but it can run a script.

import { readFile } from "node:fs/promises";

const SAMPLES = ["english", "spanish", "chinese", "stories"];

const modelScript = async (variable: string, file: string): Promise<string> =>
  `globalThis.${variable} = "${await readFile(`models/${file}`, "base64")}";\n`;

export const draftScript = (): Promise<string> =>
  modelScript("TokenstepDraft", "stories-draft.gguf");
export const wordsScript = (): Promise<string> =>
  modelScript("TokenstepWords", "stories-words.gguf");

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
