// Gets a model's bytes, piece by piece, from whatever the caller gave.

import { failure, message, messageOf } from "../strings/message.ts";
import { refuse, tagOf } from "./checks.ts";
import { nodeModule } from "./node.ts";
import { request } from "./request.ts";

export interface ModelFile {
  /** Undefined where a server or a stream does not say. */
  size: number | undefined;
  /** Undefined at the end. */
  next(): Promise<Uint8Array | undefined>;
  close(): void;
}

interface NodeHandle {
  stat(): Promise<{ size: number }>;
  read(into: Uint8Array): Promise<{ bytesRead: number }>;
  close(): Promise<void>;
}

interface NodeFiles {
  stat(path: URL | string): Promise<{ size: number; isDirectory(): boolean }>;
  realpath(path: URL | string): Promise<string>;
  readdir(path: string): Promise<string[]>;
  readFile(path: string, encoding: "utf8"): Promise<string>;
  open(path: URL | string): Promise<NodeHandle>;
}

const BYTES_READ_AT_ONCE = 2 ** 20;
const LARGEST_COPY = 2 ** 30;

/** The size on the wire, which is less than the file's if the server compresses it. */
export const statedSize = ({ headers }: Response): number | undefined =>
  Number(headers.get("Content-Length")) || undefined;

/** Node's fetch reads no files. Undefined for an address that it does read. */
export const nodeFiles = (address: string): NodeFiles | undefined =>
  /^(https?|data|blob):/i.test(address) ? undefined : nodeModule("fs/promises");

export function unreadable(address: string, cause: unknown): Error {
  const found = messageOf(cause);
  // What a browser says may bring its own full stop.
  const reason = found.code === "unforeseen" ? found.text.replace(/\.$/, "") : found;
  const error = failure("modelUnreachable", { address: address.slice(0, 200), reason }, "model");
  return Object.assign(error, { cause });
}

export const cutOff = (address: string, cause: unknown): Error =>
  unreadable(address, failure("downloadCut", { detail: messageOf(cause) }));

function ofStream(stream: ReadableStream<Uint8Array>, size?: number): ModelFile {
  const reader = stream.getReader();
  return {
    size,
    async next() {
      const { done, value } = await reader.read();
      if (done || tagOf(value) === "Uint8Array") return value;
      return refuse(message("eachPiece"), message("anyBytes"), value, "model");
    },
    close: () => void reader.cancel().catch(() => {}),
  };
}

/** A copy, so that the caller may reuse its buffer. A huge one is copied only as it is read. */
function ofBytes(given: Uint8Array): ModelFile {
  const isHuge = given.length > LARGEST_COPY;
  const bytes = isHuge ? given : new Uint8Array(given);
  let start = 0;
  async function next(): Promise<Uint8Array | undefined> {
    const piece = bytes.subarray(start, start + BYTES_READ_AT_ONCE);
    start += piece.length;
    if (piece.length === 0) return undefined;
    return isHuge ? new Uint8Array(piece) : piece;
  }
  return { size: bytes.length, next, close() {} };
}

export function ofResponse(response: Response, address: string): ModelFile {
  if (!response.ok || !response.body)
    throw failure("serverAnswered", { status: response.status }, "model");
  const file = ofStream(response.body, statedSize(response));
  const next = (): ReturnType<ModelFile["next"]> =>
    file.next().catch((cause) => {
      throw cutOff(address, cause);
    });
  return { ...file, next };
}

async function ofHandle(handle: NodeHandle, address: string): Promise<ModelFile> {
  return {
    size: (await handle.stat()).size || undefined,
    async next() {
      const piece = new Uint8Array(BYTES_READ_AT_ONCE);
      const { bytesRead } = await handle.read(piece).catch((cause) => {
        throw unreadable(address, cause);
      });
      return bytesRead > 0 ? piece.subarray(0, bytesRead) : undefined;
    },
    close: () => void handle.close().catch(() => {}),
  };
}

async function ofAddress(address: string, signal: AbortSignal | null): Promise<ModelFile> {
  const files = nodeFiles(address);
  if (!files) return ofResponse(await request(address, { signal }), address);
  const handle = await files.open(address.startsWith("file:") ? new URL(address) : address);
  return ofHandle(handle, address);
}

export async function openFile(model: unknown, signal?: AbortSignal): Promise<ModelFile> {
  const tag = tagOf(model);
  if (tag === "Uint8Array") return ofBytes(model as Uint8Array);
  if (tag === "ArrayBuffer") return ofBytes(new Uint8Array(model as ArrayBuffer));
  if (tag === "Blob" || tag === "File")
    return ofStream((model as Blob).stream(), (model as Blob).size);
  if (tag === "Response") return ofResponse(model as Response, (model as Response).url);
  if (tag === "ReadableStream") return ofStream(model as ReadableStream<Uint8Array>);
  if (tag !== "URL" && tag !== "String") refuse("model", message("bytesOrUrl"), model);
  return ofAddress(String(model), signal ?? null).catch((cause) => {
    throw unreadable(String(model), cause);
  });
}
