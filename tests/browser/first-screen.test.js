// @module-tag fast

import { expect, test } from "vitest";
import { fileUrl, sized } from "../support/browser.js";
import { button, click, field, radio, SAMPLE, slider } from "../support/controls.js";
import { afterClicks, engine, PROMPT } from "../support/engine.js";
import { expectPart, expectShown, expectText } from "../support/expectations.js";
import { part, tokensInTable, untilIdle } from "../support/screen.js";
import { ask, generate, textIn } from "../support/script.js";
import { useWidget } from "../support/widgets.js";

const { open, openFresh } = await useWidget();

test("from disk, offline, with no request: type, click, undo, change mode, reset", async () => {
  const requests = [];
  const before = (blank) => blank.on("request", (request) => requests.push(request.url()));
  const page = await openFresh({}, { offline: true, before });
  const typed = "The cat sat on the";
  await field(page, "Prompt").fill(typed);
  await click(page, SAMPLE, SAMPLE, SAMPLE);
  await expectText(page, afterClicks(3, typed));
  await click(page, "Undo");
  await expectText(page, afterClicks(2, typed));
  await click(page, "+50");
  const soFar = afterClicks(52, typed);
  await expectText(page, soFar);

  await radio(page, "Greedy").check();
  expect(await page.getByRole("slider").count()).toBe(0);
  await click(page, "+50");
  const whole = soFar + engine.generate(soFar, "greedy", {}, 0, 50).text;
  await expectText(page, whole);
  await click(page, "Reset");
  await expectText(page, typed);
  await click(page, "Undo");
  await expectText(page, whole);
  expect(requests).toEqual([fileUrl("tokenstep.html").replace("#", "")]);
});

test("the table and the strip show the lecture's numbers", async () => {
  const page = await open({ source: "cat", temperature: 1, seed: 0 }, sized(800, 600));
  await expectShown(page, "caption", /^Next token: not drawn yet/);
  await click(page, SAMPLE);
  const rows = await page.locator("[part~=row], [part~=cut]").allInnerTexts();
  expect(rows.map((row) => row.replace(/\s+/g, " ").trim())).toEqual([
    "mat 5.00 56.3% 56.3% 56.3% 57.1%",
    "floor ✓ 4.20 25.3% 25.3% 81.6% 25.7%",
    "sofa 3.80 17.0% 17.0% 98.6% 17.2%",
    "Top-p cut: 3 kept, as the total reaches 90%",
    "roof 1.20 1.3% 1.3% 99.9% 0% ✕ top-p",
    "banana −1.00 0.1% 0.1% 100% 0% ✕ top-p",
  ]);
  expect(await page.getByRole("img", { name: "removed by top-p" }).count()).toBe(2);
  await expectPart(
    page,
    "explanation",
    "The random number u = 0.64 fell in the range of “floor”: 0.57 to 0.83. At 25.7%, it beat “mat” at 57.1%.",
  );
  // The strip stands upright, with 0 at its top.
  const range = await part(page, "strip").locator("> div").boundingBox();
  const marker = await part(page, "marker").boundingBox();
  expect((marker.y + marker.height / 2 - range.y) / range.height).toBeCloseTo(0.637, 2);
  await expectShown(page, "[aria-live]", /^Step 1: floor, probability 25.7%/);
});

test("a slider reshapes the table and uses up no draw", async () => {
  const page = await open();
  await click(page, SAMPLE);
  await expectShown(page, "caption", /^Last pick/);
  await slider(page, "p slider").fill("0");
  await expectPart(page, "cut", "1 kept");
  await expectShown(page, "caption", /^Next character/);
  await slider(page, "p slider").fill("0.9");
  await click(page, SAMPLE, "Show all");
  await expectText(page, afterClicks(2));
  expect(new Set(await tokensInTable(page)).size).toBe(engine.vocabulary.length);
});

test("bars glide after a key, and follow a drag at once", async () => {
  const page = await open();
  const glide = () =>
    expect.poll(() =>
      part(page, "bar")
        .first()
        .evaluate((bar) => Number.parseFloat(getComputedStyle(bar).transitionDuration)),
    );
  const handle = slider(page, "p slider");
  const { x, y, width } = await handle.boundingBox();
  await page.mouse.move(x + 0.8 * width, y + 12);
  await page.mouse.down();
  await page.mouse.move(x + 0.4 * width, y + 12, { steps: 3 });
  await glide().toBe(0);
  await page.mouse.up();
  await handle.press("ArrowRight");
  await glide().toBeGreaterThan(0);
});

