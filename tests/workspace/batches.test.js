// Lanes, replays, sweeps and a prompt's scores share a large model's passes. Work is counted, not timed.

import { describe, expect, test, vi } from "vitest";
import { resultOf } from "../../web/base/turns.ts";
import { corpusOf, refOf } from "../../web/sources/corpus.ts";
import { chatOf, modelSource } from "../../web/sources/model.ts";
import { setControls, setPrompt } from "../../web/workspace/actions/controls.ts";
import { advanceLanes, setLaneModel, startLanes } from "../../web/workspace/actions/lanes.ts";
import { hasEnded } from "../../web/workspace/ending.ts";
import { PAUSE } from "../../web/workspace/jobs.ts";
import { PromptScores } from "../../web/workspace/prompt-scores.ts";
import { replay } from "../../web/workspace/records/replay.ts";
import { rollouts } from "../../web/workspace/rollout.ts";
import { emptyRun, newDraw, pathTo, taken, tokensOf } from "../../web/workspace/run.ts";
import { Stepper } from "../../web/workspace/stepper.ts";
import { engine as characters, load } from "../support/engine.js";
import { inProject } from "../support/files.js";
import { asLarge } from "../support/models.js";
import { newWorkspace, opened, saved } from "../support/workspace.js";

const FILE = inProject("tests/fixtures/subword/llama-q8_0.gguf");
const reference = await load({ model: FILE });
const NO_END = { "<|im_end|>": -Infinity, "<|endoftext|>": -Infinity };
const PROMPT = "x1y2";
const PROMPT_LENGTH = 4;
const SEEDS = ["1", "2", "3", "4"];

const idsOf = ({ run }) => pathTo(run.tip).map(({ id }) => id);
const usual = (seed, count, engine = reference) => {
  const params = { temperature: 0.7, p: 0.9, logitBias: NO_END };
  return [...engine.generate(PROMPT, "top-p", params, seed, count).ids];
};
/** How many different texts have to be read for these runs: all their beginnings. */
const beginningsOf = (runs) =>
  new Set(runs.flatMap((ids) => ids.map((_, length) => `${ids.slice(0, length)}`))).size - 1;

/** A fresh engine whose passes take `briefBatch`, with how many tokens each call of it read. */
async function watched(briefBatch = 6) {
  const own = asLarge(await load({ model: FILE }));
  const calls = [];
  const counting =
    (name) =>
    (...all) => {
      const before = own.tokensRead;
      const result = own[name](...all);
      if (own.tokensRead > before) calls.push({ name, read: own.tokensRead - before });
      return result;
    };
  const methods = ["logits", "logitsMany", "score"].map((name) => [
    name,
    { value: counting(name) },
  ]);
  const engine = Object.create(own, {
    ...Object.fromEntries(methods),
    briefBatch: { value: briefBatch },
  });
  return { engine, calls };
}

async function withLanes(engine, seeds, count) {
  const workspace = newWorkspace(engine);
  setControls(workspace, { bias: '"<|im_end|>"=ban, "<|endoftext|>"=ban' });
  setPrompt(workspace, PROMPT);
  await startLanes(
    workspace,
    seeds.map((seed) => ({ seed })),
    count,
  );
  return workspace;
}

const namesOf = (calls) => calls.map(({ name }) => name);
const mostRead = (calls) => Math.max(...calls.map(({ read }) => read));

