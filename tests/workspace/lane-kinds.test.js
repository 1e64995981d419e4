// Lanes of beams and of typed texts, held to the engine's own `beamSearch` and `score`.

import * as fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test, vi } from "vitest";
import { resultOf } from "../../web/base/turns.ts";
import { usualPair } from "../../web/features/compare/lanes.ts";
import { chartsOf, explainParting } from "../../web/features/compare/parting.ts";
import { corpusOf, refOf } from "../../web/sources/corpus.ts";
import { lanesCsv } from "../../web/ui/export/csv.ts";
import { setControls, setPrompt } from "../../web/workspace/actions/controls.ts";
import { openLine } from "../../web/workspace/actions/draws.ts";
import { advanceLanes, scoreTypedTexts, setLanes } from "../../web/workspace/actions/lanes.ts";
import { chooseSource, relink } from "../../web/workspace/actions/sources.ts";
import { undo, undoAdvance } from "../../web/workspace/actions/travel.ts";
import { readLaneList, writeLaneList } from "../../web/workspace/lane-list.ts";
import { lengthOf, pathTo } from "../../web/workspace/run.ts";
import { perplexityOf } from "../../web/workspace/stats.ts";
import { readTypedText } from "../../web/workspace/typed-text.ts";
import { checked, sourceOf } from "../../web/workspace/work.ts";
import { count, engine, load, PROMPT } from "../support/engine.js";
import { inProject } from "../support/files.js";
import { drawnText, idle, newWorkspace, opened, reloaded, saved } from "../support/workspace.js";

const words = await load({ model: inProject("dist/stories-words.gguf") });

function withLanes(list, using = engine, prompt = PROMPT) {
  const workspace = newWorkspace(using);
  setPrompt(workspace, prompt);
  setLanes(workspace, readLaneList(list));
  return workspace;
}

async function scored(workspace) {
  scoreTypedTexts(workspace);
  await idle(workspace);
  return workspace;
}

const pathIn = ({ work }, lane = 0) => pathTo(work.lanes[lane].run.tip);
const idsIn = (workspace, lane) => pathIn(workspace, lane).map(({ id }) => id);
const bestOf = (using, ...call) => [...using.beamSearch(...call).beams[0].ids];

function expectScored(workspace, using, prompt, text) {
  const before = using.encode(prompt);
  const ids = [...using.encode(text)];
  expect(idsIn(workspace)).toEqual(ids);
  const { perplexity } = using.score([...before, ...ids], before.length);
  expect(perplexityOf(pathIn(workspace)) / perplexity).toBeCloseTo(1, 10);
}

describe("the list", () => {
  test.each([
    ["text='It's Mia's; the boys' too' ; beams=2", "It's Mia's; the boys' too"],
    [String.raw`text="a \"b\"; c\\";beams=2`, 'a "b"; c\\'],
    ["text='one\ntwo'; beams=2", "one\ntwo"],
    ["text=''; beams=2", ""],
  ])("reads %j", (list, typedText) => {
    expect(readLaneList(list)).toEqual([{ typedText }, { beams: "2" }]);
  });

  test("gives back any text, and only the settings that a kind heeds", () => {
    const workspace = withLanes("beams=3 k=2 seed=5 bias=e=1; text=x temperature=2");
    const written = () => writeLaneList(workspace.work, workspace.library);
    expect(written()).toBe('beams=3 bias="e=1"; text=x');
    const unit = fc.constantFrom(..."a ;'\"\\\n=,😀");
    fc.assert(
      fc.property(fc.string({ unit }), (typedText) => {
        setLanes(workspace, [{ typedText }]);
        expect(readLaneList(written())).toEqual([{ typedText }]);
      }),
      { seed: 1 },
    );
  });

  test("names what is wrong, and keeps it to be corrected", () => {
    expect(() => readLaneList("beams=2 text=a")).toThrow("beams and text in one lane");
    const { work } = withLanes(`beams=9; text=${"a".repeat(10_001)}`);
    const [wide, long] = work.lanes.map((lane) => checked(work, lane).errors);
    expect(wide.beams.text).toContain("from 1 to 8");
    expect(long.typedText.text).toContain("at most 10000 characters");
    expect(work.lanes[1].controls.typedText).toHaveLength(10_001);
  });
});

