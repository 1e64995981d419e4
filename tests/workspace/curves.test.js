// The plot of Compare, and what it shows before its lanes have drawn.

import { expect, test } from "vitest";
import { entryOf } from "../../web/apps/element/attributes/table.ts";
import { curvesOf, extremesOf, indexAt } from "../../web/features/compare/curves.ts";
import { setControls, setPrompt } from "../../web/workspace/actions/controls.ts";
import { fillLanes, setLanes } from "../../web/workspace/actions/lanes.ts";
import { setOptions } from "../../web/workspace/actions/options.ts";
import { undo } from "../../web/workspace/actions/travel.ts";
import { lengthOf } from "../../web/workspace/run.ts";
import { advanceShown, previewOf } from "../../web/workspace/shown-lanes.ts";
import { engine, PROMPT } from "../support/engine.js";
import { drawnText, idle, newWorkspace } from "../support/workspace.js";

test("a short lane has a point for each token, and a long one means or a page", () => {
  expect(curvesOf([[1, 0.25], [0.5]], 48, undefined).lines.map(({ points }) => points)).toEqual([
    [
      { x: 25, y: 0 },
      { x: 75, y: 75 },
    ],
    [{ x: 25, y: 50 }],
  ]);
  const long = [Array.from({ length: 2000 }, (_, index) => index % 2)];
  const whole = curvesOf(long, 48, undefined);
  expect(whole.lines[0].points.map(({ y }) => y)).toEqual(Array(40).fill(50));
  expect([-1, 0.5, 2].map((share) => indexAt(whole, share))).toEqual([0, 1000, 1999]);
  const last = curvesOf(long, 48, 1990);
  expect([last.stride, indexAt(last, 0), last.lines[0].points.length]).toEqual([1, 1920, 80]);
  // A place that was marked in a longer text.
  expect(curvesOf([Array(148).fill(1)], 48, 1600)).toMatchObject({ first: 68, count: 80 });
  expect(extremesOf([[], [0.25, 0.25], [1, 0.5]])).toEqual([
    { lane: "C", mean: 0.75 },
    { lane: "B", mean: 0.25 },
  ]);
});

async function previewed(workspace, length = 160) {
  const lanes = () => previewOf(workspace).lanes;
  await expect.poll(() => lanes().every(({ run }) => lengthOf(run) === length)).toBe(true);
  return lanes().map(drawnText);
}

const examples = (prompt, count) => [
  engine.generate(prompt, "greedy", {}, 42, count).text,
  engine.generate(prompt, "top-p", { temperature: 0.7, p: 0.9 }, 42, count).text,
];

test("the examples follow the work without changing it, and join it as one entry", async () => {
  const workspace = newWorkspace();
  expect(await previewed(workspace)).toEqual(examples(PROMPT, 160));
  setPrompt(workspace, "Tom ");
  const { work } = workspace;
  expect(await previewed(workspace)).toEqual(examples("Tom ", 160));
  expect(workspace.work).toBe(work);
  await advanceShown(workspace, 1);
  expect(workspace.work.lanes.map(drawnText)).toEqual(examples("Tom ", 161));
  undo(workspace);
  expect(workspace.work).toBe(work);
});

test("an author's lanes are previewed, and still advance from their first token", async () => {
  const workspace = newWorkspace();
  setLanes(workspace, [{ mode: "greedy" }, {}]);
  expect(await previewed(workspace)).toEqual(examples(PROMPT, 160));
  await advanceShown(workspace, 2);
  expect(workspace.work.lanes.map(drawnText)).toEqual(examples(PROMPT, 2));
  expect(previewOf(workspace).lanes).toBe(undefined);
});

test("lanes of a stated length have those tokens, go on from them, and tell the embed code", async () => {
  const workspace = newWorkspace();
  setOptions(workspace, { laneLength: "20" });
  setLanes(workspace, [{ mode: "greedy" }, {}]);
  expect(previewOf(workspace).lanes).toBe(undefined);
  const { at } = workspace.history;
  fillLanes(workspace);
  await idle(workspace);
  expect([workspace.work.lanes.map(drawnText), workspace.history.at]).toEqual([
    examples(PROMPT, 20),
    at,
  ]);
  await advanceShown(workspace, 1);
  expect(workspace.work.lanes.map(drawnText)).toEqual(examples(PROMPT, 21));
  const { read, matters } = entryOf("laneLength");
  expect([read(workspace.work), matters(workspace.work)]).toEqual(["21", true]);
  setPrompt(workspace, "Tom ");
  fillLanes(workspace);
  await idle(workspace);
  expect(workspace.work.lanes.map(drawnText)).toEqual(examples("Tom ", 20));
});

test("a slow model's examples have a few tokens", async () => {
  const workspace = newWorkspace({ ...engine, weights: 1e8 });
  Object.assign(workspace.run.origin.source, { isLarge: true });
  expect(await previewed(workspace, 8)).toEqual(examples(PROMPT, 8));
});

test("the examples differ in what the locks leave free", () => {
  const differing = (mode, ...locked) => {
    const workspace = newWorkspace();
    setControls(workspace, { mode });
    workspace.locks = { initialWork: workspace.work, isLocked: (each) => locked.includes(each) };
    return previewOf(workspace).lanes.map(({ lastGoodSettings: own }) => `${own.mode} ${own.seed}`);
  };
  expect(differing("greedy")).toEqual(["greedy 42", "top-p 42"]);
  expect(differing("top-k", "mode")).toEqual(["top-k 42", "top-k 1"]);
});
