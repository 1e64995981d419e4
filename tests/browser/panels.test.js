import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  button,
  choose,
  click,
  expectShown,
  expectText,
  field,
  file,
  fileUrl,
  useChromium,
} from "../support/browser.js";
import { afterClicks, engine, PROMPT } from "../support/engine.js";
import { inProject, readText } from "../support/files.js";

const launch = await useChromium();
const open = (fragment, options) => launch(fileUrl("tokenstep.html", fragment), options);
const SAMPLE = "Sample next token";

test("a table is typed, mended, switched and opened from a file", async () => {
  const page = await open();
  await click(page, "Source");
  await choose(page, "Logits from", "Your own table");
  await page.locator("#table").fill("yes 0,66\nno x");
  await expectShown(page, "#table-error", /^Line 2/);
  expect(await page.locator("#table").inputValue()).toBe("yes 0,66\nno x");
  await page.locator("#table").fill("yes 0,66\nno 0,33");
  await expectShown(page, ".notice", "add up to 0.99");
  await expectShown(page, ".probabilities", "66.7%");
  await page.getByRole("radio", { name: "Logits" }).check();
  await expectShown(page, ".probabilities", "58.2%");
  await page
    .getByLabel("Open a table file")
    .setInputFiles(file("t.txt", Buffer.from("\uFEFFété\t90%\r\nhiver\t10%", "utf16le")));
  await expectShown(page, ".probabilities", /été[\s\S]*90.0%/);
});

test("the GPT-2 add-on loads from disk, and top-p runs over all of it", async () => {
  const page = await open({ temperature: 1, open: "source nucleus draws" });
  await choose(page, "Logits from", "Load the GPT-2 add-on…");
  await expectShown(page, "caption", "recorded from GPT-2");
  await expectShown(page, ".cut", "728 kept");
  await expectShown(page, ".rest", "49,529 others");
  await expectShown(page, "figcaption", "p = 0.9 keeps 728");
  const drawn = await page.locator(".tally td:nth-child(3)").allInnerTexts();
  expect(drawn.reduce((sum, count) => sum + Number(count), 0)).toBe(1000);
  await click(page, SAMPLE);
  await page.reload();
  await expectShown(page, "caption", "Last pick: step 1 (recorded from GPT-2)");

  const record = await page.locator("token-step").evaluate((widget) => widget.saveRecord());
  const teacher = await open({ open: "share" });
  await teacher.getByLabel("Open run record").setInputFiles(file("run.json", record));
  await expectShown(teacher, "[role=status]", "Replayed 1 step: identical.");
});

test("settings: presets, a runtime's defaults and refusals, the order, and the views", async () => {
  const table = "A 3\nB 2\nC 1\nD 0\nE -1";
  const page = await open({
    table,
    mode: "combined",
    temperature: 2,
    k: 0,
    p: 0.85,
    "min-p": 0.2,
    open: "settings stages runtimes maths",
  });
  await expectShown(page, "[data-panel=runtimes] tfoot", /Tokens left\s+4\s+2\s+3\s+2/);
  await expectShown(page, "[data-panel=stages] tfoot", /Tokens left\s+5\s+5\s+4\s+4/);
  expect(await page.getByRole("img", { name: "differs" }).count()).toBe(2);
  expect((await page.locator("math").allTextContents()).join()).toContain("=0.942≥0.85");
  await click(page, "Move Temperature later", "Move Temperature later");
  await expectShown(page, ".cut", "2 kept");

  await click(page, "Usual order");
  await choose(page, "Runtime", "Ollama");
  await click(page, "Load its defaults");
  expect([
    await field(page, "k").inputValue(),
    await field(page, "Temperature").inputValue(),
  ]).toEqual(["40", "0.8"]);
  await field(page, "Bias").fill("A=ban");
  await expectShown(page, "#more-bias-error", 'logitBias does not exist under runtime "ollama"');
  await click(page, "Code");
  expect(await field(page, "Temperature").inputValue()).toBe("0.2");
  expect(await page.locator(".error").count()).toBe(0);
});

test("one click compares four methods, and says why they part", async () => {
  const page = await open({ open: "compare" });
  await click(page, "Compare four methods");
  await expect
    .poll(() =>
      page
        .locator(".lane-text .drawn")
        .nth(3)
        .textContent()
        .then((text) => text.replace(/↵/g, "").length),
    )
    .toBe(200);
  const lane = await page.locator(".lane-text").nth(2).textContent();
  expect(lane.replace(/↵/g, "").replace("␣", " ")).toBe(
    PROMPT + engine.generate(PROMPT, "top-k", { k: 8 }, 42, 200).text,
  );
  await expectShown(
    page,
    "[part=parting]",
    /part at step \d+: same u = 0\.\d\d; greedy had removed .* in lane A/,
  );
  await expectShown(page, ".lane figcaption", "Tokens kept at each step: 8 to 8");
  expect(await page.locator("[data-panel=compare] table").count()).toBe(2);
  expect(await page.locator(".lane .marked").count()).toBe(4);

  await click(page, "Add tiny noise to one lane");
  await expectShown(page, ".lane summary", "Noise 0.05");
  await click(page, "Bring back the earlier lanes");
  await expectShown(page, ".lane summary", "Lane D");
});

