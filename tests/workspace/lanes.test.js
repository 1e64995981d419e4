import * as fc from "fast-check";
import { expect, test } from "vitest";
import { setControls } from "../../web/workspace/actions/controls.ts";
import { advanceLanes, setLanes } from "../../web/workspace/actions/lanes.ts";
import { undo } from "../../web/workspace/actions/travel.ts";
import { readLaneList, writeLaneList } from "../../web/workspace/lane-list.ts";
import { engine, PROMPT } from "../support/engine.js";
import { drawnText, idle, newWorkspace } from "../support/workspace.js";

test.each([
  "mode=greedy; mode=min-p min-p=0.2",
  "  mode = greedy ;\n mode=min-p, minP=0.2 ;",
  `mode='greedy';;mode="min-p"\tmin-p=0.2`,
])("%j is two lanes", (text) => {
  expect(readLaneList(text)).toEqual([{ mode: "greedy" }, { mode: "min-p", minP: "0.2" }]);
});

test.each([
  ["greedy", /cannot read "greedy"/],
  ['bias="e=1', /cannot read/],
  ["mode=greedy mode=top-p", /mode twice in one lane/],
  ["topk=3", /got "topk"/],
  ["k=1;k=2;k=3;k=4;k=5", /at most 4 lanes; got 5/],
  ["k=1 ".repeat(20_000), /at most 50000 characters/],
])("a bad list is refused: %#", (text, message) => {
  expect(() => readLaneList(text)).toThrow(message);
});

test("any text in a lane's field survives being written and read", () => {
  const workspace = newWorkspace();
  fc.assert(
    fc.property(fc.string({ minLength: 1 }), (bias) => {
      const lanes = [{ mode: "top-k", bias }, { mode: "greedy" }];
      setLanes(workspace, lanes);
      expect(readLaneList(writeLaneList(workspace.work, workspace.library))).toEqual(lanes);
    }),
    { seed: 1, numRuns: 300 },
  );
});

async function twoLanes() {
  const workspace = newWorkspace();
  setLanes(workspace, [{ mode: "top-k" }, { mode: "top-p" }]);
  await advanceLanes(workspace, 150);
  return workspace;
}
const textsUnder = (seed) => [
  engine.generate(PROMPT, "top-k", { temperature: 0.7, k: 8 }, seed, 150).text,
  engine.generate(PROMPT, "top-p", { temperature: 0.7, p: 0.9 }, seed, 150).text,
];

test("changes that come faster than the redrawing still give whole lanes, after Undo too", async () => {
  const workspace = await twoLanes();
  for (const seed of ["1", "2", "3"]) setControls(workspace, { seed });
  await idle(workspace);
  expect(workspace.work.lanes.map(drawnText)).toEqual(textsUnder(3));
  undo(workspace);
  await idle(workspace);
  expect(workspace.work.lanes.map(drawnText)).toEqual(textsUnder(2));
});

test("a drag that ends where it began is no entry", async () => {
  const workspace = await twoLanes();
  const { work } = workspace;
  const drag = {};
  for (const p of ["0.5", "0.9"]) setControls(workspace, { p }, 2, drag);
  await idle(workspace);
  expect(workspace.work).toBe(work);
});

test("Undo takes back a script's seed that redrew the lanes", async () => {
  const workspace = await twoLanes();
  workspace.asAuthor(() => setControls(workspace, { seed: "1" }));
  await idle(workspace);
  undo(workspace);
  expect(workspace.work.lanes.map(drawnText)).toEqual(textsUnder(42));
});
