import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { resultOf } from "../../web/base/turns.ts";
import { explainParting } from "../../web/features/compare/parting.ts";
import { findRepeats } from "../../web/features/compare/repeats.ts";
import { treeOf } from "../../web/features/sweep/seeds.ts";
import { tableLines } from "../../web/ui/chart/lines.ts";
import { chains } from "../../web/ui/tree/chains.ts";
import { setControls, setPrompt } from "../../web/workspace/actions/controls.ts";
import { draw, drawOne, force, goTo } from "../../web/workspace/actions/draws.ts";
import { addLane, advanceLanes, startLanes } from "../../web/workspace/actions/lanes.ts";
import { useTable } from "../../web/workspace/actions/tables.ts";
import { undo } from "../../web/workspace/actions/travel.ts";
import { rollouts, seedsFrom } from "../../web/workspace/rollout.ts";
import { childrenIn, pathTo, sizeOf, textOf } from "../../web/workspace/run.ts";
import { engine, PROMPT } from "../support/engine.js";
import { drawnText, newWorkspace } from "../support/workspace.js";

const generated = (seed, count) =>
  engine.generate(PROMPT, "top-p", { temperature: 0.7 }, seed, count).text;

test("rapid clicks all count, in order", async () => {
  const workspace = newWorkspace();
  await Promise.all([300, 1, 50].map((count) => draw(workspace, count)));
  expect(drawnText(workspace)).toBe(generated(42, 351));
});

test("a long run needs no timer, which a hidden tab would hold back", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "setInterval"] });
  const workspace = newWorkspace();
  await draw(workspace, 2000).finally(vi.useRealTimers);
  expect(drawnText(workspace)).toBe(generated(42, 2000));
});

test("an edit during a long run stops it, and Undo brings the text back", async () => {
  const workspace = newWorkspace();
  const running = draw(workspace, 10_000);
  const soFar = drawnText(workspace);
  const burst = {};
  setPrompt(workspace, "Other", burst);
  setPrompt(workspace, "Other text", burst);
  await running;
  expect(drawnText(workspace)).toBe("");
  undo(workspace);
  expect(soFar).not.toBe("");
  expect(drawnText(workspace)).toBe(soFar);
});

test.each([
  ["a folded prompt", `“é…😀 ${PROMPT.repeat(13)}`, {}],
  ["half of a line break", "The end.\r", { bias: "↵=20" }],
  ["a runtime that skips the prompt", PROMPT, { runtime: "vllm", frequencyPenalty: "0.1" }],
  ["a runtime with a window", PROMPT, { runtime: "llama-cpp", frequencyPenalty: "0.1" }],
])("with %s, a run's steps on ids are the engine's on the text", (_, prompt, controls) => {
  const workspace = newWorkspace();
  setPrompt(workspace, prompt);
  setControls(workspace, controls);
  const { params } = workspace.work.main.lastGoodSettings;
  const whole = { ...params, promptLength: engine.encode(prompt).length };
  for (let i = 0; i < 420; i++) {
    const expected = engine.step(textOf(workspace.run), "top-p", whole, 42);
    expect(drawOne(workspace)).toEqual(expected);
  }
});

test("a step hands the engine as many new ids late in a run as early", async () => {
  const lengths = [];
  const counting = {
    ...engine,
    logits: (ids) => lengths.push(ids.length) && engine.logits(ids),
    sample: (...all) =>
      lengths.push(all[4].history.length - all[4].unchanged) && engine.sample(...all),
  };
  const workspace = newWorkspace(counting);
  setControls(workspace, { frequencyPenalty: "0.01", runtime: "llama-cpp", dryMultiplier: "1" });
  await draw(workspace, 1000);
  expect(lengths).toHaveLength(2000);
  expect(Math.max(...lengths)).toBe(engine.model.window);
});

test("a forced token starts a branch, and the old one stays", async () => {
  const workspace = newWorkspace();
  await draw(workspace, 10);
  const [old, oldTip] = [drawnText(workspace), workspace.run.tip];
  workspace.inspect(pathTo(oldTip)[3]);
  force(workspace, engine.vocabulary.indexOf("Q"));
  expect(drawnText(workspace)).toBe(`${old.slice(0, 3)}Q`);
  const childrenOf = childrenIn(workspace.run.newest);
  const rows = chains(childrenOf(), childrenOf);
  expect(rows.map(({ nodes }) => nodes.length)).toEqual([3, 7, 1]);
  expect(rows.map(({ level }) => level)).toEqual([1, 2, 2]);
  goTo(workspace, pathTo(oldTip)[2]);
  await draw(workspace, 7);
  expect([workspace.run.tip, sizeOf(workspace.run)]).toEqual([oldTip, 11]);
});

