import builtInModel from "base64:model";
import { nextTurn, turnTaker } from "../base/turns.ts";
import type { Engine, Load, LoadOptions } from "./api.ts";
import { fromBase64 } from "./base64.ts";
import { checkOptions } from "./checks.ts";
import { Digest } from "./digest.ts";
import { createEngine } from "./engine.ts";
import { type Instance, startInstance } from "./instance.ts";
import { checkModelSize, type ModelFile, openModel } from "./model-file.ts";

const LARGEST_PIECE = 2 ** 18;

/** The module never holds the whole file, and the page gets its turn between slices. */
async function feed(
  { bindings }: Instance,
  file: ModelFile,
  digest: Digest | undefined,
  { signal, onProgress }: LoadOptions,
): Promise<void> {
  let loaded = 0;
  const takeTurn = turnTaker(signal);
  checkModelSize(file.size);
  for (let bytes = await file.next(); bytes; bytes = await file.next()) {
    checkModelSize(loaded + bytes.length);
    for (let start = 0; start < bytes.length; start += LARGEST_PIECE) {
      const piece = bytes.subarray(start, start + LARGEST_PIECE);
      bindings.feed(piece);
      await digest?.add(piece);
      loaded += piece.length;
      onProgress?.(loaded, file.size && Math.max(loaded, file.size));
      await takeTurn();
    }
  }
}

interface Loaded {
  engine: Engine;
  /** Resolves once `engine.model.sha256` can be read without a wait. */
  hashed(): Promise<void>;
}

/** `sha256` is the file's hash, where that is known already. */
export async function loadModel(given: unknown, sha256?: string): Promise<Loaded> {
  const digest = new Digest();
  const options: LoadOptions = checkOptions(given, ["model"]);
  const { model = fromBase64(builtInModel), simd = true, signal } = options;
  const opening = openModel(model, signal);
  const close = (): void => void opening.then((file) => file.close()).catch(() => {});
  signal?.addEventListener("abort", close);
  try {
    signal?.throwIfAborted();
    const [instance, file] = await Promise.all([startInstance(simd), opening]);
    await feed(instance, file, sha256 ? undefined : digest, options);
    signal?.throwIfAborted();
    const loaded = instance.bindings.finish();
    if (loaded.subwords) await nextTurn();
    const engine = createEngine(instance, loaded, () => sha256 ?? digest.finish());
    return { engine, hashed: () => digest.caughtUp() };
  } catch (error) {
    digest.abandon();
    throw signal?.aborted ? signal.reason : error;
  } finally {
    signal?.removeEventListener("abort", close);
    close();
  }
}

export const load: Load = async (options) => (await loadModel(options)).engine;
export { count } from "./count.ts";
export { train } from "./train.ts";
