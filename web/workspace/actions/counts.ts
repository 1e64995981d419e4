// Sampling from the counts of a text.

import { type Counting, countingOf } from "../../sources/counting.ts";
import type { SourceLibrary } from "../../sources/library.ts";
import { countsSpecOf, type Source } from "../../sources/source.ts";
import { isSameSource } from "../../sources/typed.ts";
import { failure } from "../../strings/message.ts";
import { emptyRun } from "../run.ts";
import {
  DEFAULT_PROMPT,
  defaultPromptOf,
  hasDraws,
  mapTracks,
  restarted,
  sourceOf,
  tracksOf,
  type Work,
} from "../work.ts";
import type { Workspace } from "../workspace.ts";

/** As `source` counts, or else as the page does. */
export const countingBeside = ({ corpora }: SourceLibrary, source?: Source): Counting =>
  countingOf((source && countsSpecOf(source)) ?? corpora.ownCounting);

/**
 * The counts of the text that `source` was made from, or else of the page's own. They have a
 * `problem` until they are counted. Throws if there is no text.
 */
export function countsBeside(
  library: SourceLibrary,
  source?: Source,
  changes: Partial<Counting> = {},
): Source {
  const corpus = source?.corpus ?? library.corpora.own;
  if (!corpus) throw failure("needsCorpus", {}, "source");
  const counting = countingBeside(library, source);
  return library.corpora.counts(corpus, { ...counting, ...changes });
}

/** Another way to count the same text. A lane with a model of its own keeps it. */
export function recount(workspace: Workspace, source: Source, gesture?: unknown): void {
  // A drag that comes back to where it began gives the drawn text back.
  const before = workspace.history.before(gesture);
  const { source: old, prompt } = before.main.run.origin;
  const isUnchosen = prompt === old.examplePrompt && !workspace.locks?.isLocked("prompt");
  const next = isUnchosen ? defaultPromptOf(source) : prompt;
  const work = mapTracks(before, (track) => {
    const follows = isSameSource(sourceOf(track), old);
    if (!follows && next === prompt) return track;
    return { ...track, run: emptyRun(follows ? source : sourceOf(track), next) };
  });
  workspace.replace(isSameSource(source, old) ? before : { ...work, earlierLanes: [] }, gesture);
}

/** For a set-up whose text came too late to give it a prompt. */
export function withExamplePrompt(work: Work): Work {
  const { source, prompt } = work.main.run.origin;
  const isUnchosen = prompt === DEFAULT_PROMPT && !hasDraws(tracksOf(work));
  return isUnchosen && source.examplePrompt ? restarted(work, source.examplePrompt, source) : work;
}
