import { expect, test } from "vitest";
import { fileUrl } from "../support/browser.js";
import { button, choose, click, field, file, picker, slider, upload } from "../support/controls.js";
import { afterClicks, PROMPT } from "../support/engine.js";
import { expectPart, expectText } from "../support/expectations.js";
import { ask, generate, savedBy } from "../support/script.js";
import { useWidget } from "../support/widgets.js";

const { open } = await useWidget();
const isOff = async (locator) => !(await locator.isEnabled());

test("a locked prompt outlasts a change of source", async () => {
  const page = await open({ locked: "prompt", prompt: "Mine" });
  for (const source of ["Your own table", "Model: stories (8-bit)"]) {
    await choose(page, "Logits from", source);
    expect(await field(page, "Prompt").inputValue()).toBe("Mine");
  }
  for (const name of [/GPT-2 add-on/, "The weather today is…"])
    expect(await isOff(page.getByRole("option", { name }))).toBe(true);
});

test.each([
  ["all", [true, true, true]],
  ["lanes", [true, true, true]],
  ["mode", [true, false, false]],
  ["noise", [false, true, false]],
])("locking %s rules out the lane presets that would break it", async (locked, expected) => {
  const page = await open({ locked, open: "compare" });
  const names = ["Compare four methods", "Add tiny noise to one lane", "Set up two lanes"];
  expect(await Promise.all(names.map((name) => isOff(button(page, name))))).toEqual(expected);
});

test("with all locked, the author's lanes still advance, and nothing else changes them", async () => {
  const page = await open({ locked: "all", lanes: "mode=greedy; mode=top-k; mode=top-p" });
  await click(page, "Advance 1", "A Greedy");
  await expectPart(page, "parting", "part at step 1");
  const controls = [
    button(page, "Add a lane"),
    button(page, "Remove"),
    picker(page, "Sampling method"),
  ];
  expect(await Promise.all(controls.map(isOff))).toEqual([true, true, true]);
});

test("locked lanes keep their settings, and a preset spares a lane's locked value", async () => {
  const lanes = "temperature=0.3; temperature=1.5";
  const page = await open({ locked: "lanes", lanes });
  await page.getByRole("button", { name: /^A / }).click();
  expect(await isOff(field(page, "Temperature"))).toBe(true);
  expect(await isOff(picker(page, "Model"))).toBe(true);
  const other = await open({ locked: "temperature", lanes });
  expect(await isOff(button(other, "Set up two lanes"))).toBe(true);
});

test("no preset, cut or tree gets round a lock", async () => {
  const page = await open({ locked: "p seed force", open: "settings sweep beam" });
  expect(await isOff(button(page, "Code"))).toBe(true);
  expect(await slider(page, "Tokens kept").count()).toBe(0);
  expect(await button(page, "Force a token").count()).toBe(0);
  await page.getByRole("tab", { name: "Tree" }).click();
  await page.getByRole("treeitem").filter({ hasText: "best" }).press("Enter");
  await page.getByRole("treeitem").filter({ hasText: "seed 51" }).last().press("Enter");
  await expectPart(page, "panel", "locked on this page");
  expect(await ask(page, ({ text, seed }) => [text, seed])).toEqual([PROMPT, "42"]);
});

test("a record that a reader opens keeps within the locks", async () => {
  const page = await open({ locked: "prompt source seed", open: "share" });
  const maker = await open();
  async function bring(fragment) {
    await maker.goto(fileUrl("tokenstep.html", fragment));
    await generate(maker, 5);
    await upload(page, "Open run record", file("run.json", await savedBy(maker)));
  }
  await bring({ prompt: "Another" });
  await expectPart(page, "message", "locked: Prompt");
  await bring({ source: "five", prompt: PROMPT });
  await expectPart(page, "message", "locked: Source");
  await expectText(page, PROMPT);
  await bring({ seed: 7 });
  await expectPart(page, "message", "Replayed 5 steps: identical");
  await expectText(page, afterClicks(5, PROMPT, 7));
  expect(await field(page, "Seed").inputValue()).toBe("42");
});
