import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  button,
  choose,
  click,
  downloaded,
  field,
  file,
  force,
  radio,
  SAMPLE,
  tab,
  upload,
} from "../support/controls.js";
import { afterClicks, engine, PROMPT } from "../support/engine.js";
import { expectPart, expectShown, expectText } from "../support/expectations.js";
import { inProject, readText } from "../support/files.js";
import { part, tokensInTable, untilIdle } from "../support/screen.js";
import { ask, savedBy } from "../support/script.js";
import { RUNTIMES_DIFFER, useWidget } from "../support/widgets.js";

const { launch, open, openFresh } = await useWidget();
const panel = (page, name) => page.getByRole("region", { name, exact: true });
const laneOf = (page, letter) => page.getByRole("group", { name: `Lane ${letter}`, exact: true });

test("a table is typed, mended, switched and opened from a file", async () => {
  const page = await open();
  await choose(page, "Logits from", "Your own table");
  await page.locator("#table").fill("yes 0,66\nno x");
  await expectShown(page, "#table-error", /^Line 2/);
  expect(await page.locator("#table").inputValue()).toBe("yes 0,66\nno x");
  await page.locator("#table").fill("yes 0,66\nno 0,33");
  await expectPart(page, "notice", "add up to 0.99");
  await expectPart(page, "table", "66.7%");
  await radio(page, "Logits").check();
  await expectPart(page, "table", "58.2%");
  const utf16 = Buffer.from("\uFEFFété\t90%\r\nhiver\t10%", "utf16le");
  await upload(page, "Open a table file", file("t.txt", utf16));
  await expectPart(page, "table", /été[\s\S]*90.0%/);
});

test("the GPT-2 add-on loads from disk, and top-p runs over all of it", async () => {
  const page = await open({ temperature: 1, open: "source nucleus draws" });
  await choose(page, "Logits from", "Load the GPT-2 add-on…");
  await expectShown(page, "caption", "recorded from GPT-2");
  await expectPart(page, "cut", "728 kept");
  // Of the 50,257 - 728 that are removed, the first has a row of its own.
  await expectPart(page, "sum", "49,528 others");
  await tab(page, "Maths");
  await expectShown(page, "figcaption", "p = 0.9 keeps 728");
  const drawn = page.getByRole("row", { name: /^Drawn/ }).getByRole("cell");
  await expect
    .poll(async () => (await drawn.allInnerTexts()).reduce((sum, count) => sum + Number(count), 0))
    .toBe(1000);
  await click(page, SAMPLE);
  await page.reload();
  await expectShown(page, "caption", "Last pick: step 1 (recorded from GPT-2)");

  const record = await savedBy(page);
  const teacher = await open({ open: "share" });
  await upload(teacher, "Open run record", file("run.json", record));
  await expectShown(teacher, "[role=status]", "Replayed 1 step: identical.");
});

test("settings: presets, a runtime's defaults and refusals, the order, and the views", async () => {
  const page = await open({ ...RUNTIMES_DIFFER, open: "settings stages runtimes maths" });
  await expectShown(page, "[data-panel=runtimes] tfoot", /Tokens left\s+4\s+2\s+3\s+2/);
  await expectShown(page, "[data-panel=stages] tfoot", /Tokens left\s+5\s+5\s+4\s+4/);
  expect(await page.getByRole("img", { name: "differs" }).count()).toBe(2);
  await tab(page, "Maths");
  expect((await page.locator("math").allTextContents()).join()).toContain("=0.942≥0.85");
  await tab(page, "Settings");
  await click(page, "Move Temperature later", "Move Temperature later");
  await expectPart(page, "cut", "2 kept");

  await click(page, "Usual order");
  await choose(page, "Runtime", "Ollama");
  await click(page, "Load its defaults");
  expect(await field(page, "k").inputValue()).toBe("40");
  expect(await field(page, "Temperature").inputValue()).toBe("0.8");
  await field(page, "Bias").fill("A=ban");
  await expectShown(page, "#more-bias-error", "Bias does not exist under Ollama");
  await click(page, "Code");
  expect(await field(page, "Temperature").inputValue()).toBe("0.2");
  expect(await part(page, "error").count()).toBe(0);
});

test("one click compares four methods, and says why they part", async () => {
  const page = await open({ open: "compare" });
  await click(page, "Compare four methods");
  await expectShown(laneOf(page, "A"), "p", "loops");
  await untilIdle(page);
  const texts = await page.getByRole("group", { name: /^Text of lane/ }).allTextContents();
  // A lane starts with the last words of the prompt.
  const drawn = texts.map((text) =>
    text
      .replace(/\u200B/g, "")
      .replace(/↵/g, "\n")
      .replace("␣", " ")
      .replace(/^…sat on the /, ""),
  );
  expect(drawn[0].length).toBeGreaterThanOrEqual(200);
  expect(drawn).toEqual(
    [
      ["greedy", {}],
      ["temperature", {}],
      ["top-k", { k: 8 }],
      ["top-p", { p: 0.9 }],
    ].map(([mode, params]) => engine.generate(PROMPT, mode, params, 42, drawn[0].length).text),
  );
  await expectShown(
    page,
    "[part=parting]",
    /part at step \d+: same u = 0\.\d\d; greedy had removed .* in lane A/,
  );
  await expectShown(laneOf(page, "C"), "figcaption", /^kept 8$/);
  await click(page, /^Why lane . parts/);
  expect(await page.getByRole("table").count()).toBe(2);
  expect(await part(page, "lane").locator(".marked").count()).toBe(4);

  await click(page, "Add tiny noise to one lane");
  await expectPart(page, "lane", "Noise 0.05");
  await click(page, "Bring back the earlier lanes");
  await expectShown(laneOf(page, "D"), "button", "Top-p 0.9");
});

