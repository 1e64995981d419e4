// Gets a model's bytes from whatever the caller gave.

import { refuse, tagOf } from "./checks.ts";
import { LARGEST_MODEL_BYTES } from "./limits.ts";

interface NodeFiles {
  openAsBlob(path: URL | string): Promise<Blob>;
}

export function checkModelSize(bytes: number): void {
  if (bytes > LARGEST_MODEL_BYTES) {
    refuse("model", `at most ${LARGEST_MODEL_BYTES} bytes (64 MB)`, bytes);
  }
}

// Node's fetch reads no files. This finds its file system without an import that bundlers follow.
function nodeFiles(): NodeFiles | undefined {
  const host = globalThis as { process?: { getBuiltinModule?: (name: string) => unknown } };
  return host.process?.getBuiltinModule?.("node:fs") as NodeFiles | undefined;
}

async function open(address: string): Promise<ReadableStream<Uint8Array<ArrayBuffer>>> {
  const files = nodeFiles();
  if (files && !/^(https?|data|blob):/i.test(address)) {
    const blob = await files.openAsBlob(address.startsWith("file:") ? new URL(address) : address);
    return blob.stream();
  }
  const response = await fetch(address);
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  return response.body;
}

async function download(address: string): Promise<Uint8Array> {
  const reader = (await open(address)).getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      size += chunk.value.length;
      checkModelSize(size);
      chunks.push(chunk.value);
    }
  } finally {
    reader.cancel().catch(() => {});
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** Always a copy, so that the caller may reuse its buffer. */
export async function readModel(model: unknown): Promise<Uint8Array> {
  const tag = tagOf(model);
  if (tag === "Uint8Array" || tag === "ArrayBuffer") {
    const bytes =
      tag === "Uint8Array" ? (model as Uint8Array) : new Uint8Array(model as ArrayBuffer);
    checkModelSize(bytes.length);
    return new Uint8Array(bytes);
  }
  if (tag !== "URL" && tag !== "String") refuse("model", "a Uint8Array or a URL", model);
  const address = String(model);
  try {
    return await download(address);
  } catch (cause) {
    const reason = (cause as Error).message.replace(/\.$/, "");
    throw new Error(`Could not read the model at ${address.slice(0, 200)}: ${reason}.`, { cause });
  }
}