test("a click shows an old table, a forced token branches, and the tree works by keyboard", async () => {
  const page = await open({ open: "branches sweep beam" });
  await click(page, "+50");
  await expectText(page, afterClicks(50));
  await page.locator('[data-depth="0"]').click();
  await expectShown(page, "caption", "Earlier pick: step 1");
  await expectShown(page, "[data-panel=branches]", /u was [\d.]+ away/);
  const other = page.locator("tr:not(.picked) button.token").first();
  const forced = PROMPT + (await other.textContent());
  await other.click();
  await click(page, SAMPLE);
  await expectText(page, afterClicks(1, forced));

  await page.getByRole("treeitem", { selected: true }).focus();
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await expectText(page, afterClicks(50));

  await click(page, "Draw 20 seeds", "Search");
  await expectShown(page, "[data-panel=sweep] .tree", /seed \d+/);
  await expectShown(
    page,
    "[data-panel=beam] .tree",
    engine.beamSearch(afterClicks(50), 3, 12).beams[0].score.toFixed(2).slice(1),
  );
});

test("a sweep or a beam tree says when the text or the settings have moved on", async () => {
  const page = await open({ open: "sweep beam" });
  const stalePanels = () =>
    page
      .locator("[data-panel]", { hasText: "from before your last change" })
      .evaluateAll((panels) => panels.map((panel) => panel.dataset.panel));
  await click(page, "Draw 20 seeds", "Search");
  await page.locator("[data-panel=sweep] [role=treeitem]").last().click();
  expect(await field(page, "Seed").inputValue()).not.toBe("42");
  expect(await stalePanels()).toEqual([]);
  await page.getByRole("radio", { name: "Greedy" }).check();
  await expect.poll(stalePanels).toEqual(["sweep"]);
  await click(page, SAMPLE);
  await expect.poll(stalePanels).toEqual(["sweep", "beam"]);
  await click(page, "Search");
  await expect.poll(stalePanels).toEqual(["sweep"]);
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
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    click(page, "Save run record"),
  ]);

  const friend = await launch(link);
  await expectShown(friend, "[role=status]", "Replayed 50 steps: identical.");
  await expectText(friend, text);
  const teacher = await open({ open: "share" });
  await teacher.getByLabel("Open run record").setInputFiles(await download.path());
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
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, name)]);
  expect(readFileSync(await download.path(), "utf8")).toMatch(start);
});

test("a file that cannot be opened loses nothing", async () => {
  const page = await open({ open: "source share" });
  await click(page, SAMPLE);
  const weights = readFileSync(inProject("dist/stories.gguf"));
  await page
    .getByLabel("Open a GGUF model")
    .setInputFiles(file("half.gguf", weights.subarray(0, 99_999)));
  await expectShown(page, "[role=status]", "half.gguf: The model file is cut short");
  await page.getByLabel("Open run record").setInputFiles(file("notes.json", "{"));
  await expectShown(page, "[role=status]", "notes.json: This is not a run record");
  await click(page, SAMPLE);
  await expectText(page, afterClicks(2));
});

test("a dropped model is used, can go in a lane, and is asked for after a reload", async () => {
  const page = await open({ open: "source compare" });
  const drop = async () => {
    await button(page, SAMPLE).waitFor();
    await page.locator("token-step").evaluate(
      (widget, base64) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(
          new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], "mine.gguf"),
        );
        widget.dispatchEvent(new DragEvent("drop", { dataTransfer }));
      },
      readFileSync(inProject("dist/shakespeare.gguf"), "base64"),
    );
  };
  await drop();
  await expectShown(page, "[role=status]", "Loaded the model shakespeare.");
  await click(page, SAMPLE, "Set up two lanes");
  await page.locator(".lane summary").last().click();
  await choose(page.locator(".lane").last(), "Model", "Live model: stories");
  await click(page, "Advance 200");
  await expectShown(page, "[part=parting]", "they use different models");
  await page.locator("progress").waitFor({ state: "detached" });
  await page.reload();
  await expectShown(page, "[role=status]", /another model, "shakespeare"/);
  await drop();
  await expectShown(page, "[role=status]", "Replayed 401 steps: identical.");
});
