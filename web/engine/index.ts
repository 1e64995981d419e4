import builtInModel from "base64:model";
import { nextTurn } from "../base/turns.ts";
import type { Load, LoadOptions } from "./api.ts";
import { fromBase64 } from "./base64.ts";
import { unwrap } from "./bindings.ts";
import { checkKeys, refuse, tagOf } from "./checks.ts";
import { Digest } from "./digest.ts";
import { createEngine } from "./engine.ts";
import { type Instance, startInstance } from "./instance.ts";
import { checkModelSize, type ModelFile, openModel } from "./model-file.ts";

const LARGEST_PIECE = 2 ** 18;
const SLICE_MILLISECONDS = 20;

function checkOptions(options: unknown): LoadOptions {
  const given = checkKeys("options", options, ["model", "simd", "signal", "onProgress"]);
  const { simd = true, signal, onProgress } = given;
  if (typeof simd !== "boolean") refuse("simd", "true or false", simd);
  if (signal !== undefined && tagOf(signal) !== "AbortSignal")
    refuse("signal", "an AbortSignal", signal);
  if (onProgress !== undefined && typeof onProgress !== "function")
    refuse("onProgress", "a function", onProgress);
  return given;
}

/** Neither side ever holds the whole file, and the page gets its turn between slices. */
async function feed(
  { bindings }: Instance,
  file: ModelFile,
  { signal, onProgress }: LoadOptions,
): Promise<Digest> {
  const digest = new Digest();
  let [loaded, sliceEnd] = [0, performance.now() + SLICE_MILLISECONDS];
  checkModelSize(file.size);
  for (let bytes = await file.next(); bytes; bytes = await file.next()) {
    checkModelSize(loaded + bytes.length);
    for (let start = 0; start < bytes.length; start += LARGEST_PIECE) {
      const piece = bytes.subarray(start, start + LARGEST_PIECE);
      unwrap(bindings.feed(piece));
      await digest.add(piece);
      loaded += piece.length;
      onProgress?.(loaded, file.size && Math.max(loaded, file.size));
      if (performance.now() >= sliceEnd) {
        await nextTurn();
        sliceEnd = performance.now() + SLICE_MILLISECONDS;
      }
      signal?.throwIfAborted();
    }
  }
  return digest;
}

export const load: Load = async (given) => {
  const options = checkOptions(given);
  const { model = fromBase64(builtInModel), simd = true, signal } = options;
  const opening = openModel(model, signal);
  const close = (): void =>
    void opening.then(
      (file) => file.close(),
      () => {},
    );
  signal?.addEventListener("abort", close);
  try {
    signal?.throwIfAborted();
    const [instance, file] = await Promise.all([startInstance(simd), opening]);
    const digest = await feed(instance, file, options);
    signal?.throwIfAborted();
    return createEngine(instance, () => digest.finish());
  } catch (error) {
    throw signal?.aborted ? signal.reason : error;
  } finally {
    signal?.removeEventListener("abort", close);
    close();
  }
};
