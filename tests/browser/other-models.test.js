// Lanes and a second table on other models, in tags and by a lane's own controls.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { sized } from "../support/browser.js";
import { choose, click, tab } from "../support/controls.js";
import { engine, load } from "../support/engine.js";
import { expectPart, expectRead } from "../support/expectations.js";
import { inProject } from "../support/files.js";
import { part, percent, rowsOf, untilIdle } from "../support/screen.js";
import { ask, drawnInLanes } from "../support/script.js";
import { useCoursePage, useWidget } from "../support/widgets.js";

const { openFresh } = await useWidget();
const { show } = await useCoursePage();

// After "the " come cat, cat and dog.
const TEXT = "the cat sat by the cat ran by the dog";
const SET_UP = { corpus: `data:,${TEXT}`, source: "model", prompt: "by the ", mode: "greedy" };
const headings = (page) => part(page, "lane-heading");

test("one figure shows the transformer beside the counts, and names each", async () => {
  const figure = { ...SET_UP, show: "model", beside: "unit=word context=1" };
  const page = await openFresh(figure, sized(900, 600));
  const sides = part(page, "side");
  await expectRead(sides).toEqual([
    expect.stringContaining("stories (8-bit)"),
    expect.stringContaining("by word, 1 back"),
  ]);
  expect(await rowsOf(sides.last())).toMatchObject({
    cat: [expect.stringContaining(percent(2 / 3))],
    dog: [expect.stringContaining(percent(1 / 3))],
  });
});

test("a reader puts a lane on counts, and it is still there after a reload", async () => {
  const page = await openFresh({ ...SET_UP, lanes: "mode=greedy; mode=greedy" });
  await click(page, "Advance 1", "Advance 1", "B Greedy");
  await choose(page, "Model", "Counts of your text");
  await expect.poll(async () => (await drawnInLanes(page))[1]).toBe("ca");
  await choose(page, "What it counts", "Words");
  await expectPart(page, "lane-heading", "by word, 3 back");
  await choose(page, "Looks back", "1");
  await expectPart(page, "lane-heading", "by word, 1 back");
  await untilIdle(page);
  const drawn = await drawnInLanes(page);
  expect(drawn[1]).toMatch(/^cat/);
  expect(await ask(page, ({ lanes }) => lanes)).toBe(
    "mode=greedy; source=counts unit=word context=1 mode=greedy",
  );
  await page.reload();
  await page.getByText("Replayed 4 steps: identical.").waitFor();
  expect(await drawnInLanes(page)).toEqual(drawn);
});

test("lanes show one training at several steps, which stay when a point becomes the source", async () => {
  const training = "steps=20 width=16 layers=1 window=8";
  const corpus = `data:,${`${TEXT}. `.repeat(100)}`;
  const page = await openFresh({ ...SET_UP, corpus, training, lanes: "step=0; step=20" });
  await page.getByRole("button", { name: /^Train it/ }).click();
  await click(page, "Advance 1");
  await expect
    .poll(async () => (await drawnInLanes(page)).map(({ length }) => length))
    .toEqual([1, 1]);
  await click(page, "A step 0");
  await choose(page, "Step", "10");
  const expected = [
    "A step 10 Trained on your text · Greedy",
    "B step 20 Trained on your text · Greedy",
  ];
  await expectRead(headings(page)).toEqual(expected);
  await tab(page, "Sample");
  await choose(page, "Logits from", "Trained on your text, step 10");
  await tab(page, "Compare");
  await expectRead(headings(page)).toEqual(expected);
});

test("a lane takes a model by its address", async () => {
  const other = await load({ model: readFileSync(inProject("dist/shakespeare.gguf")) });
  const page = await show(
    '<token-step prompt="The " mode="greedy" lanes="source=model; model=shakespeare.gguf"></token-step>',
  );
  await expectRead(headings(page).last()).toEqual([expect.stringContaining(other.model.name)]);
  await click(page, "Advance 200");
  await expect
    .poll(() => drawnInLanes(page))
    .toEqual([engine, other].map((each) => each.generate("The ", "greedy", {}, 42, 200).text));
});

test.each(["lanes", "beside"])(
  "a link's %s cannot name a model that is not beside the page",
  async (name) => {
    const page = await openFresh({ [name]: "model=stories-draft.gguf" });
    await page.getByText(/own site/).waitFor();
    expect(await ask(page, (widget, key) => widget.getAttribute(key), name)).toBeNull();
  },
);
