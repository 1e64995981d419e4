// The plain view in a page, the draw on a phone, and what a figure can leave out.

import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.js";
import { sized } from "../support/browser.js";
import { button, click, field, picker, SAMPLE, slider, tab } from "../support/controls.js";
import { engine } from "../support/engine.js";
import { expectPart, expectRead, expectText } from "../support/expectations.js";
import { part, rowsOf } from "../support/screen.js";
import { ask, set, textIn, untilReady } from "../support/script.js";
import { useWidget } from "../support/widgets.js";

const { open, launch } = await useWidget({ reducedMotion: "reduce" });
const PROMPT = "The cat sat on the ";
const TERMS = /logit|perplex|seed|temperature|top-|softmax|probabilit|prompt|token|\bu =|[␣↵]/i;

test("a beginner writes, tries again, opens the whole table and comes back", async () => {
  const page = await open({ view: "plain", seed: 43, theme: "dark" });
  const widget = page.locator("token-step");
  // With no cut, and at the model's own temperature.
  const drawn = (seed, count) =>
    PROMPT + engine.generate(PROMPT, "temperature", { temperature: 1 }, seed, count).text;
  await button(page, "Finish the sentence").dblclick();
  await expectText(page, drawn(43, "rope.".length));
  await click(page, "Try again", SAMPLE);
  await expectRead(part(page, "pick")).toEqual(["d"]);
  await expectPart(page, "explanation", "A weighted lottery drew “d”. It would do so about");
  expect((await widget.ariaSnapshot()).replace(SAMPLE, "")).not.toMatch(TERMS);
  await expectAccessible(page);

  await click(page, "Show the whole table");
  await expectPart(page, "explanation", "fell in the range of “d”");
  await page.reload();
  await tab(page, "Share");
  await click(page, "Embed");
  expect(await field(page, "One tag, with tokenstep.js beside your page").inputValue()).toMatch(
    /mode="temperature" seed="44" temperature="1".* view="plain"/,
  );
  await picker(page, "Opens on").selectOption("Sample");
  await expect.poll(() => page.locator("#embed-tag").inputValue()).not.toContain("view=");
  await click(page, "Plain view");
  await expectRead(part(page, "earlier-try")).toEqual([`${PROMPT}rope.`]);

  await click(page, "Finish the sentence", "Stop");
  await button(page, "Finish the sentence").waitFor();
  const stopped = await textIn(page);
  expect([stopped, stopped.at(-1) === "."]).toEqual([
    drawn(44, stopped.length - PROMPT.length),
    false,
  ]);
  await click(page, "Undo");
  await expectText(page, drawn(44, 1));
});

test("on a phone, a beginner finds the view, types a start, and sends a link that opens on it", async () => {
  const page = await open({ source: "words" }, sized(375, 667));
  const { y, height } = await button(page, "Plain view").boundingBox();
  expect(y + height).toBeLessThan(667);
  await click(page, "Plain view");
  await part(page, "text").click();
  await field(page, "Type your own start").fill("Tom saw a ");
  await expectPart(page, "message", "The start ends in a space.");
  await click(page, "Remove the space", SAMPLE, "Show the whole table");
  expect((await field(page, "Prompt").boundingBox()).y).toBeGreaterThan(0);
  await tab(page, "Share");
  await click(page, "Copy share link");
  const link = await page.locator("#output").inputValue();
  const friend = await launch(link);
  await expectPart(friend, "explanation", "A weighted lottery drew");
  expect([await textIn(friend), await friend.getByRole("alert").count()]).toEqual([
    await textIn(page),
    0,
  ]);
  expect(await part(friend, "message").count()).toBe(0);
  await picker(page, "The link opens on").selectOption("Sample");
  await click(page, "Copy share link");
  expect(await page.locator("#output").inputValue()).toBe(link.replace("opens=plain&", ""));
  await click(page, "Embed");
  expect(await page.locator("#embed-frame").inputValue()).not.toContain("add-ons");
});

test("the start is typed by keyboard too, unless it is locked, and what is skipped is said", async () => {
  const page = await open({ view: "plain" });
  await button(page, PROMPT.trim()).press("Enter");
  await page.keyboard.type("🦒");
  await page.keyboard.press("Enter");
  await expectPart(page, "text", `${PROMPT}🦒`);
  await expectPart(page, "message", "Skipped");
  await set(page, { locked: "prompt" });
  await part(page, "text").click();
  expect(await part(page, "prompt").count()).toBe(0);
});

test("the slider is the temperature, and takes over from greedy unless that is locked", async () => {
  const table = "tea 80%\nsoup 20%";
  const page = await open({ view: "plain", table, mode: "greedy", locked: "mode" });
  expect(await slider(page, "Careful to Bold").isDisabled()).toBe(true);
  await expectPart(page, "explanation", "Only “tea” can come next");
  await set(page, { locked: "" });
  await slider(page, "Careful to Bold").fill("2");
  // The square roots of 80 and 20 are as 2 to 1.
  await expectRead(part(page, "row")).toEqual(["tea 67%", "soup 33%"]);
  expect(await ask(page, ({ mode, temperature }) => [mode, temperature])).toEqual([
    "temperature",
    2,
  ]);
});

test.each([
  [375, 667, {}, "u = 0.63"],
  [320, 568, { mode: "combined", lang: "es" }, "u = 0,63"],
  [320, 568, { view: "plain", lang: "es" }, "Un sorteo ponderado sacó “s”. Lo haría unas 14 veces"],
  [375, 667, { view: "plain", lang: "zh" }, "加权抽签抽到了“s”。每 100 次约有 14 次"],
])("at %i by %i with %o, the draw is seen without scrolling", async (width, height, tag, said) => {
  const page = await open(tag, sized(width, height));
  await part(page, "actions").getByRole("button").first().click();
  await expectPart(page, "explanation", said);
  for (const name of ["text", "explanation", tag.view ? "table" : "strip"]) {
    const box = await part(page, name).boundingBox();
    expect([box.y >= 0, box.y + box.height <= height, box.x + box.width <= width]).toEqual([
      true,
      true,
      true,
    ]);
  }
  expect(await page.evaluate("scrollY")).toBe(0);
});

test("a figure can leave out logits and perplexity, and a wrong name is refused", async () => {
  const page = await open({ show: "source text step again model", hide: "logits perplexity" });
  await untilReady(page);
  await click(page, SAMPLE);
  const [shown] = (await rowsOf(page)).s;
  await expectRead(page.locator("p.unseen[aria-live]")).toEqual([
    `Step 1: s, probability ${shown}.`,
  ]);
  await click(page, "Try again");
  await expectRead(part(page, "earlier-try")).toEqual([`${PROMPT}s`]);
  expect((await rowsOf(page)).t).toEqual(["23.7%"]);
  expect(await page.locator("token-step").ariaSnapshot()).not.toMatch(/logit|perplexity/i);
  await set(page, { hide: "logit" });
  await expectPart(page, "message", "logits, perplexity");
  expect([(await rowsOf(page)).t, await part(page, "perplexity").count()]).toEqual([
    ["4.46 23.7%"],
    1,
  ]);
});
