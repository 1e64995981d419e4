// Stopping, patterns, beams, speculation, the cache, attention and variety, in the whole widget.

import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sized } from "../support/browser.js";
import { button, choose, click, field, tab, upload } from "../support/controls.js";
import { draft, reference } from "../support/decoding.js";
import { afterClicks, engine, PROMPT } from "../support/engine.js";
import { expectPart, expectRead, expectText } from "../support/expectations.js";
import { inProject, scratchFolder } from "../support/files.js";
import { headingsOf, part, percent, readAll } from "../support/screen.js";
import { ask, generate, set, textIn } from "../support/script.js";
import { useWidget } from "../support/widgets.js";

const { launch, open, openFresh } = await useWidget(sized(1280, 800));
const USUAL = ["top-p", { temperature: 0.7, p: 0.9 }];
const legendOf = (page) => expectRead(part(page, "legend").getByRole("listitem"));

test("a stop string ends the run, says so, survives a reload, and lets it go on", async () => {
  const page = await open({ open: "stopping" });
  await field(page, "Stop strings").fill("d. T");
  await click(page, "+50");
  await expectText(page, `${PROMPT}stand. T`);
  await page.reload();
  await expectPart(page, "message", "reached the stop string “d.␣T”");
  expect(await part(page, "last-tokens").getByRole("mark").allInnerTexts()).toEqual([..."d.␣T"]);
  expect(await button(page, "+50").isDisabled()).toBe(true);
  await click(page, "Go on", "+50");
  // It stops again at the next one.
  await expectText(page, afterClicks(100).match(/^.*?d\. T.*?d\. T/)[0]);
});

test.each([
  [{ open: "stopping", stop: "café" }, "no token for “é”"],
  [{ open: "variety", stop: "." }, "too short to measure"],
])("under %o, the panel says %j", async (settings, words) => {
  await expectPart(await open(settings), "panel", words);
});

test("stop is an attribute, and still a method", async () => {
  const page = await open({ stop: "." });
  await generate(page, 50);
  const seen = await ask(page, (widget) => {
    widget.stop();
    const before = [widget.text, widget.stopStrings];
    widget.stopStrings = [",", "\n"];
    return [...before, JSON.parse(widget.saveRecord()).main.setup.params.stop];
  });
  expect(seen).toEqual([`${PROMPT}stand.`, ".", [",", "\n"]]);
});

test.each([
  ["Yes or no", (text) => ["yes", "no"].includes(text)],
  ["A date", (text) => /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text))],
  ["A JSON object", (text) => typeof JSON.parse(`{${text}}`).age === "number"],
])("the example %s gives one", async (name, isOne) => {
  const page = await open({ open: "patterns" });
  await click(page, name, "+50");
  await expectPart(page, "message", "completes the pattern");
  expect(isOne((await textIn(page)).slice(PROMPT.length))).toBe(true);
  await click(page, "Go on without the pattern");
  await expect.poll(() => field(page, "Pattern").inputValue()).toBe("");
});

test("a pattern has a column, shows what it throws away, and names a slip", async () => {
  const page = await open({ open: "patterns" });
  await field(page, "Pattern").fill("mat|bed");
  const { modelProbabilities } = engine.step(PROMPT, "greedy", {}, 0);
  const mass = [..."mb"].reduce(
    (sum, token) => sum + modelProbabilities[engine.vocabulary.indexOf(token)],
    0,
  );
  await legendOf(page).toEqual([`${percent(mass)} fits`, `${percent(1 - mass)} is thrown away`]);
  expect((await headingsOf(page)).slice(0, 2)).toEqual(["Model", "Pattern"]);
  await field(page, "Pattern").fill("(mat|bed");
  await expectRead(part(page, "error")).toEqual([
    "Pattern has ( at character 1: it is never closed.",
  ]);
  await field(page, "Pattern").fill("/mat|bed/i");
  await expectPart(page, "panel", /slashes count as text/);
  await field(page, "Pattern").fill("{}");
  await expectPart(page, "error", "vocabulary has nothing for { in it");
});

test("beam search applies the settings, says which, and follows them", async () => {
  const page = await open({ open: "beam", prompt: "Once upon a tim", bias: "e=ban" });
  await expectPart(page, "beam", /^1\s+agination, t\s/);
  await expectPart(page, "panel", "It applies Bias e=ban.");
  await set(page, { bias: "", stopStrings: "," });
  await expectPart(page, "beam", /^1\s+e, \(ended\)/);
});

test("under a bias, a beam shows its score apart from its log probability", async () => {
  const page = await open({ open: "beam", bias: "s=5" });
  const best = part(page, "beam").first();
  const text = await best.locator("b").innerText();
  const logProbability =
    -text.length * Math.log(engine.score(PROMPT + text, PROMPT.length).perplexity);
  const score = logProbability + 5 * (text.split("s").length - 1);
  expect(score).toBeGreaterThan(0);
  await expectRead(best).toEqual([
    expect.stringContaining(` ${score.toFixed(2)} (−${(-logProbability).toFixed(2)})`),
  ]);
  expect(await part(page, "panel").innerText()).toContain(
    "In brackets is the log probability alone.",
  );
  // The links' widths are chances too, so none is wider than a line of the tree.
  const widths = await part(page, "tree")
    .locator("path")
    .evaluateAll((all) => all.map((path) => Number(path.getAttribute("stroke-width"))));
  expect(Math.max(...widths)).toBeLessThan(2);
  // The words stay with the tree that they describe.
  await set(page, { bias: "nosuch=1" });
  await expectPart(page, "notice", "from before your last change");
  await expectPart(page, "panel", "It applies Bias s=5.");
  await set(page, { bias: "" });
  await expectRead(best).toEqual([expect.stringMatching(/ −[\d.]+$/)]);
});