describe("a lane of beams", () => {
  test.each([
    ["characters", engine, PROMPT, "", {}],
    ["a stop string", engine, PROMPT, "stop=.", { stop: "." }],
    [
      "a penalty",
      engine,
      PROMPT,
      "no-repeat-ngram=3 bias=e=2",
      { noRepeatNgram: 3, logitBias: { e: 2 } },
    ],
    ["word pieces", words, "Once upon a time", "", {}],
  ])(
    "is the best of a search of its whole length, with %s",
    async (_, using, prompt, list, params) => {
      const workspace = withLanes(`beams=3 ${list}; mode=top-p`, using, prompt);
      let length = 0;
      for (const steps of [1, 1, 4, 19, 1]) {
        await advanceLanes(workspace, steps);
        length += steps;
        expect(idsIn(workspace)).toEqual(bestOf(using, prompt, 3, length, params));
        expect(pathIn(workspace, 1)).toHaveLength(length);
      }
      const ids = [...using.encode(prompt), ...idsIn(workspace)];
      const { perplexity } = using.score(ids, using.encode(prompt).length);
      expect(perplexityOf(pathIn(workspace))).toBeCloseTo(perplexity, 10);
      expect((await opened(saved(workspace), newWorkspace(using))).verdict.identical).toBe(true);
      undoAdvance(workspace);
      undoAdvance(workspace);
      await advanceLanes(workspace, 2);
      expect(idsIn(workspace)).toEqual(bestOf(using, prompt, 3, 8, params));
    },
  );

  test("goes past 1,000 steps, and one more costs one step", async () => {
    const counts = await count("abracadabra abacus");
    const search = counts.growBeams("a", 2, 2000);
    expect([...resultOf(search(1200))]).toEqual(bestOf(counts, "a", 2, 1200));
    expect([[...search(1201)].length, [...search(7)].length]).toEqual([1, 0]);
    expect(() => resultOf(search(0))).toThrow("from 1 to 2000");

    const watched = { ...engine, growBeams: vi.fn(engine.growBeams) };
    const workspace = withLanes("beams=2", watched);
    for (const steps of [20, 1, 1]) await advanceLanes(workspace, steps);
    expect(watched.growBeams).toHaveBeenCalledTimes(1);
  });

  test("is searched again when its width changes, and not when the seed does", async () => {
    const workspace = withLanes("beams=1; mode=top-p");
    await advanceLanes(workspace, 12);
    const { run } = workspace.work.lanes[0];
    setControls(workspace, { seed: "3" });
    await idle(workspace);
    expect(workspace.work.lanes[0].run).toBe(run);
    setControls(workspace, { beams: "4" }, 1);
    await idle(workspace);
    expect(idsIn(workspace)).toEqual(bestOf(engine, PROMPT, 4, 12));
    undo(workspace);
    expect(workspace.work.lanes[0].run).toBe(run);
  });
});

