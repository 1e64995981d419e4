// How much of what a count model writes is copied from its text.

import { nextTurn } from "../../base/turns.ts";
import type { CountEngine } from "../../engine/api.ts";
import { CONTEXTS } from "../../sources/counting.ts";
import type { Source } from "../../sources/source.ts";
import { type Message, messageOf } from "../../strings/message.ts";
import { joined, type Stretch } from "../../ui/text/drawn-text.ts";
import { Jobs, PAUSE, type Steps } from "../../workspace/jobs.ts";
import type { Settings } from "../../workspace/settings.ts";

/** How many tokens it writes at each context, and how many of a run's last are measured. */
export const WRITTEN = { character: 300, word: 80 };

export interface Written {
  length: number;
  share: number;
  /** So many tokens in a row make a copy. */
  passage: number;
  /** Their kind is "copied" or empty. */
  stretches: Stretch[];
}

export function writtenOf({ counts }: CountEngine, ids: Uint32Array): Written {
  const { passage, marks, share } = counts.copied(ids);
  const stretches = counts
    .textsAfter([], ids)
    .map((text, index) => ({ text, kind: marks[index] ? "copied" : "" }));
  return { length: ids.length, share, passage, stretches: joined(stretches) };
}

/** Goes on from a prompt. A stop string or a pattern would leave too little to measure. */
function* write(engine: CountEngine, prompt: Uint32Array, settings: Settings): Steps<Written> {
  const { stop: _stop, pattern: _pattern, ...rest } = settings.params;
  const params = { promptLength: prompt.length, ...rest };
  const ids = new Uint32Array(prompt.length + WRITTEN[engine.counts.unit]);
  ids.set(prompt);
  for (let length = prompt.length; length < ids.length; length++) {
    const next = engine.generate(ids.subarray(0, length), settings.mode, params, settings.seed, 1);
    ids.set(next.ids, length);
    yield PAUSE;
  }
  return writtenOf(engine, ids.subarray(prompt.length));
}

interface Progress {
  /** By context. */
  written: (Written | undefined)[];
  error?: Message;
}

/** Writes a passage at each context, in slices, and starts again when what they come from changes. */
export class Passages {
  readonly #onChange: () => void;
  /** Its own, so that it neither holds up the reader's draws nor shows as their progress. */
  readonly #jobs = new Jobs(
    () => {},
    (error) => {
      this.#progress.error = messageOf(error);
      this.#onChange();
    },
  );
  #key = "";
  #progress: Progress = { written: [] };

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** Those that are done so far. The source's own context comes first. */
  of(counted: Source, prompt: string, settings: Settings): Progress {
    const { counts } = counted.engine as CountEngine;
    const key = JSON.stringify([counted.corpus, counts.unit, counts.smoothing, prompt, settings]);
    if (key === this.#key) return this.#progress;
    const written: Progress["written"] = Array.from({ length: CONTEXTS.most + 1 });
    const onChange = this.#onChange;
    function* steps(): Steps {
      const { ids } = counted.read(prompt);
      for (const context of new Set([counts.context, ...written.keys()])) {
        written[context] = yield* write(counts.with({ context }), ids, settings);
        // The first slice is part of a render, which cannot ask for another.
        void nextTurn().then(onChange);
      }
    }
    [this.#key, this.#progress] = [key, { written }];
    this.#jobs.stop();
    void this.#jobs.add(steps(), 1);
    return this.#progress;
  }
}