test("speculation works from disk, shows each round, and its text replays after a reload", async () => {
  const page = await openFresh({ open: "speculation" });
  const { text, rounds } = engine.speculate(draft, PROMPT, ...USUAL, 42, 60);
  await expectPart(page, "legend", "ms without a draft");
  expect(await part(page, "round").count()).toBe(rounds.length);
  await expectPart(page, "legend", `${(60 / rounds.length).toFixed(1)} tokens for each pass`);
  const [{ proposals, own }] = rounds;
  const { token, p, q } = proposals[0];
  expect(await readAll(part(part(page, "round").first(), "guess"))).toEqual([
    expect.stringContaining(`${token} ✕ rejected q ${percent(q)} p ${percent(p)}`),
    ...proposals.slice(1).map((each) => expect.stringContaining(`${each.token} – dropped`)),
    expect.stringContaining(`${own.token} → instead`),
  ]);
  await click(page, "Use this text");
  await expectText(page, PROMPT + text);
  await page.reload();
  await tab(page, "Sample");
  await expectPart(page, "explanation", "came from speculative decoding with stories-draft");
  expect(await ask(page, (widget) => widget.openRecord(widget.saveRecord()))).toMatchObject({
    identical: true,
    steps: 60,
  });
});

test("without its add-on, speculation says so and opens a draft's file", async () => {
  const alone = join(scratchFolder(), "tokenstep.html");
  copyFileSync(inProject("dist/tokenstep.html"), alone);
  const page = await launch(`file://${alone}#open=speculation`);
  await expectPart(page, "error", '"tokenstep-draft.js", which could not be loaded');
  await upload(page, "Open a draft", inProject("dist/shakespeare.gguf"));
  await expectPart(page, "error", "another vocabulary");
  await upload(page, "Open a draft", inProject("dist/stories-draft.gguf"));
  await expectPart(page, "legend", "tokens for each pass");
  expect(await part(page, "error").count()).toBe(0);
});

test("the cache counts what the engine computed, before and after its window hops", async () => {
  const page = await openFresh({ open: "cache" });
  const expectCounts = (left, reused, computed) =>
    legendOf(page).toEqual([`${left} left the window`, `${reused} reused`, `${computed} computed`]);
  await expectCounts(0, 0, 19);
  await generate(page, 238);
  await expectCounts(0, 255, 1);
  // Without a cache: 19 + 20 + ... + 256.
  await expectRead(page.getByRole("row", { name: /^For all/ })).toEqual([
    "For all 238 steps 256 32,725",
  ]);
  await expectPart(page, "panel", "256 × 6.1 KB = 1.6 MB");
  await generate(page, 1);
  await expectCounts(128, 0, 129);
  await generate(page, 1);
  await expectCounts(128, 129, 1);
});

test("attention shows PyTorch's weights for a head, and their mean for a layer", async () => {
  const { prompt, weights } = reference.stories.attention;
  const page = await open({ open: "attention", prompt });
  const rowOf = (head) => weights.slice((4 + head) * prompt.length, (5 + head) * prompt.length);
  const expectLeader = async (row) => {
    const back = prompt.length - 1 - row.indexOf(Math.max(...row));
    const leader = page.getByRole("table", { name: "Most attended" }).getByRole("row").first();
    await expectRead(leader).toEqual([
      expect.stringContaining(`${back ? `${back} back` : "itself"} ${percent(Math.max(...row))}`),
    ]);
  };
  await choose(page, "Layer", "2");
  await expectLeader(
    rowOf(0).map((_, i) => [0, 1, 2, 3].reduce((sum, head) => sum + rowOf(head)[i] / 4, 0)),
  );
  await choose(page, "Head", "3");
  await expectLeader(rowOf(2));
});

test("the variety plot opens with each method, and opens a point's text", async () => {
  const page = await open({ open: "variety", tries: 1, length: 40 });
  const points = page.getByRole("group", { name: /Distinct words/ }).getByRole("button");
  await expect.poll(() => points.count()).toBe(24);
  const { text } = engine.generate(PROMPT, "top-k", { temperature: 1.5, k: 8 }, 42, 40);
  const { perplexity } = engine.score(PROMPT + text, PROMPT.length);
  const label = `Top-k 8, Temperature 1.5: perplexity of drawn tokens ${perplexity.toFixed(2)}`;
  await points.and(page.getByLabel(label)).press("Enter");
  await expectPart(page, "passage", text.split("\n")[0]);
  await click(page, "Use this text");
  await expectText(page, PROMPT + text);
});

test.each(["stopping", "patterns", "cache", "attention", "speculation", "variety"])(
  "%s says that a table has no use for it",
  async (panel) => {
    await expectPart(await open({ open: panel, source: "cat" }), "panel", "needs a live model");
  },
);
