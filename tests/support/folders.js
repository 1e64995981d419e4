import { inProject } from "./files.js";
import { filesOf } from "./hub.js";

export const tinyFolder = (name) => inProject(`tests/fixtures/hub/${name}`);

/**
 * A tiny model's files, as a file picker gives them. A change is a file's new content, null to
 * leave it out, or a function: of a JSON file it edits the value, and of another it gives new bytes.
 */
export function changedFolder(name, changes = {}) {
  const files = filesOf(tinyFolder(name));
  for (const [file, change] of Object.entries(changes)) {
    if (typeof change !== "function") files[file] = change;
    else if (!file.endsWith(".json")) files[file] = change(files[file]);
    else {
      const value = JSON.parse(files[file]);
      change(value);
      files[file] = JSON.stringify(value);
    }
  }
  return Object.entries(files)
    .filter(([, content]) => content !== null)
    .map(([file, content]) => new File([content], file));
}

/** A change to a safetensors file. `edit` is given its header, and the tensors' bytes. */
export const inSafetensors = (edit) => (bytes) => {
  const end = 8 + bytes.readUInt32LE(0);
  const header = JSON.parse(bytes.subarray(8, end));
  edit(header, bytes.subarray(end));
  const text = Buffer.from(JSON.stringify(header));
  const length = Buffer.from(BigUint64Array.of(BigInt(text.length)).buffer);
  return Buffer.concat([length, text, bytes.subarray(end)]);
};