/** Draws once in each lane from one small table, and says why each parted from the first. */
async function partings(workspace, lanes) {
  useTable(workspace, { text: "a 0.5\nb 0.3\nc 0.2" });
  await startLanes(workspace, lanes, 1);
  const forkOf = ({ run }, lane) => ({ lane, origin: run.origin, draw: run.tip });
  const [first, ...others] = workspace.work.lanes.map(forkOf);
  return others.map((other) => explainParting(first, other, workspace.stepper).cause);
}

test("lanes share u, and their parting is explained", async () => {
  const workspace = newWorkspace();
  setControls(workspace, { mode: "temperature", temperature: "1", seed: "0" }); // u = 0.637
  const lanes = [{}, { mode: "top-k", k: "1" }, { temperature: "0.3" }, { seed: "3" }];
  expect(await partings(workspace, lanes)).toEqual([
    { kind: "removed", stage: "top-k", token: "b", lane: 1 },
    { kind: "ranges" },
    { kind: "seed" },
  ]);
  expect(workspace.work.lanes.map(drawnText)).toEqual(["b", "a", "a", "a"]);
});

test.each([
  ["b=2", { kind: "best" }],
  ["a=ban", { kind: "removed", stage: "bias", token: "a", lane: 1 }],
])("greedy lanes part over the bias %s, and not over greedy", async (bias, cause) => {
  const lanes = [{ mode: "greedy" }, { mode: "greedy", bias }];
  expect(await partings(newWorkspace(), lanes)).toEqual([cause]);
});

test("an added lane catches up, and the others keep their text", async () => {
  const workspace = newWorkspace();
  await startLanes(workspace, [{ seed: "1" }, { seed: "2" }], 30);
  await addLane(workspace);
  await advanceLanes(workspace, 5);
  expect(workspace.work.lanes.map(drawnText)).toEqual(
    [1, 2, 42].map((seed) => generated(seed, 35)),
  );
  undo(workspace);
  undo(workspace);
  expect(workspace.work.lanes.map(drawnText)).toEqual([1, 2].map((seed) => generated(seed, 30)));
});

test("only the second time through a loop is a repeat", () => {
  const sentence = "the cat saw a big red ball. ";
  const repeats = findRepeats([...`${sentence}${sentence}End`], newWorkspace().run.origin.source);
  expect(repeats.map(Number).join("")).toBe(`${"0".repeat(28)}${"1".repeat(28)}000`);
});

test("each path of a sweep is its seed's own text", () => {
  const { run, work, stepper } = newWorkspace();
  const extent = { seeds: seedsFrom("42", 20), length: 24 };
  const { roots: tree } = treeOf(
    resultOf(rollouts(run, work.main.lastGoodSettings, extent, stepper)),
  );
  const follow = (nodes, seed) => {
    const node = nodes.find(({ lines }) => lines.some((line) => line.seed === String(seed)));
    return node ? node.token + follow(node.children, seed) : "";
  };
  for (let seed = 42; seed < 62; seed++) expect(follow(tree, seed)).toBe(generated(seed, 24));
});

test("the table's lines account for every token, and always show the pick", async () => {
  const logits = Array.from({ length: 40 }, (_, id) => -id / 10);
  await fc.assert(
    fc.property(fc.nat(40), fc.nat(39), (k, picked) => {
      const lines = tableLines(engine.sample(logits, "top-k", { k }, 0), [picked], 8);
      const idsIn = (some) => some.flatMap((line) => line.id ?? [...(line.ids ?? [])]);
      expect(idsIn(lines).sort((a, b) => a - b)).toEqual([...logits.keys()]);
      expect(lines).toContainEqual({ kind: "token", id: picked });
      expect(lines.length).toBeLessThanOrEqual(8);
      const cut = lines.findIndex(({ kind }) => kind === "cut");
      if (k > 0 && k < 40) expect(idsIn(lines.slice(0, cut))).toEqual([...Array(k).keys()]);
    }),
    { seed: 1, numRuns: 500 },
  );
});