describe("a typed text", () => {
  test("is scored whole, past the model's window, with no entry in the history", async () => {
    const text = "mat, and “Zoë” ran home.\n".repeat(13);
    const workspace = withLanes(`text='${text}'; mode=greedy`);
    const { at } = workspace.history;
    expectScored(await scored(workspace), engine, PROMPT, text);
    expect([pathIn(workspace).length > engine.model.window, workspace.history.at]).toEqual([
      true,
      at,
    ]);
    await advanceLanes(workspace, 2);
    expect(pathIn(workspace, 1)).toHaveLength(2);
  });

  test.each([
    ["It was cold, and", "the ferry", " the ferry"],
    ["It was cold, and", " the ferry", " the ferry"],
    ["It was cold", ", and", ", and"],
    ["It was ", "cold", "cold"],
    ["She said, “", "Go", "Go"],
    ["猫", "坐", "坐"],
  ])("under word pieces, after %j, %j is read as %j", async (prompt, typed, read) => {
    const workspace = await scored(withLanes(`text='${typed}'`, words, prompt));
    expectScored(workspace, words, prompt, read);
    const { messages } = readTypedText(workspace.work.lanes[0].run.origin, typed);
    expect(messages.map(({ code }) => code)).toEqual(typed === read ? [] : ["spaceAdded"]);
  });

  test.each([
    ["source=model", "ca猫t", "cat"],
    ["unit=character", "cazt", "cat"],
    ["unit=word", "cat zebra, sat", "catsat"],
  ])("under %s, what the model lacks is left out of %j, and named", async (model, text, known) => {
    const workspace = newWorkspace();
    const corpus = await corpusOf("pets.txt", "the cat sat");
    workspace.library.corpora.add(corpus);
    workspace.library.corpora.own = refOf(corpus);
    setLanes(workspace, readLaneList(`${model} text='${text}'`));
    await workspace.library.prepare(sourceOf(workspace.work.lanes[0]).spec);
    relink(workspace);
    const [lane] = (await scored(workspace)).work.lanes;
    expect(drawnText(lane)).toBe(known);
    expect(readTypedText(lane.run.origin, text).messages[0].text).toMatch(/^Skipped .*(猫|z)/);
  });

  test("costs a keystroke only the tokens from it on, and follows the prompt", async () => {
    const workspace = await scored(withLanes("text='mat and slept'"));
    const steps = vi.spyOn(workspace.stepper, "summaryAfter");
    setControls(workspace, { typedText: "mat and slid" }, 1);
    expectScored(await scored(workspace), engine, PROMPT, "mat and slid");
    expect(steps).toHaveBeenCalledTimes(2);
    setPrompt(workspace, "A ");
    expectScored(await scored(workspace), engine, "A ", "mat and slid");
  });

  test("stays stopped until the next Advance", async () => {
    const workspace = withLanes("text=mat");
    let now = 0;
    const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += 100));
    scoreTypedTexts(workspace);
    workspace.jobs.stop();
    clock.mockRestore();
    expect(pathIn(await scored(workspace))).toEqual([]);
    await advanceLanes(workspace, 1);
    expectScored(workspace, engine, PROMPT, "mat");
  });

  test("gives way to a sample as long as the other lanes", async () => {
    const workspace = withLanes("mode=greedy text='a long text'; beams=2");
    await advanceLanes(workspace, 3);
    setControls(workspace, { typedText: undefined }, 1);
    await idle(workspace);
    expect(drawnText(workspace.work.lanes[0])).toBe(
      engine.generate(PROMPT, "greedy", {}, 0, 3).text,
    );
  });
});

