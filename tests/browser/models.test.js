// Downloads, and the page under word pieces. A tiny model stands in, padded where it must be large.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { SCRIPT, sized, useChromium, useSite, widgetWith } from "../support/browser.js";
import {
  button,
  choose,
  click,
  field,
  force,
  picker,
  SAMPLE,
  tab,
  upload,
} from "../support/controls.js";
import { afterClicks, load } from "../support/engine.js";
import { expectPart, expectRead, expectText } from "../support/expectations.js";
import { inProject } from "../support/files.js";
import { useModelHost } from "../support/model-host.js";
import { frameOf, part, untilIdle } from "../support/screen.js";
import { ask, generate, linkOf, recordIn, textIn, untilReady } from "../support/script.js";

const TINY = readFileSync(inProject("tests/fixtures/subword/llama-q8_0.gguf"));
const LARGE = Buffer.concat([TINY], 68e6);
const engine = await load({ model: TINY });
const { name } = engine.model;
const END = "<|im_end|>";

const open = await useChromium(sized(1100, 800));
const site = await useSite();
site.add("tiny.gguf", TINY);

const host = await useModelHost(LARGE);
const ADDRESS = host.address("big");

async function pageWith(tags) {
  const page = await open(site.page("models.html", SCRIPT + tags));
  await untilReady(page);
  return page;
}
const withTiny = (attributes) =>
  pageWith(`<token-step model="tiny.gguf" ${attributes}></token-step>`);
const errorsIn = (page) => page.locator(".error").allInnerTexts();

test("the page's large model waits for one click, which serves every widget", async () => {
  const tags = `<token-step model="${ADDRESS}" bias="␣the=0"></token-step><token-quiz model="${ADDRESS}" mode="top-k" k="2"></token-quiz>`;
  const page = await pageWith(tags);
  await expectRead(part(page, "download")).toEqual(["Download (68 MB)", "Download (68 MB)"]);
  expect([host.gets, await errorsIn(page)]).toEqual([0, []]);
  await field(page, "Prompt").fill("Typed before");
  await part(page, "download").first().click();
  await part(page.locator("token-quiz"), "option").first().waitFor();
  await page.getByText("needs no new download").waitFor();
  const step = await ask(page, (widget) => widget.step().id);
  expect(step).toBe(engine.step("Typed before", "top-p", { temperature: 0.7, p: 0.9 }, 42).id);
  await click(page, "Restore set-up");
  await expectText(page, "The cat sat on the");
  await part(page, "table").waitFor();

  await page.reload();
  await part(page, "table").waitFor();
  expect(host.gets).toBe(1);

  // The teacher has put another file there.
  host.size = 69e6;
  await page.reload();
  await part(page, "download").first().waitFor();
  expect(host.gets).toBe(1);
});

test("a cancelled download and a cut one say so, and the work stays", async () => {
  const page = await pageWith(`<token-step models="${ADDRESS}"></token-step>`);
  await generate(page, 5);
  host.fault = "hang";
  await choose(page, "Logits from", "big (68 MB)…");
  await click(page, "Download (68 MB)");
  await expectPart(page, "message", /Downloading big…\s+\d+ MB of 68 MB/);
  await click(page, "Cancel");
  await expectPart(page, "message", "Loading big was cancelled");
  host.fault = "cut";
  await click(page, "Download (68 MB)");
  await expectPart(page, "message", "the download was cut off");
  await expectText(page, afterClicks(5));
  expect(
    await page.evaluate(async () => (await (await caches.open("tokenstep-models")).keys()).length),
  ).toBe(0);

  host.fault = undefined;
  await click(page, "Download (68 MB)");
  await expectPart(page, "message", `${name} (8-bit) is kept in this browser`);
  await click(page, "Undo");
  await expectText(page, afterClicks(5));
});

