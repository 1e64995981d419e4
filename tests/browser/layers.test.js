// The Model tab, and its view of the layers. tests/api holds the lens itself to PyTorch.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.js";
import { sized } from "../support/browser.js";
import { button, choose, click, radio, SAMPLE, tab, upload } from "../support/controls.js";
import { engine, load } from "../support/engine.js";
import { expectCount, expectPart, expectRead, expectText } from "../support/expectations.js";
import { readJson } from "../support/files.js";
import { realModel } from "../support/models.js";
import { part, percent, readAll, rowsOf } from "../support/screen.js";
import { set } from "../support/script.js";
import { train } from "../support/text-records.js";
import { useWidget } from "../support/widgets.js";

const { open, openFresh } = await useWidget();
const PROMPT = "Lily had a red ball. Tom took the red b";

function softmax(logits) {
  const top = logits.reduce((a, b) => Math.max(a, b));
  const powers = Array.from(logits, (logit) => Math.exp(logit - top));
  const sum = powers.reduce((a, b) => a + b);
  return powers.map((power) => power / sum);
}

const lensOf = (model, prompt) => model.lens(prompt).logits.map(softmax);
const printed = (share) => (share < 0.0005 ? "<0.1%" : share >= 0.9995 ? ">99.9%" : percent(share));
const chancesOf = (rows, id) => rows.map((row) => printed(row[id]));
const expectChances = (page) => expectRead(part(page, "layer").locator("td:last-child"));
const favouritesOf = (rows) =>
  rows.map((row) => row.reduce((best, share, id) => (share > row[best] ? id : best), 0));

test("each row has that layer's guesses, and the last is the table's Model column", async () => {
  const page = await open({ open: "lens", prompt: PROMPT }, sized(900, 700));
  const rows = lensOf(engine, PROMPT);
  await expectChances(page).toEqual(chancesOf(rows, engine.vocabulary.indexOf("a")));
  const guessesIn = (row) =>
    engine.vocabulary
      .map((token, id) => [token.replace(" ", "␣"), row[id]])
      .sort((a, b) => b[1] - a[1])
      .slice(0, 3)
      .map(([token]) => token);
  await expectRead(part(page, "layer").getByRole("button")).toEqual(rows.flatMap(guessesIn));
  await expectCount(part(page, "state"), 7);
  await expectPart(page, "remark", /^“a” takes the lead at layer 5\./);
  const [last] = await readAll(part(page, "layer").last().locator("td:last-child"));
  await tab(page, "Sample");
  expect((await rowsOf(page)).a[0]).toContain(last);
});

test("a reader follows another token, by a click or from the list", async () => {
  const page = await open({ open: "lens", prompt: PROMPT }, sized(900, 700));
  const rows = lensOf(engine, PROMPT);
  await button(part(page, "layer").first(), "e").click();
  await expectChances(page).toEqual(chancesOf(rows, engine.vocabulary.indexOf("e")));
  await expectPart(page, "remark", "“e” leads for a while, but “a” ends ahead.");
  await choose(page, "Follow", "z");
  await expectPart(page, "remark", "“z” never leads");
  await choose(page, "Follow", "The final favourite");
  await expectPart(page, "remark", "“a” takes the lead");
});

test("the arrow keys choose a layer, and the text shows the mean of PyTorch's heads there", async () => {
  const { prompt, weights } = readJson("tests/fixtures/decoding-reference.json").stories.attention;
  const page = await open({ open: "lens", prompt });
  await page.getByText("Layer 1", { exact: true }).click();
  await radio(page, "Layer 1").press("ArrowDown");
  await page.getByText("Where layer 2 looked").waitFor();
  const shown = await part(page, "passage")
    .locator("[title]")
    .evaluateAll((all) => all.map(({ title }) => Number.parseFloat(title) || 0));
  expect(shown).toHaveLength(prompt.length);
  for (const [i, share] of shown.entries()) {
    const sum = [4, 5, 6, 7].reduce((all, head) => all + weights[head * prompt.length + i], 0);
    expect(Math.abs(share - 25 * sum)).toBeLessThan(0.11);
  }
});

test("the tab draws, shows the last pick or the next step, and undoes", async () => {
  const page = await open({ open: "lens", prompt: PROMPT, mode: "greedy" });
  await click(page, SAMPLE);
  await expectPart(page, "passage", /red ba$/);
  await expectPart(page, "remark", /^“a”/);
  await click(page, "Show next");
  const rows = lensOf(engine, `${PROMPT}a`);
  await expectChances(page).toEqual(chancesOf(rows, engine.vocabulary.indexOf("l")));
  await click(page, "Undo");
  await expectText(page, PROMPT);
});

test("the chooser lists the panels that suit the source", async () => {
  const page = await openFresh({ open: "attention" });
  const expectPanels = (...names) =>
    expectRead(page.getByRole("tabpanel").locator(".chooser").getByRole("button")).toEqual(names);
  await expectPanels("Layers", "Attention", "KV cache", "Your text");
  await set(page, { corpus: "english", source: "counts" });
  await expectPanels("Counts", "Training", "Your text");
  await set(page, { source: "model" });
  await expectPanels("Layers", "Attention", "KV cache", "Counts", "Training", "Your text");
  await set(page, { show: "lens", source: "counts" });
  await expectPart(page, "panel", "This needs a transformer");
});

test("a model that was trained in the page has a row for each of its layers", async () => {
  const text = "the cat sat by the cat ran by the dog. ".repeat(20).trim();
  const settings = { steps: 10, width: 16, layers: 2, window: 8 };
  const model = await load({ model: (await train(text, { ...settings, seed: 42 })).model });
  const training = "steps=10 width=16 layers=2 window=8";
  const page = await openFresh({
    open: "training",
    corpus: `data:,${text}`,
    training,
    prompt: "the c",
  });
  await click(page, "Train", "Layers");
  const rows = lensOf(model, "the c");
  expect(rows).toHaveLength(3);
  await expectChances(page).toEqual(chancesOf(rows, favouritesOf(rows).at(-1)));
});

test.each(["en", "es", "zh"])("seven tabs and the layers fit a phone, in %s", async (lang) => {
  const page = await open({ open: "lens", lang }, sized(360, 700));
  await expectCount(part(page, "layer"), 7);
  const tops = await page
    .getByRole("tab")
    .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().top));
  expect(tops).toEqual(Array(7).fill(tops[0]));
  await expectAccessible(page);
});

test("a large model's thirty layers arrive, and follow a draw", async () => {
  const [path, prompt] = [realModel("smollm2-135m-instruct"), "The capital of France is"];
  const model = await load({ model: readFileSync(path) });
  const page = await openFresh({ open: "source", prompt, mode: "greedy" });
  await upload(page, "Open a GGUF model", path);
  await expectPart(page, "prompt-token", "France");
  await tab(page, "Model");
  const expectLens = async (text) => {
    const rows = lensOf(model, text);
    expect(rows).toHaveLength(31);
    await expectChances(page).toEqual(chancesOf(rows, favouritesOf(rows).at(-1)));
  };
  await expectLens(prompt);
  await click(page, SAMPLE, "Show next");
  await expectLens(`${prompt} Paris`);
});
