// Models from the hub, in tokenstep.html from disk and on a course's page.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { afterEach, expect, test } from "vitest";
import { fileUrl, SCRIPT, sized, useChromium, useSite } from "../support/browser.js";
import { button, choose, click, field, file, picker, tab, upload } from "../support/controls.js";
import { afterClicks, load } from "../support/engine.js";
import { expectCount, expectPart, expectRead, expectText } from "../support/expectations.js";
import { readVectors } from "../support/files.js";
import { tinyFolder } from "../support/folders.js";
import { assignmentWith } from "../support/homework.js";
import { KNOWN, useHub } from "../support/hub.js";
import { answeringAs, leadingTo } from "../support/hub-page.js";
import { part, rowsOf, untilIdle } from "../support/screen.js";
import { ask, generate, linkOf, recordIn, set, textIn, untilReady } from "../support/script.js";

const hub = await useHub();
const launch = await useChromium(sized(1100, 800));
const site = await useSite();
const strays = [];
afterEach(() => expect(strays.splice(0)).toEqual([]));

const TINY = "class/tiny";
const revision = hub.add(TINY, tinyFolder("llama"));
const hashOf = (bytes) => createHash("sha256").update(bytes).digest("hex");
const sha256 = hashOf(
  ["config.json", "tokenizer.json", "model.safetensors"]
    .map((name) => `${hashOf(readFileSync(`${tinyFolder("llama")}/${name}`))}  ${name}\n`)
    .join(""),
);
const SOURCE = { kind: "model", name: "tiny", repository: TINY, revision };
const PUBLISHED = { ...SOURCE, sha256, precision: "published" };
const ROUNDED = { ...SOURCE, sha256: hashOf(`${sha256} 8-bit`), precision: "8-bit" };

const SMOL = KNOWN["smollm2-135m-instruct"];
const ASK = "Ask huggingface.co for its size";
const DOWNLOAD = "Download from huggingface.co (1 MB)";
const WEIGHTS = "A real model's weights";

async function open(url, before) {
  const page = await launch(url, {
    before: (blank) => Promise.all([leadingTo(hub, strays)(blank), before?.(blank)]),
  });
  await untilReady(page);
  return page;
}
const fromDisk = (fragment, before) => open(fileUrl("tokenstep.html", fragment), before);
const onSite = (tags) => open(site.page("hub.html", SCRIPT + tags));
const weightsSent = () => hub.downloads.filter((name) => name.endsWith(".safetensors")).length;
const expectSource = (page) => expect.poll(async () => (await recordIn(page)).main.source);

const keptAddresses = async () =>
  (await (await caches.open("tokenstep-models")).keys()).map(({ url }) => url).join(" ");

const listsIn = (page, name) => page.getByRole("group", { name, includeHidden: true });

async function chooseByName(page, name) {
  await choose(page, "Logits from", "Another model, by name…");
  await expectCount(page.locator("#hub-name:focus"), 1);
  await field(page, /^Another model at/).fill(name);
  await page.keyboard.press("Enter");
}

test("a teacher with only tokenstep.html gets SmolLM2, and the numbers of Transformers", async () => {
  const { text, top } = readVectors("smollm2-135m-instruct").find((each) => each.top);
  const page = await fromDisk({ prompt: text, mode: "temperature", temperature: 1 });
  const listed = listsIn(page, "Real models, from huggingface.co");
  expect(await listed.getByRole("option").allTextContents()).toEqual([
    ...Object.values(KNOWN).map(({ title }) => expect.stringMatching(`^${title} \\(\\d+ MB\\)…$`)),
    "Another model, by name…",
  ]);
  await choose(page, "Logits from", "SmolLM2-135M-Instruct (271 MB)…");
  await expectPart(page, "message", "not filtered");
  expect(hub.requests).toEqual([]);
  await click(page, "Download from huggingface.co (271 MB)");
  await page.getByText("needs no new download").waitFor();
  await expect.poll(async () => Object.keys(await rowsOf(page))[0]).toMatch("␣");
  const shown = Object.values(await rowsOf(page)).map(([model]) => /[\d.]+%/.exec(model)[0]);
  expect(shown.slice(0, 5)).toEqual(top.slice(0, 5).map(([, p]) => `${(100 * p).toFixed(1)}%`));
  expect((await recordIn(page)).main.source).toEqual({
    kind: "model",
    name: SMOL.title,
    sha256: SMOL.sha256,
    repository: SMOL.repository,
    revision: SMOL.revision,
    precision: "published",
  });
});

test("no attribute, record or stored run asks anything of the hub before the click", async () => {
  const page = await onSite(`<token-step model="hf:${SMOL.repository}"></token-step>
    <token-step models="hf:${TINY}, hf:a/b" lanes="model=hf:a/c; model=hf:a/c precision=8-bit"></token-step>
    <token-step beside="model=hf:a/d"></token-step><token-quiz model="hf:a/e"></token-quiz>
    <token-step id="opened"></token-step>`);
  const record = JSON.parse(assignmentWith(["Why?"]));
  record.main.source = record.assignment.source = PUBLISHED;
  await page
    .locator("#opened")
    .evaluate((widget, text) => void widget.openRecord(text), JSON.stringify(record));
  const offers = ["Download from huggingface.co (271 MB)", ASK, ASK, ASK, ASK];
  await expectRead(part(page, "download")).toEqual(offers);
  await expectPart(page, "task", "Model: tiny");
  await page.reload();
  await expectRead(part(page, "download")).toEqual(offers);
  expect([hub.requests, await part(page, "error").allInnerTexts()]).toEqual([[], []]);
});

