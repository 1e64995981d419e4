import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseRecord, writeRecord } from "../../web/records/format.ts";
import { findParting, findRepeats } from "../../web/runs/comparison.ts";
import { chains, sweepSeeds } from "../../web/runs/trees.ts";
import { SourceEditor } from "../../web/state/source-editor.ts";
import { tableLines } from "../../web/views/table-rows.ts";
import { engine, newWorkspace } from "../support/engine.js";

const textOf = ({ run }) => run.tokens.join("");
const generated = ({ run }, seed, count) =>
  engine.generate(run.prompt, "top-p", { temperature: 0.7 }, seed, count).text;

test("rapid clicks all count, in order", async () => {
  const workspace = newWorkspace();
  await Promise.all([workspace.draw(300), workspace.draw(1), workspace.draw(50)]);
  expect(textOf(workspace)).toBe(generated(workspace, 42, 351));
});

test("an edit during a long run stops it, and Undo brings the text back", async () => {
  const workspace = newWorkspace();
  const running = workspace.draw(10_000);
  const soFar = textOf(workspace);
  workspace.restart("Other");
  workspace.restart("Other text");
  await running;
  expect(textOf(workspace)).toBe("");
  workspace.undo();
  expect(soFar).not.toBe("");
  expect(textOf(workspace)).toBe(soFar);
});

test("a forced token starts a branch, and the old one stays", async () => {
  const workspace = newWorkspace();
  await workspace.draw(10);
  const [old, oldTip] = [textOf(workspace), workspace.run.tip];
  workspace.inspect(workspace.run.path[3]);
  workspace.force("Q");
  expect(textOf(workspace)).toBe(`${old.slice(0, 3)}Q`);
  expect(chains(workspace.run.roots).map(({ nodes, level }) => [nodes.length, level])).toEqual([
    [3, 1],
    [7, 2],
    [1, 2],
  ]);
  workspace.goTo(oldTip);
  expect(textOf(workspace)).toBe(old);
});

test("lanes share u, and their parting is explained", async () => {
  const workspace = newWorkspace();
  new SourceEditor(workspace).edit({ text: "a 0.5\nb 0.3\nc 0.2" });
  workspace.setControls({ mode: "temperature", temperature: "1", seed: "0" }); // u = 0.637
  workspace.setLanes(
    [{}, { mode: "top-k", k: "1" }, { temperature: "0.3" }, { seed: "3" }].map((controls) => ({
      controls,
    })),
  );
  await workspace.advanceLanes(1);
  const runs = workspace.lanes.map(({ run }) => run);
  expect(workspace.lanes.map(textOf)).toEqual(["b", "a", "a", "a"]);
  expect([1, 2, 3].map((lane) => findParting(runs, 0, lane).cause)).toEqual([
    { kind: "removed", stage: "top-k", token: "b", lane: 1 },
    { kind: "ranges" },
    { kind: "seed" },
  ]);
});

test("only the second time through a loop is a repeat", () => {
  const sentence = "the cat saw a big red ball. ";
  expect(
    findRepeats([...`${sentence}${sentence}End`])
      .map(Number)
      .join(""),
  ).toBe(`${"0".repeat(28)}${"1".repeat(28)}000`);
});

test("each path of a sweep is its seed's own text", () => {
  const workspace = newWorkspace();
  const sweep = sweepSeeds(workspace.run, workspace.main.setup);
  let next = sweep.next();
  while (!next.done) next = sweep.next();
  const follow = (nodes, seed) => {
    const node = nodes.find(({ seeds }) => seeds.includes(String(seed)));
    return node ? node.token + follow(node.children, seed) : "";
  };
  for (let seed = 42; seed < 62; seed++)
    expect(follow(next.value, seed)).toBe(generated(workspace, seed, 24));
});

test("the table's lines account for every token, and always show the pick", async () => {
  const logits = Array.from({ length: 40 }, (_, id) => -id / 10);
  await fc.assert(
    fc.property(fc.nat(40), fc.nat(39), (k, picked) => {
      const lines = tableLines(engine.sample(logits, "top-k", { k }, 0), picked, 8);
      const tokens = (some) =>
        some.reduce((sum, line) => sum + (line.kind === "token" ? 1 : (line.count ?? 0)), 0);
      expect(tokens(lines)).toBe(40);
      expect(lines).toContainEqual({ kind: "token", id: picked });
      expect(lines.length).toBeLessThanOrEqual(10);
      if (k > 0 && k < 40)
        expect(
          tokens(
            lines.slice(
              0,
              lines.findIndex(({ kind }) => kind === "cut"),
            ),
          ),
        ).toBe(k);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("after any actions, what is shown equals a fresh replay of the record", async () => {
  const controls = [
    { mode: "greedy" },
    { mode: "top-k", k: "3" },
    { mode: "combined", temperature: "2" },
    { seed: "7" },
    { seed: "x" },
    { runtime: "vllm", presencePenalty: "1" },
    { runtime: "" },
    { bias: "a=ban" },
    { bias: "" },
  ];
  const at = (list, n) => list[n % list.length];
  const actions = [
    (w, n) => w.draw(1 + (n % 9)),
    (w, n) => w.draw(1 + (n % 9)),
    (w) => w.undo(),
    (w) => w.reset(),
    (w, n) => w.setControls(at(controls, n)),
    (w, n) => w.restart(at(["", "Tom’s 😀", "Once"], n)),
    (w, n) => w.inspect(at(w.run.path, n)),
    (w, n) => w.force(at(w.run.source.vocabulary, n)),
    (w, n) => w.run.size > 0 && w.goTo(at([...w.run.walk()], n)[0]),
    (w, n) => new SourceEditor(w).choose(at(["model", "bring"], n)),
    (w, n) => w.setLanes([{ controls: {} }, { controls: at(controls, n) }]),
    (w) => w.advanceLanes(2),
  ];
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.nat(actions.length - 1), fc.nat(99)), { minLength: 10, maxLength: 30 }),
      async (script) => {
        const workspace = newWorkspace();
        for (const [action, n] of script) await actions[action](workspace, n);
        const saved = writeRecord(workspace.toRecord());
        const fresh = newWorkspace();
        expect((await fresh.open(parseRecord(saved))).identical).toBe(true);
        expect(writeRecord(fresh.toRecord())).toBe(saved);
        expect(fresh.run.tokens).toEqual(workspace.run.tokens);
        const { draw, step } = workspace.shown;
        if (draw) fresh.inspect(fresh.run.path[draw.depth]);
        if (draw || workspace.main.setup) {
          if (!draw) fresh.inspect(undefined);
          expect(fresh.shown.step).toEqual(step);
        }
      },
    ),
    { seed: 1, numRuns: 150 },
  );
});
