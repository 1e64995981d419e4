// Lanes and second tables on other models.

import { expect, test, vi } from "vitest";
import { compare } from "../../web/features/compare/index.ts";
import { partingPoint } from "../../web/features/compare/parting-point.ts";
import { corpusOf, refOf } from "../../web/sources/corpus.ts";
import { setControls, setPrompt } from "../../web/workspace/actions/controls.ts";
import { isInitialWork, restoreInitialWork } from "../../web/workspace/actions/initial-work.ts";
import { advanceLanes, setLaneModel, setLanes } from "../../web/workspace/actions/lanes.ts";
import { relink, useSource } from "../../web/workspace/actions/sources.ts";
import { readLaneList, writeLaneList } from "../../web/workspace/lane-list.ts";
import { lengthOf, textOf } from "../../web/workspace/run.ts";
import { readDifference, SecondTable } from "../../web/workspace/second-table.ts";
import { sourceOf } from "../../web/workspace/work.ts";
import { panelOf, t, textIn } from "../support/panels.js";
import { newWorkspace, opened, saved } from "../support/workspace.js";

// After "the " come c, c and d; after "the ca", t twice; after "the cat ", s and r.
const TEXT = "the cat sat by the cat ran by the dog";

async function withText(text = TEXT) {
  const workspace = newWorkspace();
  const { corpora } = workspace.library;
  const corpus = await corpusOf("pets.txt", text);
  corpora.add(corpus);
  corpora.own = refOf(corpus);
  setPrompt(workspace, "by the ");
  setControls(workspace, { mode: "greedy" });
  return workspace;
}

async function withLanes(list, text) {
  const workspace = await withText(text);
  setLanes(workspace, readLaneList(list));
  for (const lane of workspace.work.lanes) await workspace.library.prepare(sourceOf(lane).spec);
  relink(workspace);
  return workspace;
}

const SERVICES = {
  author: { isLocked: () => false, hides: () => false },
  layout: { room: { width: 50 }, hasBeenSeen: true },
  models: { awaitedBy() {}, otherPrecisionOf() {} },
  trainings: {},
  corpora: { isAwaited: () => false },
};
const compared = (workspace) => textIn(panelOf(compare, workspace, SERVICES));

test("each lane has the model that its list names, and the list is written back", async () => {
  const list =
    "mode=greedy; source=counts context=1 mode=greedy; source=counts unit=word mode=greedy; step=20 mode=greedy";
  const { work, library } = await withLanes(
    "source=model; context=1; source=counts unit=word; step=20",
  );
  expect(work.lanes.map((lane) => sourceOf(lane).spec)).toMatchObject([
    { kind: "model", name: "stories" },
    { kind: "counts", unit: "character", context: 1, smoothing: 0 },
    { kind: "counts", unit: "word", context: 3 },
    { trained: { step: 20, settings: { steps: 1500, seed: "42" } } },
  ]);
  expect(writeLaneList(work, library)).toBe(list);
});

test.each([
  ["source=cat", /source is one of model, chat, words, counts, trained; got "cat"/],
  ["source=model context=2", /context together with source="model"/],
  ["context=2 step=10", /step together with context/],
  ["context=9", /context must be a whole number from 0 to 8/],
  ["step=-1", /step must be a whole number from 0/],
])("the lane %s is refused, and nothing changes", async (list, message) => {
  const workspace = await withText();
  const { work } = workspace;
  expect(() => setLanes(workspace, readLaneList(`mode=top-k; ${list}`))).toThrow(message);
  expect(workspace.work).toBe(work);
});

test("letters and words part where their texts do", async () => {
  const workspace = await withLanes(
    "context=8; unit=word context=1",
    "by the cats, the cab, the cab",
  );
  await advanceLanes(workspace, 4);
  const [letters, words] = workspace.work.lanes.map(({ run }) => run);
  expect(textOf(letters)).toBe("by the cats");
  expect(textOf(words)).toMatch(/^by the cab/);
  expect(partingPoint(letters, words)).toEqual({ index: 2, offset: 2 });
  expect(partingPoint(words, letters)).toEqual({ index: 0, offset: 2 });
  expect(compared(workspace)).toContain(
    "Lanes A and B part at step 3 of A, which is step 1 of B: they use different models.",
  );
});

