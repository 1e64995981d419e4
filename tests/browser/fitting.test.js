// Long tokens and chats, held to the room that the screen has.

import { expect, test } from "vitest";
import { sized } from "../support/browser.js";
import { collisionsIn } from "../support/collisions.js";
import { button, click, downloaded, field, tab } from "../support/controls.js";
import { expectRead } from "../support/expectations.js";
import { tinyModel, vocabularyModel } from "../support/models.js";
import { linesOf, part, untilIdle } from "../support/screen.js";
import { generate, set } from "../support/script.js";
import { useCoursePage } from "../support/widgets.js";

const { launch, site, show } = await useCoursePage({ reducedMotion: "reduce" });

const RULE = "-".repeat(100);
// With logits as long as GPT-2's.
const TABLE = `␣internationalization -103
␣responsibilities -103.1
中华人民共和国国务院总理中华人民共和国 -103.3
${RULE} -103.5
␣a -103.7
↵${"␣".repeat(40)} -104
😀😀😀😀😀😀😀😀 -105`;
const LONG = `table="${TABLE}" reading="logits" temperature="1" p="0.95"`;
const WIDTHS = [1000, 640, 375];

/** A render follows a change of size by a frame or two. */
const expectClear = (locator, where) =>
  expect.poll(() => collisionsIn(locator), { message: where }).toEqual([]);

async function expectClearAtEachWidth(page, where) {
  for (const width of WIDTHS) {
    await page.setViewportSize({ width, height: 800 });
    await page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
    await expectClear(page.locator("token-step, token-quiz"), `${where} at ${width} px`);
  }
}

test("the measure finds a token that runs into its logit", async () => {
  const page = await show(`<token-step ${LONG}></token-step>`, sized(375, 800));
  await part(page, "row")
    .locator("bdi")
    .first()
    .evaluate(({ style }) => style.setProperty("translate", "6em"));
  expect(await collisionsIn(page.locator("token-step"))).toContain(
    "␣internationalization runs into −103.00",
  );
});

test("long tokens run into nothing in a table, its strip or any panel", async () => {
  const page = await show(`<token-step ${LONG} lanes="seed=1; seed=4" open=""></token-step>`);
  // The seed's first six draws land on both halves of the strip.
  for (const count of [0, 2, 4]) {
    await generate(page, count);
    await expectClearAtEachWidth(page, `after ${count} more draws`);
  }
  for (const open of [
    "maths draws nucleus stages runtimes",
    "branches",
    "sweep",
    "compare",
    "tries",
  ]) {
    await set(page, { open });
    if (open === "compare") await click(page, "Advance 1", "Why lane B parts");
    await untilIdle(page);
    await expectClearAtEachWidth(page, open);
  }
  await expectClearAtEachWidth(await show(`<token-quiz ${LONG}></token-quiz>`), "a quiz");
});

test("nor do a model's, in its row of tokens, its layers and its trees", async () => {
  const merges = [1, 2, 4, 8, 16, 32].map((half) => `${"-".repeat(half)} ${"-".repeat(half)}`);
  site.add("long.gguf", vocabularyModel({ merges }));
  const [long, longer] = [32, 64].map((length) => "-".repeat(length));
  const page = await show(`<token-step model="long.gguf" prompt="${longer}a${long}"
    bias="${longer}=9, ${long}=9" stop="${longer}b"></token-step>`);
  await generate(page, 3);
  for (const open of ["stopping patterns", "lens attention", "branches beam"]) {
    await set(page, { open });
    await untilIdle(page);
    await expectClearAtEachWidth(page, open);
  }
});

test("a token that is cut shows whole under the pointer and with the focus", async () => {
  const page = await show(`<token-step ${LONG}></token-step>`, sized(375, 800));
  const token = part(page, "row").getByTitle(RULE).locator("bdi");
  const isWhole = () => token.evaluate((own) => own.scrollHeight <= own.clientHeight + 1);
  const table = await part(page, "table").boundingBox();
  expect(await isWhole()).toBe(false);
  await token.click();
  expect([await isWhole(), await token.innerText()]).toEqual([true, RULE]);
  expect(await part(page, "table").boundingBox()).toEqual(table);
});

test.each([900, 375])("the SVG of a chart %i px wide holds them too", async (width) => {
  const page = await show(`<token-step ${LONG} open="share"></token-step>`, sized(width, 800));
  await generate(page, 6);
  const { buffer } = await downloaded(page, "Chart as SVG");
  const picture = await launch(site.page("chart.html", buffer));
  await expectClear(picture.locator("svg"));
  expect(await picture.locator("svg title").allTextContents()).toContain(RULE);
});

test.each([1000, 375])(
  "at %i px, Stop takes the place of Redo, and of no method",
  async (width) => {
    const page = await show("<token-step></token-step>", sized(width, 800));
    const redo = await button(page, "Redo").boundingBox();
    await page.locator("token-step").evaluate((widget) => void widget.generate(19_000));
    expect(await button(page, "Stop").boundingBox()).toEqual(redo);
    await click(page, "Stop");
    await button(page, "Redo").waitFor();
  },
);

test.each([
  [1280, 720, 7],
  [1024, 768, 8],
])("in full screen at %i by %i, a chat and %i lines of table fit", async (width, height, lines) => {
  site.add("tiny.gguf", tinyModel("llama-q8_0.gguf"));
  const page = await show(
    `<token-step model="tiny.gguf" source="chat" prompt="Why is the sky blue?"></token-step>`,
    sized(width, height),
  );
  const hidden = () =>
    page.locator("token-step").evaluate((it) => it.scrollHeight - it.clientHeight);
  async function expectTabsOnScreen() {
    const tabs = await part(page, "tabs").boundingBox();
    expect(tabs.y + tabs.height).toBeLessThanOrEqual(height + 0.5);
  }
  await click(page, "Full screen");
  await expectRead(part(page, "text")).toEqual(["Why is the sky blue?↵"]);
  await generate(page, 2);
  await expect.poll(hidden).toBe(0);
  expect(await part(page, "tokens").count()).toBe(0);
  expect(await linesOf(page).count()).toBeGreaterThanOrEqual(lines);
  const linesIn = (box) => box.clientHeight / Number.parseFloat(getComputedStyle(box).lineHeight);
  expect(await part(page, "text").evaluate(linesIn)).toBeCloseTo(5, 1);

  await field(page, "Question").fill("Why is it blue? ".repeat(5));
  await untilIdle(page);
  await expect.poll(hidden).toBe(0);

  const tokens = page.getByRole("button", { name: /^Tokens \d+/ });
  await tokens.click();
  await part(page, "tokens").waitFor();
  expect(await part(page, "text").innerText()).toContain("<|im_start|>assistant");
  await expectTabsOnScreen();
  await tab(page, "Model");
  await expectTabsOnScreen();

  await tab(page, "Sample");
  await tokens.click();
  await click(page, "Leave full screen");
  await button(page, "Full screen").waitFor();
  await part(page, "tokens").waitFor();
});
