// Usage: serve.ts FOLDER PORT [MODELS_FOLDER]

import { readdir, readFile } from "node:fs/promises";
import { extname, join, sep } from "node:path";
import { offering } from "./offering.ts";
import { serveFolder } from "./static-server.ts";

const [folder = "dist", port = "8000", modelsFolder] = process.argv.slice(2);
const MODELS = `${sep}downloads${sep}`;

/** Looked for on each visit, so that a new one needs no restart. */
async function models(): Promise<string[]> {
  const names = modelsFolder ? await readdir(modelsFolder).catch(() => []) : [];
  return names.filter((name) => extname(name) === ".gguf").sort();
}

async function find(path: string): Promise<string | Buffer> {
  if (modelsFolder && path.startsWith(MODELS)) return join(modelsFolder, path.slice(MODELS.length));
  const addresses = (await models()).map((name) => `downloads/${encodeURIComponent(name)}`);
  if (extname(path) !== ".html" || addresses.length === 0) return join(folder, path);
  return Buffer.from(offering(await readFile(join(folder, path), "utf8"), addresses));
}

const { origin } = await serveFolder(find, Number(port)).catch((error) => {
  if (error.code !== "EADDRINUSE") throw error;
  console.log(`Port ${port} is taken, so another is used.`);
  return serveFolder(find);
});

const offered =
  (await models()).join(", ") || "none yet. Try: make model NAME=smollm2-135m-instruct";
console.log(
  `\nThe lesson:       ${origin}/\nThe widget alone: ${origin}/tokenstep.html\nReal models:      ${offered}\nPress Ctrl+C to stop.`,
);