test("another name is asked for its size first, is kept, has both precisions, and can be removed", async () => {
  const page = await fromDisk({ prompt: "The" });
  await chooseByName(page, "tiny");
  await expectPart(page, "error", "OWNER/NAME");
  await chooseByName(page, `https://huggingface.co/${TINY}`);
  await button(page, ASK).waitFor();
  expect(hub.requests).toEqual([]);
  await click(page, ASK);
  await button(page, DOWNLOAD).waitFor();
  expect(hub.downloads).toEqual([]);
  await click(page, DOWNLOAD);
  await expectPart(page, "message", "needs no new download");
  await expectSource(page).toEqual(PUBLISHED);

  hub.reset();
  await choose(page, "Logits from", "Chat: tiny");
  await choose(page, WEIGHTS, "8-bit, for speed");
  await expectSource(page).toEqual({ ...ROUNDED, chat: true });
  await choose(page, "Logits from", "Model: tiny (8-bit)");
  await generate(page, 2);
  await tab(page, "Share");
  await click(page, "Embed");
  expect(await field(page, /^One tag/).inputValue()).toContain(
    `model="hf:${TINY}@${revision}" precision="8-bit"`,
  );
  await page.reload();
  await expectPart(page, "message", "Replayed 2 steps: identical.");

  await tab(page, "Settings");
  const remove = `Remove this browser's copy of ${TINY}`;
  await click(page, "Table or model", remove);
  await button(page, remove).waitFor({ state: "detached" });
  await expectPart(page, "message", `copy of ${TINY} is removed`);
  const kept = async () => (await (await caches.open("tokenstep-models")).keys()).length;
  expect(await page.evaluate(kept)).toBe(0);
  await page.reload();
  await expectPart(page, "message", "This run needs a model");
  await button(page, ASK).waitFor();
  expect(hub.requests).toEqual([]);
});

test("two precisions run as lanes from one download, even where nothing is kept, and their link replays", async () => {
  const lanes = "precision=published; precision=8-bit";
  const fragment = { model: `hf:${TINY}`, prompt: "The", lanes };
  const sender = await fromDisk(fragment, (blank) =>
    blank.addInitScript(() => Object.defineProperty(window, "caches", { value: undefined })),
  );
  await set(sender, { hub: "https://huggingface.co/elsewhere" });
  await set(sender, { hub: undefined });
  expect(await ask(sender, (widget) => widget.lanes)).toMatch(/; precision=8-bit/);
  await click(sender, ASK, DOWNLOAD);
  await expectPart(sender, "message", "a reload will download it again");
  await click(sender, "Advance 1");
  await untilIdle(sender);
  const record = await recordIn(sender);
  expect(record.lanes.map(({ source }) => source)).toEqual([PUBLISHED, ROUNDED]);
  for (const { source, segments } of record.lanes) {
    const engine = await load({ model: tinyFolder("llama"), precision: source.precision });
    const { token } = engine.step("The", "top-p", { temperature: 0.7, p: 0.9 }, 42);
    expect(segments[0].tokens).toEqual([token]);
  }
  expect(weightsSent()).toBe(1);

  // The branch has moved on since.
  hub.add(TINY, tinyFolder("gpt2"));
  const [, run] = /(run=[^&]*)/.exec(await linkOf(sender));
  const page = await open(fileUrl("tokenstep.html") + run);
  await click(page, ASK, DOWNLOAD);
  await expectPart(page, "message", "Replayed 2 steps: identical.");
  expect(weightsSent()).toBe(2);
  hub.add(TINY, tinyFolder("llama"), { commit: revision });
});

test("a lane's menu has the other precision of its model", async () => {
  const page = await fromDisk({ model: `hf:${TINY}`, prompt: "The" });
  await click(page, ASK, DOWNLOAD);
  await expectSource(page).toEqual(PUBLISHED);
  await tab(page, "Compare");
  await click(page, "Set up two lanes", "B Top-p 0.9");
  await choose(page, "Model", "Model: tiny (8-bit)");
  await expect
    .poll(async () => (await recordIn(page)).lanes.map(({ source }) => source))
    .toEqual([PUBLISHED, ROUNDED]);
  await expectCount(picker(page, "Model").getByRole("option", { name: /^Model: tiny/ }), 2);
  expect(weightsSent()).toBe(1);
});

