// What the attributes of a text do: `corpus`, how it is counted, and how it is trained on.

import { refuse } from "../../../engine/checks.ts";
import { type Counting, DEFAULT_COUNTING, readCounting } from "../../../sources/counting.ts";
import { countsSpecOf } from "../../../sources/source.ts";
import { readNumber } from "../../../sources/spelling.ts";
import { message } from "../../../strings/message.ts";
import { recount } from "../../../workspace/actions/counts.ts";
import { readSettingLists } from "../../../workspace/lane-list.ts";
import { applySource, sourceAskedFor, type Target } from "./appliers.ts";

const TRAINING_NAMES = ["steps", "width", "layers", "window"] as const;

export async function applyCorpus(target: Target, address?: string): Promise<void> {
  const { workspace, author, corpora } = target;
  if (!address && !workspace.library.corpora.own) return;
  try {
    await corpora.useOwn(address);
  } finally {
    const isAffected = sourceAskedFor(author) === "counts" || workspace.run.origin.source.corpus;
    if (isAffected && address === author.attributes.corpus) await applySource(target);
  }
}

/** It is about the counts in use, whoever brought their text, and about those to come. */
export const countingApplier =
  (name: keyof Counting) =>
  async (target: Target, text?: string): Promise<void> => {
    const { workspace } = target;
    const { corpora } = workspace.library;
    const change = { [name]: DEFAULT_COUNTING[name], ...readCounting({ [name]: text }) };
    corpora.ownCounting = { ...corpora.ownCounting, ...change };
    const spec = countsSpecOf(workspace.run.origin.source);
    if (!spec) return;
    // At once, so that the next attribute finds this one in place. A new unit is then counted.
    recount(workspace, corpora.counts(spec.corpus, { ...spec, ...change }));
    await target.corpora.settled();
  };

export function applyTraining({ workspace }: Target, text = ""): void {
  const { corpora } = workspace.library;
  corpora.ownTraining = {};
  const [given = {}] = readSettingLists(text, {
    attribute: "training",
    names: TRAINING_NAMES,
    most: 1,
  });
  const entries = Object.entries<string>(given).map(([name, value]) => {
    const number = readNumber(value) ?? 0;
    if (!Number.isInteger(number) || number < 1) refuse(name, message("wholeFromOne"), value);
    return [name, number];
  });
  corpora.ownTraining = Object.fromEntries(entries);
}