describe("both", () => {
  const LIST = 'beams=3; mode=top-p; text="-mat, \\"a\\""';
  async function advanced() {
    const workspace = withLanes(LIST);
    await advanceLanes(workspace, 12);
    return workspace;
  }

  test("come back from a reload and from a record, and go on", async () => {
    const workspace = await advanced();
    const { workspace: fromRecord, verdict } = await opened(saved(workspace));
    expect(verdict.message).toBe("Replayed 33 steps: identical.");
    for (const other of [await reloaded(workspace), fromRecord]) {
      expect(saved(other)).toBe(saved(workspace));
      expect(writeLaneList(other.work, other.library)).toBe(LIST);
      await advanceLanes(other, 5);
      expect(idsIn(other)).toEqual(bestOf(engine, PROMPT, 3, 17));
    }
  });

  test.each([
    [0, /^Lane A: Step 2 differs: .*best beam/],
    [2, /^Lane C: Step 2 differs: .*typed text/],
  ])("are checked by a replay, as in lane %i", async (lane, reason) => {
    const record = JSON.parse(saved(await advanced()));
    record.lanes[lane].segments[0].tokens[1] = "z";
    expect((await opened(JSON.stringify(record))).verdict.message).toMatch(reason);
  });

  test("are no part of a main run", async () => {
    const record = JSON.parse(saved(newWorkspace()));
    record.main.setup.typedText = "mat";
    const { workspace, verdict } = await opened(JSON.stringify(record));
    expect(workspace.work.main.lastGoodSettings).not.toHaveProperty("typedText");
    expect(verdict.message).toContain("keys that this version neither shows nor checks");
  });

  test("go into the CSV with the model's probabilities", async () => {
    const { work, stepper } = await advanced();
    const lanes = work.lanes.map(({ run }, name) => ({ name, source: "stories", run }));
    const { data } = Papa.parse(resultOf(lanesCsv(lanes, stepper)).trim(), { header: true });
    expect(data[0]).toMatchObject({ mode: "beams", params: '{"beams":3}', u: "", seed: "" });
    const typed = data.filter(({ mode }) => mode === "text");
    expect(typed[0].token).toBe("'-");
    const { logProbabilities } = engine.score(`${PROMPT}-mat, "a"`, PROMPT.length);
    expect(typed.map((row) => Math.log(row.model_probability))).toEqual(
      Array.from(logProbabilities, (log) => expect.closeTo(log, 10)),
    );
  });

  test("wait under a fixed table, while the others advance", async () => {
    const workspace = withLanes(LIST);
    chooseSource(workspace, "cat");
    await advanceLanes(workspace, 4);
    expect(workspace.work.lanes.map(({ run }) => lengthOf(run))).toEqual([0, 4, 0]);
  });

  test("a lane that had ended is drawn again as far as the others", async () => {
    const workspace = withLanes("beams=2; mode=greedy stop=a");
    await advanceLanes(workspace, 20);
    expect(pathIn(workspace, 1).length).toBeLessThan(20);
    setControls(workspace, { stopStrings: "" }, 2);
    await idle(workspace);
    expect(drawnText(workspace.work.lanes[1])).toBe(
      engine.generate(PROMPT, "greedy", {}, 0, 20).text,
    );
  });

  test.each([
    [undefined, 42],
    ["lanes", 48],
  ])("with the lock %s, a line of seed 48 leaves a sample at seed %i", async (lock, seed) => {
    const workspace = await advanced();
    workspace.locks = { initialWork: workspace.work, isLocked: (each) => each === lock };
    openLine(workspace, 0, { controls: { seed: "48" }, count: 2 });
    await idle(workspace);
    const { text } = engine.generate(PROMPT, "top-p", { temperature: 0.7, p: 0.9 }, seed, 12);
    await expect.poll(() => drawnText(workspace.work.lanes[1])).toBe(text);
    expect(workspace.work.main.controls.seed).toBe("48");
  });

  test("are explained with no strip, and a typed text only on request", async () => {
    const { work, stepper } = await advanced();
    expect([work.lanes, work.lanes.toReversed()].map(usualPair)).toEqual([
      [0, 1],
      [1, 2],
    ]);
    const forks = work.lanes.map(({ run }, lane) => ({
      lane,
      origin: run.origin,
      draw: pathTo(run.tip)[0],
    }));
    const strips = (first, second) =>
      chartsOf(
        explainParting(forks[first], forks[second], stepper),
        { width: 60, height: 60 },
        false,
        String,
      ).map(({ hasStrip }) => hasStrip);
    expect([strips(0, 1), strips(0, 2)]).toEqual([
      [false, true],
      [false, false],
    ]);
  });

  test.each(["lanes", "mode"])("are held by the lock %s", async (lock) => {
    const workspace = withLanes("beams=2; k=3");
    const { work } = workspace;
    workspace.locks = { initialWork: work, isLocked: (each) => each === lock, refused() {} };
    setControls(workspace, { beams: undefined }, 1);
    setControls(workspace, { typedText: "a" }, 2);
    expect(workspace.work).toBe(work);
    await advanceLanes(workspace, 2);
    expect(idsIn(workspace)).toEqual(bestOf(engine, PROMPT, 2, 2));
  });
});