test("lanes that spell one text in other tokens agree, though one is ahead", async () => {
  const workspace = await withLanes("context=4; unit=word context=1");
  await advanceLanes(workspace, 3);
  expect(textOf(workspace.work.lanes[0].run)).toBe("by the cat");
  expect(compared(workspace)).toContain("These two lanes agree as far as the shorter one goes.");
});

test("lanes with one text have not parted", async () => {
  const workspace = await withLanes("context=4; context=5");
  await advanceLanes(workspace, 3);
  expect(compared(workspace)).toContain("These two lanes have not parted.");
});

test("a record with lanes on counts replays", async () => {
  const workspace = await withLanes("mode=top-p; context=2 mode=top-p; unit=word mode=top-p");
  await advanceLanes(workspace, 10);
  const other = await withLanes("context=2; unit=word");
  const { verdict } = await opened(saved(workspace), other);
  expect(verdict.message).toBe("Replayed 30 steps: identical.");
  expect(other.work.lanes.map(({ run }) => textOf(run))).toEqual(
    workspace.work.lanes.map(({ run }) => textOf(run)),
  );
});

test("the author's set-up includes each lane's model", async () => {
  const workspace = await withLanes("context=1; context=4");
  const given = workspace.work;
  await setLaneModel(workspace, 0, workspace.library.defaultModel);
  expect(isInitialWork(workspace.work, given)).toBe(false);
  restoreInitialWork(workspace, given);
  expect(workspace.work.lanes.map((lane) => sourceOf(lane).spec.context)).toEqual([1, 4]);
});

test("a second table has the counts of the text, beside the model's", async () => {
  const workspace = await withText();
  const beside = () => new SecondTable(workspace, readDifference("unit=word context=1")).shown();
  await workspace.library.prepare(beside().origin.source.spec);
  const { origin, step } = beside();
  const chanceOf = (word) => step.modelProbabilities[origin.source.vocabulary.indexOf(word)];
  expect(chanceOf("cat")).toBeCloseTo(2 / 3, 12);
  expect(chanceOf("dog")).toBeCloseTo(1 / 3, 12);
});

test("a second table on counts says that it lacks a text, and a bad value is refused", () => {
  const beside = (text) => new SecondTable(newWorkspace(), readDifference(text));
  expect(beside("source=counts").shown().error.code).toBe("needsCorpus");
  expect(() => beside("unit=line")).toThrow(/unit takes character, word/);
  expect(() => beside("source=cat context=1")).toThrow(/context together with/);
});

test("a lane on another model keeps its run when the source changes, unless the prompt does", async () => {
  const workspace = await withLanes("mode=greedy; context=2");
  await advanceLanes(workspace, 5);
  const { corpora } = workspace.library;
  const counts = (context) => corpora.counts(corpora.own, { ...corpora.ownCounting, context });
  const lengths = () => workspace.work.lanes.map(({ run }) => lengthOf(run));
  useSource(workspace, counts(1));
  expect(lengths()).toEqual([0, 5]);
  useSource(workspace, counts(4), "the ");
  expect(lengths()).toEqual([0, 0]);
});

test("words are spaced as writing is while their text is missing", async () => {
  const text = "by the (old) cat, dog.\nA hen";
  const workspace = await withLanes("unit=word context=2; context=1", text);
  await advanceLanes(workspace, 10);
  const other = newWorkspace();
  await opened(saved(workspace), other);
  const { run } = other.work.lanes[0];
  expect(run.origin.source.problem.code).toBe("corpusNeeded");
  expect(textOf(run).replace(/ +/g, " ")).toBe(text);
});

test("a parting is explained once, while the lanes grow past it", async () => {
  const workspace = await withLanes("mode=temperature seed=1; mode=temperature seed=2");
  const present = compare.start({ workspace, t, ...SERVICES });
  await advanceLanes(workspace, 20);
  workspace.shown();
  const steps = vi.spyOn(workspace.stepper, "stepAfter");
  present();
  expect(steps).toHaveBeenCalledTimes(2);
  await advanceLanes(workspace, 1);
  steps.mockClear();
  present();
  expect(steps).not.toHaveBeenCalled();
});