test.each([
  ["Seed", "-3", /whole number from 0 .* got "-3"/, "42"],
  ["p", "1.5", /from 0 to 1; got 1.5/, "0,9"],
  ["Temperature", "hot", /Type a number; got "hot"/, "0.7"],
])("a bad %s gets a message beside it, and the text stays", async (name, bad, message, good) => {
  const page = await open();
  await click(page, SAMPLE);
  await field(page, name).fill(bad);
  await expectShown(page, `#${await field(page, name).getAttribute("aria-describedby")}`, message);
  await button(page, SAMPLE).click({ force: true });
  expect(await field(page, name).inputValue()).toBe(bad);
  await field(page, name).fill(good);
  await click(page, SAMPLE);
  await expectText(page, afterClicks(2));
});

test.each([640, 320])(
  "at %i px the button never moves, and nothing scrolls sideways",
  async (width) => {
    const page = await open({}, sized(width, 580));
    const place = await button(page, SAMPLE).boundingBox();
    for (const mode of ["Top-p", "Greedy", "Temperature", "Top-k"]) {
      await page.getByRole("radio", { name: mode }).check();
      await click(page, "+50", "+50", SAMPLE);
      await untilIdle(page);
      expect(await button(page, SAMPLE).boundingBox()).toEqual(place);
      const size = await part(page, "widget").evaluate((box) => [
        box.scrollWidth,
        box.offsetHeight,
      ]);
      expect(size[0]).toBeLessThanOrEqual(width);
      if (width === 640) expect(size[1]).toBeLessThanOrEqual(580);
    }
  },
);

test("what the model no longer sees is struck through, and a skipped character is named", async () => {
  const page = await open({ prompt: `😀${PROMPT.repeat(14)}` });
  await expectPart(page, "notice", /Skipped "😀"/);
  const struck = await part(page, "text").evaluate((box) =>
    [...box.querySelectorAll("span")]
      .filter((span) => getComputedStyle(span).textDecorationLine === "line-through")
      .map((span) => span.textContent),
  );
  expect(struck.join("")).toBe(`😀${PROMPT.repeat(14).slice(0, 128)}`);
});

test("in a long run, a click on any character opens its own table", async () => {
  const page = await open();
  await generate(page, 1000);
  // Characters of one tint share a span, so a click must tell them apart by place.
  const tints = await part(page, "text").evaluate((box) =>
    [...box.querySelectorAll("span")].map((span) => [
      span.className,
      span.nextElementSibling?.className,
    ]),
  );
  expect(tints.length).toBeGreaterThan(100);
  expect(tints.filter(([own, next]) => own === next)).toEqual([]);
  // Where the character is drawn, found by counting through the text. A newline has a mark too.
  const centreOf = (depth) =>
    part(page, "text").evaluate((box, left) => {
      const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
      for (let node = walker.nextNode(); node; node = walker.nextNode()) {
        const offset = [...node.data].findIndex((letter) => letter !== "\n" && left-- === 0);
        if (offset < 0) continue;
        const range = new Range();
        range.setStart(node, offset);
        range.setEnd(node, offset + 1);
        box.scrollTop += range.getBoundingClientRect().top - box.getBoundingClientRect().top - 9;
        const { x, y, width, height } = range.getClientRects()[0];
        return [x + width / 2, y + height / 2];
      }
    }, PROMPT.length + depth);
  const newline = (await textIn(page)).indexOf("\n");
  expect(newline).toBeGreaterThan(0);
  const newlineDepth = newline - PROMPT.length;
  for (const depth of [57, 58, 0, 99, 100, newlineDepth, newlineDepth + 1, 473, 799, 990]) {
    await page.mouse.click(...(await centreOf(depth)));
    await expectShown(page, "caption", new RegExp(`step ${depth + 1} `));
  }
});

test("a long run shows progress and can be stopped", async () => {
  const page = await open();
  // Inside the page, so that the outcome does not depend on how fast the run is.
  const [progress, text] = await ask(page, async (widget) => {
    const finished = widget.generate(20_000);
    const find = (selector) => widget.shadowRoot.querySelector(selector);
    while (!find("progress")) await new Promise(requestAnimationFrame);
    const { value } = find("progress");
    find("button[aria-label=Stop]").click();
    await finished;
    return [value, widget.text];
  });
  expect(progress).toBeGreaterThan(0);
  expect(text.length).toBeLessThan(20_000);
  expect(text).toBe(afterClicks(text.length - PROMPT.length));
});

test("a reload loses nothing, not even a bad value", async () => {
  const page = await open();
  await click(page, "+50");
  await expectText(page, afterClicks(50));
  await field(page, "p").fill("oops");
  await page.reload();
  await expectText(page, afterClicks(50));
  expect(await field(page, "p").inputValue()).toBe("oops");
});