describe("lanes", () => {
  test("take one pass a round, and read a text that they share once", async () => {
    const { engine, calls } = await watched();
    const seeds = ["1", "2", "1", "3"];
    const { work } = await withLanes(engine, seeds, 8);
    const expected = seeds.map((seed) => usual(seed, 8));
    expect(work.lanes.map(idsOf)).toEqual(expected);
    expect(namesOf(calls)).toEqual(Array(8).fill("logitsMany"));
    expect(engine.tokensRead).toBe(PROMPT_LENGTH + beginningsOf(expected));
  });

  test("build no table, yet know of each draw what its table would say", async () => {
    const workspace = await withLanes(reference, [], 0);
    const sample = vi.spyOn(reference, "sample");
    await startLanes(workspace, [{ pattern: "[a-z ]{99}" }, { mode: "greedy" }], 4);
    expect(sample).not.toHaveBeenCalled();
    sample.mockRestore();
    for (const { run } of workspace.work.lanes) {
      const draws = pathTo(run.tip);
      const byTable = draws.map(({ parent, settings }) => {
        const step = new Stepper().stepAfter(run.origin, parent, settings);
        return taken({ origin: run.origin, newest: parent, tip: parent }, step, settings).tip.stats;
      });
      expect(draws.map(({ stats }) => stats)).toEqual(byTable);
      expect(draws).toHaveLength(4);
    }
  });

  test("take more passes where one for all would not be brief", async () => {
    const { engine, calls } = await watched(3);
    const { work } = await withLanes(engine, SEEDS, 6);
    expect(work.lanes.map(idsOf)).toEqual(SEEDS.map((seed) => usual(seed, 6)));
    expect(mostRead(calls.slice(1))).toBe(2);
  });

  test("of two models share the passes of their own", async () => {
    const [first, second] = [await watched(), await watched()];
    const workspace = await withLanes(first.engine, SEEDS, 0);
    const other = modelSource(second.engine);
    for (const lane of [1, 3]) await setLaneModel(workspace, lane, other);
    await advanceLanes(workspace, 5);
    expect(workspace.work.lanes.map(idsOf)).toEqual(SEEDS.map((seed) => usual(seed, 5)));
    for (const { calls } of [first, second])
      expect(namesOf(calls)).toEqual(Array(5).fill("logitsMany"));
  });

  test("of two models advance in step, wherever Stop may fall", async () => {
    const workspace = await withLanes((await watched()).engine, ["1", "2"], 0);
    await setLaneModel(workspace, 1, modelSource((await watched()).engine));
    const add = vi.spyOn(workspace.jobs, "add").mockResolvedValue();
    await advanceLanes(workspace, 3);
    const seen = new Set();
    for (const _ of add.mock.calls[0][0])
      seen.add(String(workspace.work.lanes.map((lane) => idsOf(lane).length)));
    expect([...seen]).toEqual(["0,0", "1,1", "2,2", "3,3"]);
  });
});

describe("a replay", () => {
  test("reads each beginning of its lanes once, several steps to a pass", async () => {
    const seeds = ["1", "2", "1"];
    const record = saved(await withLanes(reference, seeds, 8));
    const { engine, calls } = await watched();
    const { verdict } = await opened(record, newWorkspace(engine));
    expect(verdict).toMatchObject({ identical: true, steps: 24 });
    expect(namesOf(calls)).toEqual(Array(4).fill("logitsMany"));
    expect(engine.tokensRead).toBe(PROMPT_LENGTH + beginningsOf(seeds.map((s) => usual(s, 8))));
  });

  test("reads the window in slices after a hop", async () => {
    const count = reference.model.window + 4;
    const record = saved(await withLanes(reference, ["1"], count));
    const { engine, calls } = await watched();
    const { verdict } = await opened(record, newWorkspace(engine));
    expect(verdict).toMatchObject({ identical: true, steps: count });
    // A text counts as read with its last three tokens to go.
    expect(mostRead(calls)).toBeLessThanOrEqual(6 + 2);
  });

  test("names the first lane that differs, though a later one differs sooner", async () => {
    const { work, library } = await withLanes(reference, ["1", "2", "3"], 6);
    const spoiledAt = ({ run }, depth) => {
      const tip = pathTo(run.tip).reduce(
        (last, old) => newDraw(last, last, { ...old, id: old.id + Number(old.depth === depth) }),
        undefined,
      );
      return { origin: run.origin, newest: tip, tip };
    };
    const runs = [work.main.run, ...work.lanes.map((lane, i) => spoiledAt(lane, [-1, 4, 0][i]))];
    const verdict = resultOf(replay(runs, new Stepper(), library));
    expect(verdict).toMatchObject({ identical: false, steps: 10, at: { lane: 2, step: 5 } });
  });
});

