import { expect, test } from "vitest";
import {
  button,
  click,
  expectShown,
  expectText,
  fileUrl,
  part,
  tab,
  useChromium,
  useSite,
} from "../support/browser.js";
import { afterClicks } from "../support/engine.js";

const open = await useChromium();
const site = await useSite();

test("every widget starts without an error, and the first is on the first screen", async () => {
  const page = await open(fileUrl("index.html"), { viewport: { width: 1280, height: 720 } });
  await page
    .locator("token-step")
    .evaluateAll((all) => Promise.all(all.map((widget) => widget.generate(1))));
  await tab(page.locator("#seeds"), "Sample");
  expect(await part(page, "table").count()).toBe(12);
  await page.evaluate(() => scrollTo(0, 0));
  expect(await page.locator("[part~=error], [part~=message]").allInnerTexts()).toEqual([]);
  const { y, height } = await page.locator("token-step").first().boundingBox();
  expect(y + height).toBeLessThanOrEqual(720);
});

test("the exercises are marked", async () => {
  const page = await open(fileUrl("index.html"));
  const answers = ["tea, water and milk", "tea, water, milk and juice", "tea and water"];
  for (const [i, answer] of answers.entries()) {
    const exercise = page.locator(".exercise").nth(i);
    await click(exercise, "Check");
    await expectShown(exercise, "output", `Not quite: it keeps ${answer}.`);
    for (const token of answer.split(/, | and /)) await exercise.getByLabel(token).check();
    await click(exercise, "Check");
    await expectShown(exercise, "output", /^Right/);
  }
});

test("the element registers no service worker, and the lesson works offline after one visit", async () => {
  const page = await open(site.url("tokenstep.html"));
  await button(page, "Undo").waitFor();
  expect(await page.evaluate(() => navigator.serviceWorker.getRegistrations())).toEqual([]);
  await page.goto(site.url(""));
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  site.close();
  await page.reload();
  await click(page.locator("token-step").first(), "+50");
  await expectText(page, afterClicks(50));
  await expectShown(page, "#top-p caption", "GPT-2");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "download" }).click(),
  ]);
  expect([download.suggestedFilename(), await download.failure()]).toEqual([
    "tokenstep.html",
    null,
  ]);
});
