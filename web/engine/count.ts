// Count models. All those of one text and unit share an instance of the module.

import { createSHA256, type IHasher } from "hash-wasm";
import type { AnyEngine, Count, CountEngine, CountOptions, CountSettings, Counts } from "./api.ts";
import type { Bindings, LoadedModel } from "./bindings.ts";
import { checkIds, checkIndex, checkKeys, checkOptions, checkPrompt } from "./checks.ts";
import { cleanCorpus, feedCorpus } from "./corpus.ts";
import { COUNT_DEFAULTS } from "./defaults.ts";
import { createEngine, textsOf } from "./engine.ts";
import { given } from "./given.ts";
import { type Instance, startInstance } from "./instance.ts";
import { MOST_PLACES } from "./limits.ts";

/** The same exports, each of which first makes the module turn to this engine. */
function selecting(bindings: Bindings, select: () => void): Bindings {
  const wrap =
    (call: (...all: unknown[]) => unknown) =>
    (...all: unknown[]) => {
      select();
      return call(...all);
    };
  const wrapped = Object.entries(bindings).map(([name, call]) => [name, wrap(call)]);
  // Kept texts are the instance's.
  return { ...Object.fromEntries(wrapped), revise: bindings.revise };
}

export const count: Count = async (unchecked, options) => {
  const checked: CountOptions = checkOptions(options, Object.keys(COUNT_DEFAULTS));
  const { unit = COUNT_DEFAULTS.unit, simd = true, signal, onProgress } = checked;
  const { context = COUNT_DEFAULTS.context, smoothing = COUNT_DEFAULTS.smoothing } = checked;
  const { text, sha256 } = await cleanCorpus(unchecked, signal);
  const [instance, hasher] = await Promise.all([startInstance(simd), createSHA256()]);
  const shared = instance.bindings;
  shared.openCounts(given(unit), given(context), given(smoothing), text.length);
  let read = 0;
  const feed = (piece: string): void => {
    shared.feedCounts(piece);
    read += piece.length;
    onProgress?.(read, text.length);
  };
  const { length, ...model } = await feedCorpus(text, feed, shared.finishCounts, signal);
  return enginesFor(instance, model, { unit, length }, hasher, sha256)({ context, smoothing });
};

/** Apart from `count`, so that no engine keeps the text alive. */
function enginesFor(
  instance: Instance,
  model: LoadedModel,
  corpus: Pick<Counts, "unit" | "length">,
  hasher: IHasher,
  textSha256: string,
): (settings: Required<CountSettings>) => CountEngine {
  const size = model.labels.ends.length;
  let selected: object | undefined;

  return function engineFor(settings): CountEngine {
    const select = (): string => {
      const name = instance.bindings.selectCounts(
        given(settings.context),
        given(settings.smoothing),
      );
      selected = settings;
      return name;
    };
    const name = select();
    const bindings = selecting(instance.bindings, () => selected === settings || select());
    const counts: Counts = {
      ...corpus,
      ...settings,
      with(changes) {
        const known: CountSettings = checkKeys("settings", changes, ["context", "smoothing"]);
        const { context = settings.context, smoothing = settings.smoothing } = known;
        return engineFor({ context, smoothing });
      },
      followers: (prompt) => bindings.followers(checkPrompt(prompt, size)),
      places: (prompt, id, most) =>
        bindings.places(
          checkPrompt(prompt, size),
          checkIndex("id", id, size - 1),
          checkIndex("most", most, MOST_PLACES),
        ),
      copied: (written) => bindings.copied(checkPrompt(written, size)),
      textsAfter: (prompt, ids) => [
        ...textsOf(bindings.textsAfter(checkPrompt(prompt, size), checkIds("ids", ids, size))),
      ],
    };
    const described = { ...model, name, window: settings.context };
    const digest = (): string => hasher.init().update(`${name}\n${textSha256}`).digest("hex");
    const engine = createEngine({ ...instance, bindings }, described, digest);
    return Object.assign(engine as AnyEngine as CountEngine, { counts });
  };
}
