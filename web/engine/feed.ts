// Gives the module a model's bytes. It never holds a whole file, and the page gets its turn between slices.

import { nextTurn, turnTaker } from "../base/turns.ts";
import { failure, messageOf } from "../strings/message.ts";
import type { LoadOptions } from "./api.ts";
import type { Bindings } from "./bindings.ts";
import { newHash } from "./digest.ts";
import { type Folder, isPlainName, sizeOfShards, WEIGHTS } from "./folder.ts";
import { type FileFacts, type Listing, sizeOfAll } from "./hub-name.ts";
import { type ModelFile, unreadable } from "./model-file.ts";

const LARGEST_PIECE = 2 ** 18;
/** So many pieces may wait for a slow disk before the download waits too. */
const PIECES_UNKEPT = 64;

export type Piece = Uint8Array<ArrayBuffer>;

/**
 * Stores a file as it is downloaded. The stream ends well only once the file has been checked and
 * accepted. The model loads whether or not this succeeds.
 */
export type Keep = (file: string, bytes: ReadableStream<Piece>) => Promise<unknown>;

export async function eachPiece(
  file: ModelFile,
  signal: AbortSignal | undefined,
  take: (piece: Piece) => Promise<void>,
): Promise<void> {
  const takeTurn = turnTaker(signal);
  signal?.addEventListener("abort", file.close);
  try {
    signal?.throwIfAborted();
    for (let bytes = await file.next(); bytes; bytes = await file.next()) {
      for (let start = 0; start < bytes.length; start += LARGEST_PIECE) {
        await take(bytes.subarray(start, start + LARGEST_PIECE) as Piece);
        await takeTurn();
      }
    }
    signal?.throwIfAborted();
  } finally {
    signal?.removeEventListener("abort", file.close);
    file.close();
  }
}

const ignore = (): void => {};

function copyTo(keep: Keep, file: string, signal: AbortSignal | undefined) {
  let stop = ignore;
  const { readable, writable } = new TransformStream<Piece, Piece>(
    {
      start(controller) {
        stop = () => controller.error(new Error(`${file} was not kept.`));
      },
    },
    undefined,
    { highWaterMark: PIECES_UNKEPT },
  );
  const writer = writable.getWriter();
  signal?.addEventListener("abort", stop);
  // Nothing more will be read, so nothing more must wait for that.
  keep(file, readable).then(stop, stop);
  return {
    add: (piece: Piece) => writer.write(piece).catch(ignore),
    end: () => writer.close().catch(ignore),
    abandon: stop,
  };
}

/** Gives the files that were read, and the lines from which the model's hash is made. */
export async function feedFolder(
  bindings: Bindings,
  folder: Folder,
  { signal, onProgress }: LoadOptions,
  keep: Keep | undefined,
): Promise<{ files: Listing; sums: string }> {
  const isCopy = folder.origin === "copy";
  let loaded = 0;
  let total: number | undefined;

  function report(): void {
    // A disk's small files take no time, so every report of it can have the total.
    if (total || folder.origin !== "disk") onProgress?.(loaded, total && Math.max(loaded, total));
  }

  async function read(file: string, opened: ModelFile): Promise<FileFacts> {
    const expected = folder.files?.[file];
    const mismatch = (): Error =>
      isCopy
        ? failure("copyDamaged", { file }, "model")
        : unreadable(folder.address, failure("hubOtherFile", { file }));
    /** The right file would not be refused, except for memory. */
    function hand(over: () => void): void {
      try {
        over();
      } catch (error) {
        throw expected && messageOf(error).code !== "noMemory" ? mismatch() : error;
      }
    }
    // Hashed as it comes, since a backlog would be a second copy of the weights.
    const hasher = isCopy ? undefined : await newHash();
    const copy = keep && folder.origin === "hub" ? copyTo(keep, file, signal) : undefined;
    let size = 0;
    try {
      await eachPiece(opened, signal, async (piece) => {
        size += piece.length;
        if (expected && size > expected.size) throw mismatch();
        hand(() => bindings.feed(piece));
        hasher?.update(piece);
        await copy?.add(piece);
        loaded += piece.length;
        report();
      });
      const sha256 = hasher?.digest("hex") ?? expected?.sha256 ?? "";
      if (expected && (size !== expected.size || sha256 !== expected.sha256)) throw mismatch();
      hand(bindings.endFile);
      void copy?.end();
      return { size, sha256 };
    } catch (error) {
      copy?.abandon();
      throw error;
    }
  }

  const files: Record<string, FileFacts> = {};
  let sums = "";
  let isMeasured = false;
  for (let wanted = bindings.wanted(); wanted; wanted = bindings.wanted()) {
    const { file, isHashed } = wanted;
    // The small files come first, so the weights are all that is left.
    const isFirstWeights: boolean = !isMeasured && file.endsWith(".safetensors");
    if (isFirstWeights && file !== WEIGHTS && !folder.files) {
      const shards = await sizeOfShards(folder);
      total = shards && loaded + shards;
    }
    const opened = isPlainName(file) ? await folder.open(file) : undefined;
    if (!opened) {
      bindings.skipFile();
      continue;
    }
    isMeasured ||= isFirstWeights;
    if (folder.files) total = sizeOfAll(folder.files);
    else if (file === WEIGHTS) total = opened.size && loaded + opened.size;
    const facts = await read(file, opened);
    files[file] = facts;
    if (isHashed) sums += `${facts.sha256}  ${file}\n`;
    // Reading a tokenizer is a slice of its own.
    await nextTurn();
  }
  return { files, sums };
}
