// Copies that a browser keeps, downloads that stall, and models that nothing uses.

import { copyFileSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { RELEASES } from "../../web/sources/releases.ts";
import { anotherTab, sized, useChromium, useSite, widgetWith } from "../support/browser.js";
import { button, choose, click, SAMPLE, upload } from "../support/controls.js";
import { afterClicks, load } from "../support/engine.js";
import { expectPart, expectText } from "../support/expectations.js";
import { inProject, readJson, scratchFolder } from "../support/files.js";
import { useModelHost } from "../support/model-host.js";
import { realModel, tinyModel } from "../support/models.js";
import { part } from "../support/screen.js";
import { ask, generate, recordIn, textIn, untilReady } from "../support/script.js";

const padded = (file, size = 68e6) => Buffer.concat([tinyModel(file)], size);
const LARGE = padded("llama-q8_0.gguf");
const [TINY, OTHER] = await Promise.all(
  ["llama-q8_0.gguf", "qwen3-f32.gguf"].map((file) => load({ model: tinyModel(file) })),
);

const open = await useChromium(sized(1100, 800));
const site = await useSite();
const host = await useModelHost(LARGE);
const scratch = scratchFolder();

const addressWith = (attributes) => site.page("kept.html", widgetWith(attributes));
const pageWith = (attributes, before) => open(addressWith(attributes), { before });
const OWN = `model="${host.address("big")}"`;
const modelIn = async (page) => (await recordIn(page)).main.source;
const messageIn = async (page) => (await part(page, "message").allInnerTexts()).join("\n");

async function download(page, label = "Download (68 MB)") {
  await click(page, label);
  await expectPart(page, "message", "needs no new download");
}

async function withKeptCopy() {
  const page = await pageWith(OWN);
  await download(page);
  return page;
}

test("what goes wrong with one tab's download leaves the copy that another kept", async () => {
  const asked = () => {
    navigator.storage.persist = async () => {
      window.wasAsked = true;
    };
  };
  const first = await pageWith(OWN, (page) => page.addInitScript(asked));
  const second = await anotherTab(first);
  await button(second, "Download (68 MB)").waitFor();
  await download(first);
  expect(await first.evaluate(() => window.wasAsked)).toBe(true);

  Object.assign(host, { fault: "hang" });
  await click(second, "Download (68 MB)");
  await expectPart(second, "message", /\d+ MB of 68 MB/);
  await click(second, "Cancel");
  host.fault = "cut";
  await click(second, "Download (68 MB)");
  await expectPart(second, "message", "cut off");
  Object.assign(host, { fault: undefined, bytes: Buffer.from("<html>Please log in</html>") });
  await click(second, "Download (68 MB)");
  await expectPart(second, "message", "GGUF");

  Object.assign(host, { bytes: LARGE, gets: 0 });
  await second.reload();
  await part(second, "table").waitFor();
  expect(host.gets).toBe(0);
});

test("where pieces can be compared, a new stamp keeps the same bytes and drops others", async () => {
  const page = await withKeptCopy();
  await generate(page, 2);
  const text = await textIn(page);
  host.headers = { "Last-Modified": "Tue, 02 Jun 2026 00:00:00 GMT", "Accept-Ranges": "bytes" };
  await page.reload();
  await expectPart(page, "message", "runs from the copy kept here");
  const { rangeBytes } = host;
  expect(rangeBytes).toBeLessThan(1e6);
  await page.reload();
  await part(page, "table").waitFor();
  expect(await messageIn(page)).not.toMatch("copy");
  expect([host.gets, host.rangeBytes]).toEqual([1, rangeBytes]);

  host.bytes = padded("qwen3-f32.gguf");
  host.headers["Last-Modified"] = "Wed, 03 Jun 2026 00:00:00 GMT";
  // The run that was made with the old bytes still has them.
  await page.reload();
  await part(page, "table").waitFor();
  await expectText(page, text);
  expect([(await modelIn(page)).name, host.gets]).toEqual([TINY.model.name, 1]);
  await click(page, "Restore set-up");
  await expectPart(page, "message", "This site has a new file");
  await download(page);
  expect((await modelIn(page)).name).toBe(OTHER.model.name);
});

test("where they cannot, a new stamp keeps the copy, says so, and offers the file", async () => {
  host.headers = { ETag: '"1"' };
  const page = await withKeptCopy();
  Object.assign(host, { headers: { ETag: '"2"' }, bytes: padded("qwen3-f32.gguf") });
  await page.reload();
  await expectPart(page, "message", "may have changed");
  expect([(await modelIn(page)).name, host.gets, host.rangeBytes]).toEqual([TINY.model.name, 1, 0]);
  await download(page, "Download it again (68 MB)");
  expect((await modelIn(page)).name).toBe(OTHER.model.name);
});

async function stalling(attributes) {
  const page = await open("about:blank");
  await page.clock.install();
  await page.route("**/tokenstep-{gpt2,draft}.js", () => {});
  await page.goto(addressWith(attributes), { waitUntil: "commit" });
  return page;
}

async function cancelStalled(page) {
  await expect
    .poll(async () => {
      await page.clock.fastForward(6000);
      return messageIn(page);
    })
    .toMatch("stalled");
  await click(page, "Cancel");
  await untilReady(page);
}

test.each(["silent", "hang"])(
  "a small model whose host is %s can be cancelled at the start",
  async (fault) => {
    Object.assign(host, { fault, bytes: tinyModel("llama-q8_0.gguf") });
    const page = await stalling(OWN);
    await cancelStalled(page);
    host.fault = undefined;
    await click(page, "Load it");
    await part(page, "table").waitFor();
    expect((await modelIn(page)).sha256).toBe(TINY.model.sha256);
  },
);

test("so can a listed model whose size never comes, and the work stays", async () => {
  host.fault = "silent";
  const page = await stalling(`models="${host.address("big")}"`);
  await choose(page, "Logits from", "big…");
  await cancelStalled(page);
  await expectPart(page, "message", "Loading big was cancelled");
  await click(page, "Not now", SAMPLE);
  await expectText(page, afterClicks(1));
});

test("so can an add-on, which is then fetched afresh", async () => {
  const page = await stalling('add-ons="./" source="gpt2"');
  await cancelStalled(page);
  await choose(page, "Logits from", "Load the GPT-2 add-on…");
  await part(page, "row").first().waitFor();
});

test("so can the draft", async () => {
  const page = await stalling('add-ons="./" open="speculation"');
  await cancelStalled(page);
  await expectPart(page, "error", "could not be loaded");
});

const [OLD_GPT2, NEW_GPT2] = ["gpt2-q8_0", "gpt2"].map((name) =>
  RELEASES.find((each) => each.name === name),
);

test.each([
  ["its new name", { gpt2: NEW_GPT2, "gpt2-q8_0": OLD_GPT2 }, "Download (137 MB)"],
  ["its old name", { gpt2: OLD_GPT2 }, "Download (137 MB)"],
  ["no name", { gpt2: NEW_GPT2 }, "make model NAME=gpt2-q8_0"],
])("a run made with the 8-bit GPT-2, which the page has under %s", async (_, files, offer) => {
  const sized = (page) =>
    page.route("**/*.gguf", (route) => {
      const { bytes } = files[/([^/]*)\.gguf/.exec(route.request().url())[1]];
      return route.fulfill({ headers: { "Content-Length": String(bytes) } });
    });
  const addresses = Object.keys(files).map((name) => `${name}.gguf`);
  const page = await pageWith(`models="${addresses.join(" ")}"`, sized);
  await page
    .getByRole("option", { name: /^gpt2.*MB/ })
    .nth(addresses.length - 1)
    .waitFor({ state: "attached" });
  const record = readJson("tests/fixtures/release-0b3637c/model.json");
  record.main.source = { kind: "model", name: "GPT-2", sha256: OLD_GPT2.sha256 };
  await ask(page, (widget, text) => void widget.openRecord(text), JSON.stringify(record));
  await expectPart(page, "message", offer);
  expect(await messageIn(page)).not.toMatch("252 MB");
});

test("a name says when the weights are rounded", async () => {
  const page = await pageWith('open="source"');
  for (const file of ["llama-q8_0", "llama-q4_k_m", "llama-bf16"]) {
    await upload(page, "Open a GGUF model", inProject(`tests/fixtures/subword/${file}.gguf`));
    await expect.poll(async () => (await modelIn(page)).name).not.toBe("stories");
    await choose(page, "Logits from", "Model: stories (8-bit)");
  }
  const names = await page.getByRole("option", { name: /^Model: / }).allInnerTexts();
  const roundings = names.map((name) => /\(.*/.exec(name)?.[0]);
  expect(roundings).toEqual(["(8-bit)", "(8-bit)", "(4-bit)", undefined]);
});

/** Notes each WebAssembly memory that the page makes, without keeping it alive. */
function watchMemories() {
  const { instantiate } = WebAssembly;
  window.memories = [];
  WebAssembly.instantiate = async (...given) => {
    const instance = await instantiate(...given);
    const memory = Object.values(instance.exports).find((it) => it instanceof WebAssembly.Memory);
    window.memories.push(new WeakRef(memory));
    return instance;
  };
}

const expectLargeMemories = (page) =>
  expect.poll(async () => {
    await page.requestGC();
    return page.evaluate(
      () => window.memories.filter((each) => each.deref()?.buffer.byteLength > 100e6).length,
    );
  });

test("a file's model is freed once it is off the screen, and Undo opens it again", async () => {
  const file = join(scratch, "mine.gguf");
  copyFileSync(realModel("smollm2-135m-instruct"), file);
  const page = await pageWith('open="source" mode="greedy" prompt="One, two,"', (blank) =>
    blank.addInitScript(watchMemories),
  );
  await upload(page, "Open a GGUF model", file);
  await expectPart(page, "message", "SmolLM2-135M-Instruct (8-bit)");
  await generate(page, 1);
  await expectLargeMemories(page).toBe(1);
  await choose(page, "Logits from", "Five logits");
  await expectLargeMemories(page).toBe(0);

  await click(page, "Undo");
  await expectText(page, "One, two, three");
  await expectPart(page, "message", "Replayed 1 step: identical");
  await generate(page, 1);
  await expectText(page, "One, two, three,");

  await choose(page, "Logits from", "Five logits");
  await expectLargeMemories(page).toBe(0);
  rmSync(file);
  await click(page, "Undo");
  await expectPart(page, "message", "mine.gguf has been moved or changed");
  await expectText(page, "One, two, three,");
});

test("a kept model is freed too, and a lane gets it back with no download", async () => {
  host.bytes = readFileSync(realModel("smollm2-135m-instruct"));
  const page = await pageWith(`models="${host.address("big")}" lanes="seed=1; seed=2"`, (blank) =>
    blank.addInitScript(watchMemories),
  );
  await choose(page, "Logits from", "big (145 MB)…");
  await download(page, "Download (145 MB)");
  await choose(page, "Logits from", "Model: stories (8-bit)");
  await expectLargeMemories(page).toBe(0);
  await click(page, "Advance 1", /^B /);
  await choose(page, "Model", "Chat: SmolLM2-135M-Instruct (8-bit)");
  await expect
    .poll(async () => (await recordIn(page)).lanes[1])
    .toMatchObject({ source: { chat: true }, segments: [{ tokens: [expect.any(String)] }] });
  expect(host.gets).toBe(1);
});
