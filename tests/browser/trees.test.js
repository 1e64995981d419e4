// The trees, and the other views that work something out from the step on screen.

import { expect, test } from "vitest";
import { sized } from "../support/browser.js";
import { choose, click, field, tab } from "../support/controls.js";
import { afterClicks, engine, PROMPT } from "../support/engine.js";
import { expectPart, expectRead, expectText } from "../support/expectations.js";
import { part, readAll } from "../support/screen.js";
import { RUNTIMES_DIFFER, UNFILTERED, useWidget } from "../support/widgets.js";

const { open } = await useWidget(sized(800, 700));
const items = (page) => page.getByRole("treeitem");

test("the sweep counts the seeds that reach each word, and a chosen line opens", async () => {
  const seedsOf = Map.groupBy(
    Array.from({ length: 20 }, (_, i) => 42 + i),
    (seed) => /^\w+/.exec(afterClicks(24, PROMPT, seed).slice(PROMPT.length))[0],
  );
  const remarks = [...seedsOf].map(
    ([word, seeds]) => `${word} ${seeds.length > 1 ? `${seeds.length} seeds` : `seed ${seeds[0]}`}`,
  );
  const page = await open({ open: "sweep" });
  await expectRead(part(page, "remark")).toEqual(expect.arrayContaining(remarks));
  expect(await part(page, "remark").count()).toBe(seedsOf.size);

  for (const [word, [seed]] of [...seedsOf].slice(1, 3)) {
    await items(page)
      .filter({ has: page.getByText(word, { exact: true }) })
      .last()
      .click();
    await expectText(page, PROMPT + word);
    expect(await field(page, "Seed").inputValue()).toBe(String(seed));
    await expectRead(page.getByRole("treeitem", { selected: true })).toEqual([
      expect.stringContaining(word),
    ]);
    await expectPart(page, "panel", `The text is now ${PROMPT}${word}`);
  }
  await click(page, "Undo", "Undo");
  await expectText(page, PROMPT);
  expect(await field(page, "Seed").inputValue()).toBe("42");
});

test("a sweep from inside a word names the whole word", async () => {
  const page = await open({ open: "sweep", prompt: "One day, Lily sa" });
  await expectRead(part(page, "remark")).toContainEqual(
    expect.stringMatching(/^saw .* \d+ seeds$/),
  );
});

test("on a phone, eight beams and their scores are in sight, and one opens for stepping", async () => {
  const page = await open({ open: "beam" }, sized(360, 740));
  await expectRead(part(page, "remark")).toContainEqual(expect.stringMatching(/^best −\d/));
  expect(await part(page, "tree").evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);

  await choose(page, "Width", "8");
  await choose(page, "Characters", "40");
  await page.reload();
  const { beams } = engine.beamSearch(PROMPT, 8, 40);
  await expectRead(part(page, "beam")).toEqual(
    beams.map(({ text, score }, rank) => `${rank + 1} ${text.trim()} −${(-score).toFixed(2)}`),
  );
  const { x, y, width, height } = await part(page, "beam").last().boundingBox();
  expect([x + width < 360, y + height < 740]).toEqual([true, true]);
  const box = await part(page, "tree").boundingBox();
  const rights = await part(page, "remark").evaluateAll((all) =>
    all.map((remark) => remark.lastElementChild.getBoundingClientRect().right),
  );
  expect(Math.max(...rights)).toBeLessThanOrEqual(box.x + box.width + 0.5);
  await part(page, "beam").nth(1).press("Enter");
  await expectText(page, PROMPT + beams[1].text);
  expect(await part(page, "beam").nth(1).getAttribute("aria-current")).toBe("true");
  await tab(page, "Share");
  await click(page, "Embed");
  expect(await page.getByRole("textbox", { name: /^One tag/ }).inputValue()).toMatch(
    / beam-width="8" beam-length="40".* open="beam"/,
  );
});

test.each([
  ["es", /^Tras “.+ Puntuación 1 table\. \(terminado\) −3,57 .+frente a −4,83/],
  ["zh", /^接在“.+ 分数 1 table\. （已结束） −3\.57 .+束宽为 1 时为 −4\.83/],
])("the beams are ranked in %s", async (lang, expected) => {
  const page = await open({ show: "beam", stop: ".", lang });
  await expectRead(page.locator("[aria-busy=false]")).toEqual([expect.stringMatching(expected)]);
});

test("a tree is drawn with children to the right, and is walked by keyboard", async () => {
  const page = await open({ open: "beam" });
  await items(page).first().focus();
  const focused = () => items(page).and(page.locator(":focus"));
  const parent = await focused().boundingBox();
  await page.keyboard.press("ArrowRight");
  expect(await focused().getAttribute("aria-level")).toBe("2");
  expect((await focused().boundingBox()).x).toBeGreaterThan(parent.x + parent.width);
  await page.keyboard.press("ArrowLeft");
  expect(await focused().boundingBox()).toEqual(parent);

  await items(page).filter({ hasText: "best" }).press("Enter");
  await expectText(page, PROMPT + engine.beamSearch(PROMPT, 3, 12).beams[0].text);
  await click(page, "Show its table");
  await expectPart(page, "table", "Last pick: step 12");
});

test("a thousand draws pile up against the expected counts", async () => {
  const table = "yes 70%\nno 30%";
  const page = await open({ table, ...UNFILTERED, open: "draws" });
  const us = Array.from(
    { length: 1000 },
    (_, position) => engine.sample([0], "greedy", {}, 42, { position }).u,
  );
  const yes = us.filter((u) => u < 0.7).length;
  const rows = page.getByRole("table", { name: "Draw 1,000 times" }).getByRole("row");
  await expectRead(rows).toEqual([
    "Token yes no",
    `Drawn ${yes} ${1000 - yes}`,
    "Expected 700.0 300.0",
  ]);
  const heights = await part(page, "pile").evaluateAll((all) =>
    all.map((pile) => Number.parseFloat(getComputedStyle(pile, "::before").height)),
  );
  expect(heights[0] / heights[1]).toBeCloseTo(yes / (1000 - yes), 1);
});

test("each runtime uses its own order, whatever the reader's", async () => {
  const page = await open({ ...RUNTIMES_DIFFER, open: "runtimes", order: "top-p temperature" });
  await expectPart(page, "panel", /its own order[\s\S]*Tokens left\s+4\s+2\s+3\s+2/);
});

test.each([
  [
    { renormalize: "proportional", "typical-p": 0.9, bias: "A=1", "frequency-penalty": 1 },
    /Only llama\.cpp takes/,
  ],
  [{ bias: "A=1", p: 1, k: 0, "min-p": 0 }, /Those that take these settings keep the same/],
])("runtimes that refuse %j are not said to agree", async (settings, verdict) => {
  const page = await open({ table: "A 3\nB 2", mode: "combined", open: "runtimes", ...settings });
  await expectPart(page, "panel", verdict);
  expect((await readAll(part(page, "panel"))).join()).not.toContain("all keep");
});
