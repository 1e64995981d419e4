// A file that is dropped or picked becomes the person's table only if it is one.

import { expect, test, vi } from "vitest";
import { openFile } from "../../web/apps/element/input/files.ts";
import { useTable } from "../../web/workspace/actions/tables.ts";
import { readText } from "../support/files.js";
import { recordFor } from "../support/homework.js";
import { newWorkspace } from "../support/workspace.js";

async function opening(name, text, kind) {
  const workspace = newWorkspace();
  useTable(workspace, { text: "mine 2\nyours 1" });
  const before = workspace.work;
  const corpora = { isMissing: () => false, bringFile: vi.fn(), offer: vi.fn() };
  const host = { workspace, corpora, author: { isLocked: () => false }, panels: { reveal() {} } };
  await openFile(new File([text], name), host, kind);
  return { workspace, before, corpora };
}

function expectOffer({ workspace, before, corpora }, name) {
  expect(workspace.work).toBe(before);
  expect(workspace.message).toMatchObject({
    words: { code: "ofFile", text: expect.stringMatching(`^${name}: `) },
    isProblem: true,
  });
  expect([corpora.offer.mock.calls.length, corpora.bringFile.mock.calls.length]).toEqual([1, 0]);
}

test.each([
  ["notes.md", "# Notes\n\nThis folder holds the models for week 3.\nOpen them in the widget."],
  ["note.txt", "Remember the milk"],
  ["cuento.txt", "Había una vez un ratón.\n—¿Dónde está el queso? —preguntó."],
  ["故事.txt", "从前有一座山，山里有一座庙。"],
  ["LICENSE", readText("LICENSE")],
  ["long.txt", "All work and no play makes a dull model.\n".repeat(1000)],
])("%s is taken as a text, unless a table was asked for", async (name, text) => {
  const { workspace, corpora } = await opening(name, text);
  expect([workspace.message, corpora.bringFile.mock.calls[0][0].name]).toEqual([undefined, name]);
  expectOffer(await opening(name, text, "table"), name);
});

test.each([
  ["notes.txt", "We meet in room 12\nThe quiz is on day 3"],
  ["plan.txt", "Plan\nBring a pen to class\nRoom 12\nFloor 3\nSee you all there soon"],
  ["letter.txt", "Dear class,\n\nThe quiz is on March 3.\nIt counts for 10%\nSee you then"],
  ["prose.csv", "Dear class, hello\nNo lecture today, sorry"],
  ["train.py", "x = 1\ny = 2\nprint(x + y)"],
  ["train.txt", "import torch\nlr = 0.01\nsteps = 3\nfor i in range(steps):\n    step(i)\nsave()"],
  ["config.ini", "width = 64\nlayers = 2"],
  ["settings.txt", "temperature = 0.7\ntop_p = 0.9\nmax_tokens = 100"],
  ["server.txt", "12:00:01 INFO loaded 3\n12:00:02 INFO served 200\n12:00:05 WARN slow 950"],
  ["requirements.txt", "numpy==1.26\ntorch==2.1\npandas==2.2"],
  ["run.log", "loss 2.5\naccuracy 0.4"],
  ["epochs.txt", "epoch 1 loss 2.5\nepoch 2 loss 1.9\nepoch 3 loss 1.4"],
  ["request.json", '{"model": "m", "temperature": 0.7, "top_p": 0.9}'],
  ["config.json", '{"n_layer": 12, "n_head": 12, "vocab_size": 50257}'],
  ...["Makefile", "package.json", "core/engine.cpp"].map((path) => [path, readText(path)]),
])("%s replaces nothing, and is offered as a text", async (name, text) => {
  for (const kind of [undefined, "table"]) expectOffer(await opening(name, text, kind), name);
});

test.each([
  ["one.txt", "mat 5"],
  ["plain.txt", "Slide 12\nmat 5\nfloor 4"],
  ["slip.txt", "mat 5\nfloor four\nsofa 3"],
  ["slip.csv", "Token,Logit\nmat,5\nfloor,four"],
  ["question.txt", "Day 3\nNight 2.55\nMorning 1.25"],
  ["columns.csv", "Token,T=0.5,T=2\na,0.9,0.6\nb,0.1,0.4"],
  ["titles.txt", "Lecture 3\nSampling\nMade with GPT-2\ntea 0.6\njam 0.4\nSource: our own run"],
  ["phrases.txt", "the cat sat down 0.6\nthe dog ran off 0.4"],
  ["handout.md", "# Week 3\n\n| Token | Logit |\n|-|-|\n| a | 2 |\n| b | 1 |"],
  ["probs.py", "probs = {'tea': 0.6, 'jam': 0.4}"],
  ["logits.json", '{"mat": 5, "floor": 4.2}'],
  ["reply.json", readText("tests/fixtures/replies/llama-cpp.json")],
])("%s goes to the editor", async (name, text) => {
  expect((await opening(name, text)).workspace.work.tableInput.text).toBe(text);
});

test.each([undefined, "record"])("UTF-16 without its mark is no text, as kind %s", async (kind) => {
  const { workspace } = await opening("run.json", Buffer.from(recordFor(1), "utf16le"), kind);
  expect(workspace.message.words.values.reason.code).toBe("fileNotText");
});
