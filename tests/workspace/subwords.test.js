// Runs of a model whose tokens are word pieces. The engine, tested elsewhere, gives the answers.

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { withBytesJoined } from "../../web/sources/bytes.ts";
import { chatOf, modelSource } from "../../web/sources/model.ts";
import { setControls, setPrompt } from "../../web/workspace/actions/controls.ts";
import { draw, force, goOn, openLine } from "../../web/workspace/actions/draws.ts";
import { advanceLanes, startLanes } from "../../web/workspace/actions/lanes.ts";
import { chooseSource, useModel, useSource } from "../../web/workspace/actions/sources.ts";
import { undo } from "../../web/workspace/actions/travel.ts";
import { hasEnded } from "../../web/workspace/ending.ts";
import { lengthOf, pathTo, textOf } from "../../web/workspace/run.ts";
import { SecondTable } from "../../web/workspace/second-table.ts";
import { Stepper } from "../../web/workspace/stepper.ts";
import { engine as characters, load } from "../support/engine.js";
import { inProject } from "../support/files.js";
import { asLarge, chatModel } from "../support/models.js";
import { idle, newWorkspace, opened, saved } from "../support/workspace.js";

const FILE = inProject("tests/fixtures/subword/llama-q8_0.gguf");
const engine = await load({ model: FILE });
const END = "<|im_end|>";
const NO_END = { "<|im_end|>": -Infinity, "<|endoftext|>": -Infinity };
const idOf = (token) => engine.vocabulary.indexOf(token);
const idsOf = ({ run }) => pathTo(run.tip).map(({ id }) => id);

function withoutEnds(using = engine) {
  const workspace = newWorkspace(using);
  setControls(workspace, { bias: '"<|im_end|>"=ban, "<|endoftext|>"=ban' });
  return workspace;
}
const usual = (prompt, count, seed = 42) => [
  ...engine.generate(prompt, "top-p", { temperature: 0.7, p: 0.9, logitBias: NO_END }, seed, count)
    .ids,
];

test.each([
  ["a character goes to its last byte", [" <0xF0><0x9F>", "<0xA6>", "<0x92>!"], [" ", "", "🦒!"]],
  ["an unfinished one stays as bytes", ["a", "<0xE2><0x82>"], ["a", "<0xE2><0x82>"]],
  ["so does one that text cuts off", ["<0xE2>", "a", "<0x82>"], ["<0xE2>", "a", "<0x82>"]],
  ["a stray byte spoils no other", ["<0x80>", "<0xC3>", "<0xA9>"], ["<0x80>", "", "é"]],
  ["tokens that spell a byte are text", ["<", "0x", "C3>", "<0xA9>"], ["<", "0x", "C3>", "<0xA9>"]],
  ["an id that sets a token apart is no text", ["a<#7>", "<#8>"], ["a", ""]],
])("%s", (_, tokens, texts) => {
  expect(withBytesJoined(tokens)).toEqual(texts);
});

test("the tokens of any text join up to it again", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), (text) => {
      const labels = Array.from(engine.encode(text), (id) => engine.vocabulary[id]);
      expect(withBytesJoined(labels).join("")).toBe(text);
    }),
  );
});

test("a run keeps its ids, where its text would be cut otherwise", async () => {
  const workspace = withoutEnds();
  setPrompt(workspace, "t");
  for (const token of ["h", "e", "<0xC3>", "<0xA9>"]) {
    workspace.inspect(undefined);
    force(workspace, idOf(token));
  }
  expect(textOf(workspace.run)).toBe("theé");
  const ids = ["t", "h", "e", "<0xC3>", "<0xA9>"].map(idOf);
  expect([...engine.encode("theé")]).not.toEqual(ids);
  await draw(workspace, 20);
  expect(idsOf(workspace).slice(4)).toEqual(usual(ids, 20));
  const { verdict } = await opened(saved(workspace), newWorkspace(engine));
  expect(verdict).toMatchObject({ identical: true, steps: 24 });
});

test("an end token ends the run, until it is told to go on or is undone", async () => {
  const workspace = newWorkspace(engine);
  setControls(workspace, { bias: `"${END}"=100` });
  await draw(workspace, 50);
  expect([idsOf(workspace), hasEnded(workspace.run)]).toEqual([[idOf(END)], true]);
  setControls(workspace, { bias: "" });
  await draw(workspace, 1);
  expect(idsOf(workspace)).toHaveLength(1);
  expect(workspace.shown().draw.token).toBe(END);

  await goOn(workspace);
  const { verdict } = await opened(saved(workspace), newWorkspace(engine));
  expect(verdict.message).toBe("Replayed 2 steps: identical.");
  undo(workspace);

  undo(workspace);
  undo(workspace);
  expect(workspace.shown().step.token).toBe(END);
});