test("a download that is cancelled or fails says why, keeps nothing, and the work stays", async () => {
  hub.add("class/gated", tinyFolder("llama"), { isGated: true });
  hub.add("class/sampled", tinyFolder("qwen3"));
  const page = await fromDisk();
  await generate(page, 5);
  for (const [name, cause] of Object.entries({ gated: "it is gated", none: "no such model" })) {
    await chooseByName(page, `class/${name}`);
    await click(page, ASK);
    await expectPart(page, "message", cause);
    await expectCount(part(page, "download"), 0);
  }
  await chooseByName(page, "class/sampled");
  await button(page, ASK).waitFor();
  await choose(page, "Logits from", "Your own table");
  await expectCount(part(page, "download"), 0);
  await click(page, "Undo");
  await chooseByName(page, "class/sampled");
  await click(page, ASK);
  await button(page, DOWNLOAD).waitFor();
  hub.fault = "hang";
  await click(page, DOWNLOAD);
  await page.getByRole("progressbar", { name: "Downloading class/sampled…" }).waitFor();
  await click(page, "Cancel");
  await expectPart(page, "message", "was cancelled");
  const causes = {
    cut: /cut off.*Your work is as it was/,
    "no-cors": "CORS",
    "rate-limit": "172 seconds",
  };
  for (const [fault, cause] of Object.entries(causes)) {
    hub.fault = fault;
    await click(page, DOWNLOAD);
    await expectPart(page, "message", cause);
  }
  await expectText(page, afterClicks(5));
  expect(await page.evaluate(() => caches.has("tokenstep-models"))).toBe(false);

  hub.fault = undefined;
  await tab(page, "Sample");
  await click(page, DOWNLOAD);
  const [notice] = (await load({ model: tinyFolder("qwen3") })).notices;
  await expectPart(page, "message", notice);
  await click(page, "Undo");
  await expectText(page, afterClicks(5));
});

test("an author names a mirror or turns the list off, and a link cannot name a mirror", async () => {
  const page = await onSite(`<meta name="tokenstep-hub" content="${hub.address}">
    <token-step model="hf:${TINY}" precision="8-bit"></token-step>
    <token-step hub="off"></token-step><token-step hub="ftp://x" model="hf:${TINY}"></token-step>`);
  const groups = listsIn(page, /^Real models/);
  await expectCount(groups, 1);
  await expectPart(page.locator("token-step").last(), "message", "ftp://x");
  await click(page, `Ask ${hub.host} for its size`, `Download from ${hub.host} (1 MB)`);
  await expectSource(page).toEqual(ROUNDED);
  await set(page, { precision: "published" });
  await expectSource(page).toEqual(PUBLISHED);
  await set(page, { precision: "4-bit" });
  await expectPart(page, "message", 'precision takes published, 8-bit; got "4-bit"');
  expect(weightsSent()).toBe(1);

  const linked = await fromDisk({ hub: hub.address, model: `hf:${TINY}` });
  await linked.getByRole("alert").getByText("cannot choose the host").waitFor();
  await button(linked, ASK).waitFor();
});

test("a record whose hash is not that of the hub's files says so", async () => {
  const page = await fromDisk();
  await generate(page, 1);
  const [record, text] = [await recordIn(page), await textIn(page)];
  record.main.source = { ...PUBLISHED, sha256: "0".repeat(64) };
  await ask(page, (widget, json) => void widget.openRecord(json), JSON.stringify(record));
  await click(page, ASK, DOWNLOAD);
  await expectPart(page, "error", "(00000000), which is not loaded");
  await expectText(page, text);
  expect(await picker(page, "Logits from").inputValue()).toBe("missing");
});

test("a record offers the download of its draft too", async () => {
  const page = await fromDisk();
  await generate(page, 1);
  const record = await recordIn(page);
  const { kind: _, ...draft } = ROUNDED;
  record.main.segments[0].setup.draft = { ...draft, lookahead: 4, start: 0 };
  await ask(page, (widget, json) => void widget.openRecord(json), JSON.stringify(record));
  await button(page, ASK).waitFor();
  expect(hub.requests).toEqual([]);
  await click(page, ASK, DOWNLOAD);
  // It has other tokens than the built-in model, which only the loaded draft can show.
  await expectPart(page, "message", "has another vocabulary");
});

test("the grading page offers an assignment's model", async () => {
  const task = JSON.parse(assignmentWith(["Why?"]));
  task.main.source = task.assignment.source = ROUNDED;
  // Its Content-Security-Policy allows the hub's own address, and not the stand-in's.
  const page = await launch(fileUrl("grade.html"), { before: answeringAs(hub) });
  await upload(page, "Choose the assignment", file("task.json", JSON.stringify(task)));
  await upload(page, "Choose the roster", file("roster.csv", "student\ns1"));
  await button(page, ASK).waitFor();
  expect(hub.requests).toEqual([]);
  await click(page, ASK, DOWNLOAD);
  await button(page, "Save expected runs").waitFor();
  await page.getByText("The assignment’s model is loaded.").waitFor();
  await expect.poll(() => page.evaluate(keptAddresses)).toContain("?tokenstep-folder");
  await page.reload();
  await upload(page, "Choose the assignment", file("task.json", JSON.stringify(task)));
  await page.getByText("needs no new download").waitFor();
});