test("a source that is chosen during a download stays", async () => {
  const page = await pageWith(`<token-step models="tiny.gguf"></token-step>`);
  const { promise: chosen, resolve } = Promise.withResolvers();
  await page.route("**/tiny.gguf", (route) => chosen.then(() => route.continue()));
  await picker(page, "Logits from").selectOption("listed:tiny.gguf");
  await choose(page, "Logits from", "Five logits");
  resolve();
  await expectPart(page, "message", "has arrived");
  expect(await ask(page, ({ source }) => source)).toBe("five");
});

test("a file of no stated size stops once it is large, and asks", async () => {
  host.statesSize = false;
  const page = await pageWith(`<token-step model="${ADDRESS}"></token-step>`);
  await click(page, "Download (a large file)");
  await part(page, "table").waitFor();
});

test("a file of over 1 GB is offered, since it may fit in 8 bits", async () => {
  host.size = 2 ** 31;
  const page = await pageWith(`<token-step model="${ADDRESS}" precision="8-bit"></token-step>`);
  await expectRead(part(page, "download")).toEqual(["Download (2,147 MB)"]);
  expect(host.gets).toBe(0);
});

test("a sandbox keeps nothing, and says so", async () => {
  const inner = site.page("inner.html", widgetWith(`model="${ADDRESS}"`));
  const sandbox = `<iframe sandbox="allow-scripts" src="${inner}" width="640" height="580"></iframe>`;
  const page = await open(site.page("outer.html", sandbox));
  const frame = frameOf(page);
  await click(frame, "Download (68 MB)");
  await expectPart(frame, "message", "a reload will download it again");
  await part(frame, "table").waitFor();
});

test("a link offers the model that its run needs, and then replays", async () => {
  const address = ADDRESS.replace("big", encodeURIComponent(name));
  const tags = `<token-step models="tiny.gguf, ${address}" mode="greedy"></token-step>`;
  const sender = await pageWith(tags);
  await picker(sender, "Logits from").selectOption(`listed:${address}`);
  await click(sender, "Download (68 MB)");
  await part(sender, "tokens").waitFor();
  await generate(sender, 1);
  const page = await open(await linkOf(sender));
  await button(page, "Download (68 MB)").waitFor();
  await expectText(page, await textIn(sender));
  expect(await errorsIn(page)).toEqual([]);
  await click(page, "Download (68 MB)");
  await expectPart(page, "message", "Replayed 1 step: identical.");
});

test("a link offers the draft that its run needs, and a refused draft is forgotten with its target", async () => {
  const address = ADDRESS.replace("big", encodeURIComponent(name));
  const sender = await withTiny(`models="${address}" open="speculation" mode="greedy"`);
  const source = picker(sender, "Logits from");
  await source.selectOption(`listed:${address}`);
  await click(sender, "Download (68 MB)");
  await expectPart(sender, "legend", "tokens for each pass");
  await upload(sender, "Open a draft", inProject("dist/stories-draft.gguf"));
  await expectPart(sender, "error", "another vocabulary");
  await source.selectOption("model:0");
  await expect.poll(() => errorsIn(sender)).toEqual([]);
  await click(sender, "Speculate", "Use this text");
  await expectPart(sender, "panel", "This is now your text");

  const page = await open(await linkOf(sender));
  await expectPart(page, "message", "Step 1 cannot be checked yet");
  await click(page, "Download (68 MB)");
  await expectPart(page, "message", /Replayed \d+ steps?: identical/);
  await expectText(page, await textIn(sender));
});

test("a link cannot list another site's model", async () => {
  const page = await open(site.url(`tokenstep.html#models=tiny.gguf+${ADDRESS}`));
  await page.getByRole("alert").getByText("this page's own site").waitFor();
});

test("a file from disk opens, and one that is cut short changes nothing", async () => {
  const page = await pageWith(`<token-step open="source" prompt="Mine"></token-step>`);
  const give = (buffer) =>
    upload(page, "Open a GGUF model", { name: "m.gguf", mimeType: "", buffer });
  await generate(page, 3);
  await give(TINY.subarray(0, 100_000));
  await expectPart(page, "message", "m.gguf: The model file is cut short");
  await expectText(page, afterClicks(3, "Mine"));
  await give(TINY);
  await expectRead(part(page, "prompt-token")).toEqual(
    Array.from(engine.encode("Mine"), (id) => `${engine.vocabulary[id]} ${id}`),
  );
});