describe("many runs", () => {
  const EXTENT = { seeds: ["7", "8", "9", "2", "1"], length: 12 };

  async function counts(unit) {
    const { library } = newWorkspace();
    const corpus = await corpusOf("pets.txt", "the cat sat by the cat, and ran by the dog.\n");
    library.corpora.add(corpus);
    return library.prepare({
      kind: "counts",
      corpus: refOf(corpus),
      unit,
      context: 2,
      smoothing: 0.1,
    });
  }
  const [letters, pieces] = [characters, reference].map((engine) => () => modelSource(engine));

  /** As the page draws, a table at a time. */
  function stepped(start, settings, most) {
    const stepper = new Stepper();
    const draws = [];
    for (let run = start; draws.length < most && !hasEnded(run, settings); draws.push(run.tip))
      run = taken(run, stepper.stepAfter(run.origin, run.tip, settings), settings);
    return draws;
  }

  test.each([
    ["characters", letters, "The cat ", {}],
    ["half of a line break", letters, "The end.\r", { logitBias: { "\n": 4 } }],
    ["a stop string that the text has begun", letters, "The cat ", { stop: "ook" }, 2],
    ["a pattern that the text has begun", letters, "The cat ", { pattern: "[a-z]{2,6} " }, 2],
    ["penalties that skip the prompt", letters, "aaa ", { runtime: "vllm", presencePenalty: 2 }, 3],
    ["word pieces, up to an end token", pieces, PROMPT, { logitBias: { "<|im_end|>": 9 } }],
    ["a chat", () => chatOf(pieces()), "Why?", { logitBias: NO_END }, 2],
    ["a window that hops", pieces, "x1".repeat(reference.model.window / 2 - 3), {}],
    ["counts of letters", () => counts("character"), "by thé ", {}, 1],
    ["counts of words", () => counts("word"), "by the", { stop: "dog" }],
    [
      "a table",
      () => newWorkspace().library.table({ text: "a 1\nb 0.5\nc 0" }),
      "",
      { frequencyPenalty: 1 },
      2,
    ],
  ])("of %s are what each seed draws", async (_, sourceOf, prompt, params, drawn = 0) => {
    const settings = { mode: "top-p", params: { p: 0.95, temperature: 2, ...params }, seed: "7" };
    const empty = emptyRun(await sourceOf(), prompt);
    const tip = stepped(empty, settings, drawn).at(-1);
    const run = { ...empty, newest: tip, tip };
    const expected = EXTENT.seeds.map((seed) => {
      const draws = stepped(run, { ...settings, seed }, EXTENT.length);
      const surprisals = draws.map(({ stats }) => expect.closeTo(stats.surprisal, 10));
      return { seed, ids: draws.map(({ id }) => id), tokens: tokensOf(draws), surprisals };
    });
    expect(new Set(expected.map(({ tokens }) => `${tokens}`)).size).toBeGreaterThan(1);
    expect(resultOf(rollouts(run, settings, EXTENT, new Stepper()))).toMatchObject(expected);
  });

  test("have the text that is generated, less an end token", () => {
    const params = { temperature: 2, logitBias: { "<|im_end|>": 9 } };
    const chat = chatOf(pieces());
    const settings = { mode: "temperature", params, seed: "0" };
    const made = resultOf(rollouts(emptyRun(chat, "Why?"), settings, EXTENT, new Stepper()));
    const expected = EXTENT.seeds.map((seed) =>
      reference.generate(reference.chat("Why?").ids, "temperature", params, seed, EXTENT.length),
    );
    expect(expected.some(({ text }) => text.endsWith("<|im_end|>"))).toBe(true);
    expect(made.map(({ text, stopped }) => [text, stopped])).toEqual(
      expected.map(({ text, stopped }) => [text.replace("<|im_end|>", ""), stopped]),
    );
  });

  test("add nothing to a text that has ended", () => {
    const settings = { mode: "greedy", params: {}, seed: "0" };
    const token = "<|im_end|>";
    const tip = newDraw(undefined, undefined, { token, settings, forced: true });
    const run = { ...emptyRun(pieces(), PROMPT), newest: tip, tip };
    const made = resultOf(rollouts(run, settings, EXTENT, new Stepper()));
    expect(made.map(({ ids }) => ids)).toEqual(EXTENT.seeds.map(() => []));
  });

  test("build no table, read each beginning once, and pause after each pass", async () => {
    const engine = asLarge(await load({ model: FILE }));
    const sample = vi.spyOn(engine, "sample");
    const params = { temperature: 0.7, p: 0.9, logitBias: NO_END };
    const run = emptyRun(modelSource(engine), PROMPT);
    const yields = [...rollouts(run, { mode: "top-p", params, seed: "0" }, EXTENT, new Stepper())];
    const expected = EXTENT.seeds.map((seed) => usual(seed, EXTENT.length));
    expect(sample).not.toHaveBeenCalled();
    expect(engine.tokensRead).toBe(PROMPT_LENGTH + beginningsOf(expected));
    // The last round brings the result.
    expect(yields.filter((each) => each === PAUSE).length).toBeGreaterThanOrEqual(
      EXTENT.length - 1,
    );
  });
});

test("a prompt is scored in brief batches, across a hop of the window too", async () => {
  const { engine, calls } = await watched();
  const origin = {
    source: modelSource(engine),
    prompt: "x1".repeat(reference.model.window / 2 + 5),
  };
  const scores = new PromptScores(
    () => {},
    expect.fail,
    () => false,
  );
  await expect.poll(() => scores.of(origin)).toBeDefined();
  const expected = reference.score(origin.prompt).logProbabilities.map((log) => -log);
  expect(scores.of(origin).surprisals.subarray(-64)).toEqual(expected.subarray(-64));
  expect(calls.length).toBeLessThanOrEqual(Math.ceil(64 / 6) + 1);
  expect(mostRead(calls)).toBeLessThanOrEqual(6 + 2);
});