test("a lane that has ended lets the others go on", async () => {
  const workspace = withoutEnds();
  await startLanes(workspace, [{ bias: `"${END}"=100` }, {}], 5);
  await advanceLanes(workspace, 3);
  const { prompt } = workspace.run.origin;
  expect(workspace.work.lanes.map(idsOf)).toEqual([[idOf(END)], usual(prompt, 8)]);
  setControls(workspace, { bias: `"${END}"=100` }, 2);
  await idle(workspace);
  await advanceLanes(workspace, 3);
  expect(workspace.work.lanes.map(({ run }) => lengthOf(run))).toEqual([1, 1]);
});

test("a second table stops at its own end", async () => {
  const workspace = withoutEnds();
  const second = new SecondTable(workspace, { bias: `"${END}"=100` });
  await draw(workspace, 3);
  await expect.poll(() => second.shown().draw).toMatchObject({ token: END, depth: 0 });
});

test("a chat's record says so, and waits for its model", async () => {
  const workspace = withoutEnds();
  chooseSource(workspace, "chat", `Hi ${END}`);
  await draw(workspace, 6);
  const { ids } = engine.chat(`Hi ${END}`);
  expect(idsOf(workspace)).toEqual(usual(ids, 6));
  expect(textOf(workspace.run)).toContain(
    `<|im_start|>user\nHi ${END}${END}\n<|im_start|>assistant\n`,
  );
  const record = saved(workspace);
  expect(JSON.parse(record).main.source).toMatchObject({ kind: "model", chat: true });

  const { workspace: other, verdict } = await opened(record);
  expect(verdict.message).toContain("another model");
  expect(saved(other)).toBe(record);
  expect(useModel(other, other.library.add(engine))).toBe("found");
  await expect.poll(() => other.message?.words.text).toBe("Replayed 6 steps: identical.");
});

test("a model without a chat format says so", () => {
  const workspace = newWorkspace();
  chooseSource(workspace, "chat");
  expect(workspace.shown().error.text).toBe(
    '"stories" has no chat format. Choose an instruction model.',
  );
});

test("a chat whose template cannot be followed names the tag", async () => {
  const workspace = newWorkspace(await load({ model: chatModel("{{ messages | tojson }}") }));
  chooseSource(workspace, "chat");
  expect(workspace.shown().error.text).toContain("followed at {{ messages | tojson }}");
});

test("only a prompt that nobody chose changes with the model", () => {
  const workspace = newWorkspace();
  const pieces = workspace.library.add(engine);
  const promptUnder = (source) => {
    useSource(workspace, source);
    return workspace.run.origin.prompt;
  };
  expect([pieces, chatOf(pieces), workspace.library.add(characters)].map(promptUnder)).toEqual([
    "The cat sat on the",
    "What is the capital of France?",
    "The cat sat on the ",
  ]);
  setPrompt(workspace, "Mine ");
  expect(promptUnder(pieces)).toBe("Mine ");
});

test("a long prompt is read in slices, and a step then takes one pass", async () => {
  const fresh = asLarge(await load({ model: FILE }));
  const source = modelSource(fresh);
  const origin = { source, prompt: "x1".repeat(20) };
  const stepper = new Stepper();
  const read = [];
  for (const _ of stepper.prefill(origin, undefined)) read.push(fresh.tokensRead);
  expect(read[0]).toBe(2);
  expect(Math.max(...read.slice(1).map((total, i) => total - read[i]))).toBeLessThanOrEqual(32);
  expect(read.at(-1)).toBeGreaterThanOrEqual(37);
  const step = stepper.stepAfter(origin, undefined, { mode: "greedy", params: {}, seed: "0" });
  expect(fresh.tokensRead).toBe(40);
  expect(step.logits).toEqual(engine.step(origin.prompt, "greedy", {}, 0).logits);
});

test("the table waits for the reading, and only for that of the last keystroke", async () => {
  const fresh = asLarge(await load({ model: FILE }));
  const workspace = newWorkspace(fresh);
  for (const prompt of ["x1".repeat(20), "y2".repeat(10)]) {
    setPrompt(workspace, prompt);
    expect(workspace.shown()).toMatchObject({ isReading: true });
  }
  expect(fresh.tokensRead).toBe(0);
  await expect.poll(() => workspace.shown().step?.position).toBe(20);
  expect(fresh.tokensRead).toBe(20);
});

test("a sweep's line opens as one entry", async () => {
  const workspace = withoutEnds();
  openLine(workspace, 0, { controls: { seed: "7" }, count: 6 });
  await expect.poll(() => idsOf(workspace)).toEqual(usual(workspace.run.origin.prompt, 6, 7));
  undo(workspace);
  expect([idsOf(workspace), workspace.work.main.controls.seed]).toEqual([[], "42"]);
});
