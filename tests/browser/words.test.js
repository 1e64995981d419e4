// The model of words, from its add-on, and the merges of a prompt's tokens.

import { expect, test } from "vitest";
import { fileUrl, useChromium, useSite, widgetWith } from "../support/browser.js";
import { choose, click, field, file, SAMPLE, upload } from "../support/controls.js";
import { load } from "../support/engine.js";
import { expectCount, expectPart, expectRead, expectText } from "../support/expectations.js";
import { inProject } from "../support/files.js";
import { wordsAssignment } from "../support/homework.js";
import { part } from "../support/screen.js";
import { generate, linkOf, set, untilReady } from "../support/script.js";

const open = await useChromium();
const site = await useSite();
const words = await load({ model: inProject("dist/stories-words.gguf") });
const PROMPT = "The cat sat on the";
const after = (count) =>
  PROMPT + words.generate(PROMPT, "top-p", { temperature: 0.7, p: 0.9 }, 42, count).text;

test("from disk, the menu loads it with no question, and a reload, a link and the embed code find it", async () => {
  const page = await open(fileUrl("tokenstep.html"));
  await choose(page, "Logits from", "Model: stories-words (8-bit)");
  await expectCount(part(page, "prompt-token"), 5);
  await generate(page, 6);
  await expectText(page, after(6));
  const link = await linkOf(page);
  await page.reload();
  await untilReady(page);
  await generate(page, 1);
  await expectText(page, after(7));

  const other = await open(link);
  await untilReady(other);
  await generate(other, 2);
  await expectText(other, after(8));
  await set(other, { open: "embed" });
  const code = await other.getByRole("textbox", { name: /^One tag/ }).inputValue();
  expect(code).toMatch(/ source="words".* add-ons="\.\/"/);
  expect(code).not.toContain("model=");
  await other.getByText("tokenstep-words.js").waitFor();
});

test("a lane, a second table and a quiz share one download, and it is named if it is missing", async () => {
  const body = `${widgetWith('id="lanes" prompt="One day" lanes="mode=greedy; source=words mode=greedy"')}
    <token-step id="beside" show="model" prompt="Once upon a" beside="source=words"></token-step>
    <token-quiz source="words" prompt="Once upon a" ask="pick" mode="greedy"></token-quiz>`;
  let [requests, isMissing] = [0, true];
  const before = (blank) =>
    blank.route("**/tokenstep-words.js", (route) => {
      requests++;
      return isMissing ? route.abort() : route.continue();
    });
  const page = await open(site.page("words.html", body), { before });
  for (const each of await page.locator("token-step, token-quiz").all())
    await each.getByText("Could not load tokenstep-words.js").first().waitFor();

  [requests, isMissing] = [0, false];
  await page.reload();
  await untilReady(page);
  await expectPart(part(page.locator("#beside"), "side").last(), "row", "␣time");
  await page.locator("token-quiz").getByText("␣time").first().waitFor();
  await click(page.locator("#lanes"), "Advance 200");
  const { text } = words.generate("One day", "greedy", {}, 0, 3);
  await expectPart(part(page, "lane").last(), "lane-text", text);
  expect([requests, await part(page, "error").count()]).toEqual([1, 0]);
});

test("a token's merges open by pointer and by keys, and follow what is typed", async () => {
  const page = await open(fileUrl("tokenstep.html", { source: "words", prompt: "é the" }));
  const [tokens, merges] = [part(page, "prompt-token").getByRole("button"), part(page, "merges")];
  await tokens.last().click();
  // By their places in the file's list.
  await expectRead(merges.getByRole("row")).toEqual([
    "Bytes ␣ t h e",
    "Merge 1 h + e",
    "Merge 2 ␣ + t",
    "Merge 7 ␣t + he",
  ]);
  await page.keyboard.press("Home");
  await expectPart(page, "merges", /“<0xC3>” is a single byte.*takes several bytes: <0xC3>/s);
  await field(page, "Prompt").fill("Once");
  await expectPart(page, "merges", "“Once” starts as 4 bytes");
  for (const [lang, words] of [
    ["es", "Fusión"],
    ["zh", "合并"],
  ]) {
    await set(page, { lang });
    await merges.getByRole("rowheader", { name: words }).first().waitFor();
  }
  await tokens.first().press("Escape");
  await expectCount(merges, 0);
  await page.keyboard.press("Enter");
  await expectCount(merges, 1);
  await set(page, { source: "model" });
  await expectCount(merges, 0);
});

test("the lesson's other figures work while it is on its way", async () => {
  const before = (blank) => blank.route("**/tokenstep-words.js", () => {});
  const page = await open("about:blank", { before });
  await page.goto(site.url("index.html"), { waitUntil: "domcontentloaded" });
  await click(page.locator("#seeds"), SAMPLE);
  await expectPart(page.locator("#seeds"), "explanation", "is picked");
});

test("the grading page finds it", async () => {
  const { task, submission } = wordsAssignment(words, "ann");
  const page = await open(fileUrl("grade.html"));
  await upload(page, "Choose the assignment", file("task.json", task));
  await upload(page, "Choose the roster", file("roster.csv", "student\nann"));
  await upload(page, "Choose a zip or files", file("ann.json", submission));
  await page.getByRole("cell", { name: "pass", exact: true }).waitFor();
});
