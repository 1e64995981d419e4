import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeEach } from "vitest";
import { startHub } from "./stand-in-hub.js";

export { KNOWN, publishedModel } from "./stand-in-hub.js";

/** A folder's files, by name. */
export const filesOf = (folder) =>
  Object.fromEntries(readdirSync(folder).map((file) => [file, readFileSync(join(folder, file))]));

/** A stand-in hub for a test file. Each test starts with no fault and no requests. */
export async function useHub() {
  const hub = await startHub();
  beforeEach(() => void hub.reset());
  afterAll(hub.close);
  return hub;
}
