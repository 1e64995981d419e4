// The model of words as a source, and the figure of a token's merges.

import { statSync } from "node:fs";
import { expect, test } from "vitest";
import { charactersOf } from "../../web/features/tokens/characters.ts";
import { mergeTreeOf } from "../../web/features/tokens/merges.ts";
import { ADD_ONS } from "../../web/sources/add-ons.ts";
import { modelSource } from "../../web/sources/model.ts";
import { TABLE_PRESETS } from "../../web/sources/tables/presets.ts";
import { WORDS_MODEL } from "../../web/sources/words.ts";
import es from "../../web/strings/languages/es.json";
import zh from "../../web/strings/languages/zh.json";
import { ENGLISH } from "../../web/strings/translate.ts";
import { setPrompt } from "../../web/workspace/actions/controls.ts";
import { draw } from "../../web/workspace/actions/draws.ts";
import { chooseSource, relink, useDefaultModel } from "../../web/workspace/actions/sources.ts";
import { laneChoiceOf, laneSource } from "../../web/workspace/model-choice.ts";
import { engine as characters, load } from "../support/engine.js";
import { inProject } from "../support/files.js";
import { SYMBOLS, tinyModel, vocabularyModel } from "../support/models.js";
import { drawnText, newWorkspace, opened, reloaded, saved } from "../support/workspace.js";

const FILE = inProject("dist/stories-words.gguf");
const words = await load({ model: FILE });

function withWords(workspace = newWorkspace()) {
  workspace.library.add(words);
  relink(workspace);
  return workspace;
}

test("the shipped file is small, and is the model that is listed before it is loaded", () => {
  expect(statSync(FILE).size).toBeLessThanOrEqual(3_000_000);
  expect({ ...modelSource(words).model }).toEqual(WORDS_MODEL);
});

test("a model works in slices if it costs much, whatever its tokens are", async () => {
  const longWindow = await load({ model: tinyModel("qwen2-f32.gguf") });
  const heavy = Object.create(characters, { weights: { value: 2e7 } });
  const sizes = [characters, words, longWindow, heavy].map((each) => modelSource(each).isLarge);
  expect(sizes).toEqual([false, false, true, true]);

  const workspace = withWords();
  chooseSource(workspace, "words");
  setPrompt(workspace, "x1".repeat(100));
  expect(workspace.shown().step.position).toBe(200);
});

test("a record and a stored history wait for it, and name its add-on", async () => {
  const workspace = withWords();
  chooseSource(workspace, "words");
  await draw(workspace, 5);
  const { text } = words.generate(
    "The cat sat on the",
    "top-p",
    { temperature: 0.7, p: 0.9 },
    42,
    5,
  );
  expect(drawnText(workspace)).toBe(text);
  for (const other of [(await opened(saved(workspace))).workspace, await reloaded(workspace)]) {
    expect(other.run.origin.source.problem.text).toContain("tokenstep-words.js");
    expect(saved(other)).toBe(saved(workspace));
    expect(withWords(other).run.origin.source.engine).toBe(words);
  }
  expect((await opened(saved(workspace), withWords())).verdict.identical).toBe(true);
});

test("another file of its name is not taken for it", async () => {
  const namesake = await load({
    model: vocabularyModel({ keys: { "general.name": "stories-words" } }),
  });
  const { library } = newWorkspace();
  expect(library.add(namesake).choice).toBe("model");
  expect(library.words.problem).toBeDefined();
});

test("a lane has it by source=words, loaded or not", () => {
  for (const { library, work } of [newWorkspace(), withWords()]) {
    const source = laneSource(library, work.main, { source: "words" });
    expect(source.spec.sha256).toBe(words.model.sha256);
    expect(laneChoiceOf(library, work.main, source)).toEqual({ source: "words" });
  }
});

test("given as the page's own file, it gives way to the page's next one", () => {
  const workspace = newWorkspace();
  const { library } = workspace;
  for (const [address, engine] of [
    ["words.gguf", words],
    ["", characters],
  ]) {
    const former = library.defaultModel;
    library.makeDefault(address, engine);
    useDefaultModel(workspace, undefined, former);
    expect(workspace.run.origin.source.engine).toBe(engine);
  }
});

test("each piece of a token reaches down to the merge that takes it", async () => {
  const [C3, A9] = [SYMBOLS[0xc3], SYMBOLS[0xa9]];
  const merges = [`${C3} ${A9}`, "c a", `f ${C3}${A9}`, `ca f${C3}${A9}`];
  const source = modelSource(await load({ model: vocabularyModel({ merges }) }));
  const tree = mergeTreeOf(source, 259);
  const cells = (pieces) => pieces.map(({ parts, bytes, rows }) => [parts.join("+"), bytes, rows]);
  expect(tree.token).toBe("café");
  expect(cells(tree.bytes)).toEqual([
    ["c", 1, 2],
    ["a", 1, 2],
    ["f", 1, 3],
    ["<0xC3>", 1, 1],
    ["<0xA9>", 1, 1],
  ]);
  expect(cells(tree.merges)).toEqual([
    ["<0xC3>+<0xA9>", 2, 2],
    ["c+a", 2, 2],
    ["f+é", 3, 1],
    ["ca+fé", 5, 1],
  ]);
});

test("a token's bytes are traced to the characters that they come from", () => {
  const labels = ["Hi", " <0xF0><0x9F>", "<0xA6>", "<0x92><0xC3>", "<0xA9>", "!", "ñ", "<0xFF>"];
  const found = labels.map((_, index) => charactersOf(labels, index));
  expect(found.map((all) => all.map(({ character }) => character).join("")).join()).toBe(
    ",🦒,🦒,🦒é,é,,ñ,",
  );
  expect(found[2][0].bytes).toBe("<0xF0> <0x9F> <0xA6> <0x92>");
});

test.each(["noSuchSource", "noSuchAddOn"])("%s lists every source, in each language", (key) => {
  const names = [
    "model",
    "words",
    "chat",
    "counts",
    "table",
    ...Object.keys({ ...ADD_ONS, ...TABLE_PRESETS }),
  ];
  for (const strings of [ENGLISH, es, zh]) expect(strings[key]).toContain(names.join(", "));
});
