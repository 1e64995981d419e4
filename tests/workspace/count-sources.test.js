// The counts of a text as a workspace's source. The expected shares are counted by eye.

import { expect, onTestFinished, test, vi } from "vitest";
import { corpusOf } from "../../web/sources/corpus.ts";
import { setPrompt } from "../../web/workspace/actions/controls.ts";
import { draw, nextStep } from "../../web/workspace/actions/draws.ts";
import { relink, useCounts, useSource } from "../../web/workspace/actions/sources.ts";
import { redo, undo } from "../../web/workspace/actions/travel.ts";
import { textOf } from "../../web/workspace/run.ts";
import { drawnText, newWorkspace, reloaded } from "../support/workspace.js";

const RHYME = await corpusOf("rhyme", "rain on the roof, rain on the road, snow on a roof.");
const BY_WORDS = { unit: "word", context: 1, smoothing: 0 };

async function counting(corpus = RHYME, settings = BY_WORDS, prompt = undefined) {
  const workspace = newWorkspace();
  const { corpora } = workspace.library;
  corpora.add(corpus);
  useCounts(workspace, await corpora.count(corpus, settings), prompt);
  const change = (changes, gesture) =>
    useCounts(workspace, corpora.counts(corpus, { ...settings, ...changes }), undefined, gesture);
  return { workspace, corpora, change };
}

const sourceIn = ({ run }) => run.origin.source;

function sharesIn(workspace) {
  const { modelProbabilities } = nextStep(workspace);
  const shares = sourceIn(workspace).vocabulary.map((token, id) => [token, modelProbabilities[id]]);
  return Object.fromEntries(shares.filter(([, share]) => share > 0));
}

test("the first table follows a prompt from the text, unless the reader chose one", async () => {
  const { workspace, corpora } = await counting();
  expect(workspace.run.origin.prompt).toBe("rain on the");
  expect(sharesIn(workspace)).toEqual({ roof: expect.closeTo(1 / 2), road: expect.closeTo(1 / 2) });

  useSource(workspace, workspace.library.defaultModel);
  expect(workspace.run.origin.prompt).toBe("The cat sat on the ");
  setPrompt(workspace, "snow on");
  useCounts(workspace, corpora.counts(RHYME, BY_WORDS));
  expect(sharesIn(workspace)).toEqual({ the: expect.closeTo(2 / 3), a: expect.closeTo(1 / 3) });
});

test("a prompt from the text ends in a space only by letters", async () => {
  const { workspace, corpora, change } = await counting();
  await corpora.count(RHYME, { ...BY_WORDS, unit: "character" });
  change({ unit: "character" });
  expect(workspace.run.origin.prompt).toBe("rain on the ");
});

test.each([
  ["One fish, two birds. End", "One", "One fish, two birds."],
  ["One fish, two birds. End", "One ", "One fish, two birds."],
  ["床前明月光，疑是地上霜。", "床", "床前明月光"],
])("words from %j are spaced as in the text", async (text, prompt, written) => {
  const { workspace } = await counting(await corpusOf("", text), BY_WORDS, prompt);
  await draw(workspace, written.includes(" ") ? 5 : 4);
  expect(textOf(workspace.run)).toBe(written);
});

test("a drag of the context is one Undo, and one that comes back keeps the text", async () => {
  const { workspace, change } = await counting();
  await draw(workspace, 3);
  const [before, first, second] = [workspace.work, {}, {}];
  for (const context of [2, 3, 1]) change({ context }, first);
  expect(workspace.work).toBe(before);
  for (const context of [2, 3, 0]) change({ context }, second);
  expect(sharesIn(workspace).on).toBeCloseTo(3 / 15);
  undo(workspace);
  expect(workspace.work).toBe(before);
  redo(workspace);
  expect(sourceIn(workspace).engine.counts.context).toBe(0);
});

test("a lock on the source holds its context", async () => {
  const { workspace, change } = await counting();
  const [initialWork, refused] = [workspace.work, []];
  workspace.locks = {
    initialWork,
    isLocked: (lock) => lock === "source",
    refused: (lock) => refused.push(lock),
  };
  change({ context: 2 });
  expect([workspace.work === initialWork, refused]).toEqual([true, ["source"]]);
});

test("counts that were freed go on as before, once they are made again", async () => {
  const [{ workspace, corpora }, { workspace: unbroken }] = [await counting(), await counting()];
  await draw(workspace, 12);
  await draw(unbroken, 24);
  const source = sourceIn(workspace);
  corpora.freeIdle([source.spec], 0);
  expect(source.problem).toBeUndefined();
  corpora.freeIdle([], 0);
  expect([source.problem.code, source.engine.counts]).toEqual(["notCounted", null]);

  await workspace.library.prepare(source.spec);
  expect(relink(workspace)).toBe(true);
  await draw(workspace, 12);
  expect(textOf(workspace.run)).toBe(textOf(unbroken.run));
});

test("a stored run names the text that it lacks, and takes it under any name", async () => {
  const { workspace } = await counting();
  await draw(workspace, 4);
  const fresh = await reloaded(workspace);
  expect(sourceIn(fresh).problem.text).toMatch(/made from rhyme/);
  expect(drawnText(fresh)).toBe(drawnText(workspace));

  fresh.library.corpora.add(await corpusOf("copy.txt", RHYME.text));
  await fresh.library.prepare(sourceIn(fresh).spec);
  relink(fresh);
  expect(textOf(fresh.run)).toBe(textOf(workspace.run));
  expect(sharesIn(fresh)).toEqual(sharesIn(workspace));
});

test("two widgets count a text once", async () => {
  const corpus = await corpusOf("", "to be or not to be");
  const starts = vi.spyOn(WebAssembly, "instantiate");
  onTestFinished(() => starts.mockRestore());
  const first = await counting(corpus);
  expect(starts).toHaveBeenCalled();
  starts.mockClear();
  const second = await counting(corpus);
  expect(starts).not.toHaveBeenCalled();
  expect(sharesIn(second.workspace)).toEqual(sharesIn(first.workspace));
});