test("a click shows an old table, a forced token branches, and the tree works by keyboard", async () => {
  const page = await open();
  await click(page, "+50");
  await expectText(page, afterClicks(50));
  await page.locator('[data-depth="0"]').click({ position: { x: 2, y: 8 } });
  await expectShown(page, "caption", "Earlier pick: step 1");
  await tab(page, "Tree");
  await expectPart(page, "panel", /u was [\d.]+ away/);
  await tab(page, "Sample");
  const other = (await tokensInTable(page)).find((token) => PROMPT + token !== afterClicks(1));
  await force(page, other);
  await click(page, SAMPLE);
  await expectText(page, afterClicks(1, PROMPT + other));

  await tab(page, "Tree");
  await page.getByRole("treeitem", { selected: true }).focus();
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await expectText(page, afterClicks(50));

  await click(page, "Seed sweep");
  await expectPart(panel(page, "Seed sweep"), "tree", /seed \d+/);
  await click(page, "Beam search");
  await page.getByRole("checkbox", { name: "After the text's drawn tokens (50)" }).check();
  const [best] = engine.beamSearch(afterClicks(50), 3, 12).beams;
  await expectPart(panel(page, "Beam search"), "tree", best.score.toFixed(2).slice(1));
});

test("a saved record and a share link replay in another profile", async () => {
  const page = await open({ open: "share" });
  await click(page, "New seed");
  const seed = await field(page, "Seed").inputValue();
  await expectShown(page, "[role=status]", `The new seed is ${seed}.`);
  await click(page, "+50");
  const text = afterClicks(50, PROMPT, seed);
  await expectText(page, text);
  await click(page, "Copy share link");
  const link = await page.locator("#output").inputValue();
  const record = await downloaded(page, "Save run record");

  const friend = await launch(link);
  await expectShown(friend, "[role=status]", "Replayed 50 steps: identical.");
  await expectText(friend, text);
  const teacher = await open({ open: "share" });
  await upload(teacher, "Open run record", record);
  await expectShown(teacher, "[role=status]", "Replayed 50 steps: identical.");
  await teacher.locator("#paste").fill(readText("tests/fixtures/link-v1.txt"));
  await click(teacher, "Replay");
  await expectShown(teacher, "[role=status]", "Replayed 100 steps (1 forced by hand): identical.");
});

test.each([
  ["Table as CSV", /^\uFEFFtoken,id,logit/],
  ["Run as CSV", /^\uFEFFstep,token.*\r\n1,/],
  ["Chart as SVG", /^<svg /],
])("%s downloads", async (name, start) => {
  const page = await open({ open: "share" });
  await click(page, SAMPLE);
  expect(String((await downloaded(page, name)).buffer)).toMatch(start);
});

test("a file that cannot be opened loses nothing", async () => {
  const page = await open({ open: "source share" });
  await click(page, SAMPLE);
  const weights = readFileSync(inProject("dist/stories.gguf"));
  await upload(page, "Open a GGUF model", file("half.gguf", weights.subarray(0, 99_999)));
  await expectShown(page, "[role=status]", "half.gguf: The model file is cut short");
  await tab(page, "Share");
  await upload(page, "Open run record", file("notes.json", "{"));
  await expectShown(page, "[role=status]", "notes.json: This is not a run record");
  await click(page, SAMPLE);
  await expectText(page, afterClicks(2));
});

function dropModel(widget, base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([bytes], "mine.gguf"));
  widget.dispatchEvent(new DragEvent("drop", { dataTransfer }));
}

test("a dropped model is used, can go in a lane, outlives a reload, and is asked for once it has gone", async () => {
  const page = await openFresh({ open: "source compare" });
  const drop = async () => {
    await button(page, "Undo").waitFor();
    await ask(page, dropModel, readFileSync(inProject("dist/shakespeare.gguf"), "base64"));
  };
  await drop();
  await expectShown(page, "[role=status]", "Loaded the model shakespeare (8-bit).");
  await click(page, SAMPLE);
  await tab(page, "Compare");
  await click(page, "Set up two lanes", /^B /);
  await choose(laneOf(page, "B"), "Model", "Model: stories (8-bit)");
  await click(page, "Advance 200");
  await expectShown(page, "[part=parting]", "they use different models");
  await untilIdle(page);
  await page.reload();
  await button(page, "Undo").waitFor();
  await expect.poll(() => page.getByText("they use different models").count()).toBe(1);
  await page.addInitScript(() => indexedDB.deleteDatabase("tokenstep"));
  await page.reload();
  await expectShown(page, "[role=status]", /"shakespeare", is not open.*Open its file again/s);
  await drop();
  await expectShown(page, "[role=status]", "Replayed 401 steps: identical.");
});