test("bytes show as bytes, until they make a character", async () => {
  const page = await withTiny(`prompt="þ" bias="<0xC3>=100"`);
  await expectRead(part(page, "prompt-token")).toEqual([
    expect.stringContaining("<0xC3>"),
    expect.stringContaining("<0xBE>"),
  ]);
  await click(page, SAMPLE);
  await expectRead(part(page, "text")).toEqual(["þ<0xC3>"]);
  await ask(page, (widget) => widget.setAttribute("bias", "<0xA8>=100"));
  await click(page, SAMPLE);
  await expectRead(part(page, "text")).toEqual(["þè"]);
  await expectText(page, "þè");
});

test("an end token stops the buttons, and another token can take its place", async () => {
  const page = await withTiny(`source="chat" bias='"${END}"=100, a=50' mode="temperature"`);
  await click(page, "+50");
  await expectPart(page, "message", `The model drew ${END}, which ends the text.`);
  expect(await button(page, SAMPLE).isDisabled()).toBe(true);
  await force(page, "a");
  await expectPart(page, "text", /<\|im_start\|>assistant↵\s+a$/);
  expect(await button(page, SAMPLE).isDisabled()).toBe(false);
});

test("a space at the end of the prompt is pointed out", async () => {
  const page = await withTiny(`prompt="on the "`);
  await click(page, "Remove the space");
  await expectText(page, "on the");
});

test("a prompt past the window says how much goes unread", async () => {
  const { window } = engine.model;
  const page = await withTiny(`prompt="${"1".repeat(window + 1)}"`);
  await expectPart(page, "message", `its first ${window / 2} tokens go unread`);
});

test("lanes at different positions say why their u differs", async () => {
  const page = await withTiny(
    `prompt="the" lanes="seed=1; seed=1" mode="temperature" temperature="2"`,
  );
  await click(page, /^B /);
  await choose(page, "Model", `Chat: ${name} (8-bit)`);
  await click(page, "Advance 1");
  await expectPart(page, "parting", "their positions differ");
});

test("lanes, the sweep and beams work in word pieces", async () => {
  const page = await withTiny(`prompt="the"`);
  await tab(page, "Compare");
  await page.getByRole("button", { name: /^Compare four methods/ }).click();
  await part(page, "parting").waitFor();
  await untilIdle(page);
  const { lanes } = await recordIn(page);
  const { tokens } = lanes[0].segments[0];
  const { ids } = engine.generate("the", "greedy", {}, 42, tokens.length);
  expect(tokens).toEqual(Array.from(ids, (id) => engine.vocabulary[id]));

  await tab(page, "Tree");
  await click(page, "Seed sweep");
  expect(await page.getByRole("radio", { name: "Whole tries" }).isChecked()).toBe(true);
  await page.getByRole("treeitem").first().waitFor();
  await click(page, "Beam search");
  await page.getByRole("treeitem", { name: /best/ }).click();
  await expect
    .poll(() => ask(page, (widget) => JSON.parse(widget.saveRecord()).main.segments[0]?.tokens))
    .toEqual(
      Array.from(engine.beamSearch("the", 3, 12).beams[0].ids, (id) => engine.vocabulary[id]),
    );
  expect(await errorsIn(page)).toEqual([]);
});

test("the tag for a listed model names its file", async () => {
  const page = await pageWith(`<token-step models="tiny.gguf" open="embed"></token-step>`);
  await picker(page, "Logits from").selectOption("listed:tiny.gguf");
  await choose(page, "Logits from", `Chat: ${name} (8-bit)`);
  await expect
    .poll(() => page.getByRole("textbox", { name: /^One tag/ }).inputValue())
    .toMatch(/source="chat".*model="tiny.gguf"/s);
});
