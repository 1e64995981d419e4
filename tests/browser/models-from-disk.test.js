// A model's folder, and files that take the place of an address.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { SCRIPT, sized, useChromium, useSite } from "../support/browser.js";
import { button, click, SAMPLE, upload } from "../support/controls.js";
import { load } from "../support/engine.js";
import { expectCount, expectPart, expectRead } from "../support/expectations.js";
import { inProject } from "../support/files.js";
import { tinyFolder } from "../support/folders.js";
import { useModelHost } from "../support/model-host.js";
import { tinyModel } from "../support/models.js";
import { messagesOn, part } from "../support/screen.js";
import { generate, recordIn, untilReady } from "../support/script.js";

const launch = await useChromium(sized(1100, 800));
const site = await useSite();
const host = await useModelHost(tinyModel("llama-bf16.gguf"));

const FILE = inProject("tests/fixtures/subword/llama-bf16.gguf");
const OTHER = inProject("tests/fixtures/subword/qwen3-f32.gguf");
const FOLDER = tinyFolder("qwen2");
const PICK = "Open the model…";
const hashOf = async (model, precision) => (await load({ model, precision })).model.sha256;

async function fromDisk(tags) {
  site.page("disk.html", SCRIPT + tags);
  const page = await launch(pathToFileURL(join(site.folder, "disk.html")).href);
  await untilReady(page);
  return page;
}

async function pick(page, label, files) {
  const asked = page.waitForEvent("filechooser");
  await button(page, label).first().click();
  await (await asked).setFiles(files);
}

/** As from the desktop, which alone can drop a folder. */
async function drop(page, files) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 400, y: 200, data });
}

const expectSource = (page) => expect.poll(async () => (await recordIn(page)).main.source);

test("a folder opens when chosen, and mends its run when dropped, whole or as files", async () => {
  const page = await fromDisk('<token-step open="source" precision="8-bit"></token-step>');
  await drop(page, [join(tinyFolder("llama"), "model.safetensors")]);
  await expectPart(page, "message", /^model\.safetensors: .*config\.json/);
  await upload(page, "Open a model's folder", FOLDER);
  const sha256 = await hashOf(FOLDER, "8-bit");
  await expectSource(page).toEqual({ kind: "model", name: "qwen2", sha256, precision: "8-bit" });
  await generate(page, 2);
  for (const mend of [
    () => drop(page, [FOLDER]),
    () =>
      drop(
        page,
        readdirSync(FOLDER).map((name) => join(FOLDER, name)),
      ),
    () => pick(page, "Open its folder…", FOLDER),
  ]) {
    await page.reload();
    // Loose files have no folder to name their model after.
    await expectPart(page, "message", /its model, "(qwen2|model)", is not open/);
    await mend();
    await expectPart(page, "message", "Replayed 2 steps: identical.");
  }
});

test("from disk, one file takes the place of `model` in every widget, under a lock too", async () => {
  const page = await fromDisk(`<token-step model="llama-bf16.gguf" locked="source"></token-step>
    <token-step model="llama-bf16.gguf" precision="8-bit"></token-step>`);
  const said = `A page that is opened from disk cannot fetch llama-bf16.gguf. If you have that file, open it here. ${PICK}`;
  await expectRead(part(page, "message")).toEqual([said, said]);
  await drop(page, [OTHER]);
  await expectPart(page, "message", "qwen3-f32.gguf is not the file");
  await pick(page, PICK, FILE);
  await expectCount(part(page, "table"), 2);
  expect(await button(page, PICK).count()).toBe(0);
  await expectSource(page).toMatchObject({ sha256: await hashOf(FILE) });
  await button(page, SAMPLE).first().click();

  await page.reload();
  await expectCount(part(page, "table"), 2);
  expect(await button(page, PICK).count()).toBe(0);
  await drop(page, [OTHER]);
  await expectPart(page, "message", "source is locked");
});

test("so it does for a lane's model, and for a listed one", async () => {
  const page = await fromDisk(
    '<token-step models="b.gguf" lanes="model=a.gguf; model=a.gguf precision=8-bit"></token-step>',
  );
  await expect.poll(() => messagesOn(page)).toEqual([expect.stringContaining("fetch a.gguf")]);
  await pick(page, PICK, FILE);
  await expect
    .poll(async () => (await recordIn(page)).lanes.map(({ source }) => source.sha256))
    .toEqual([await hashOf(FILE), await hashOf(FILE, "8-bit")]);
  await page.getByRole("combobox", { name: "Logits from" }).selectOption("listed:b.gguf");
  await pick(page, PICK, OTHER);
  await expectSource(page).toMatchObject({ sha256: await hashOf(OTHER) });
});

test("a host without CORS is named as the cause, and can be tried again", async () => {
  host.headers["Access-Control-Allow-Origin"] = "https://elsewhere.invalid";
  const page = await fromDisk(`<token-step model="${host.address("m")}"></token-step>`);
  await expect
    .poll(() => messagesOn(page))
    .toEqual([expect.stringMatching(/CORS.*Open the model/)]);
  host.headers = {};
  await click(page, "Try again");
  await part(page, "table").waitFor();
});
