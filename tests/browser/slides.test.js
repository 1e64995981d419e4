import { expect, test } from "vitest";
import { fileUrl, sized, useChromium } from "../support/browser.js";
import { click, field, SAMPLE } from "../support/controls.js";
import { part, untilIdle } from "../support/screen.js";
import { untilReady } from "../support/script.js";

const open = await useChromium();
const current = (page) => page.locator("section.present");

test.each([
  [1280, 720],
  [1920, 1080],
])("from disk, every slide fits %i by %i, before and after use", async (width, height) => {
  const page = await open(fileUrl("slides.html"), sized(width, height));
  await untilReady(page);
  const titles = await page.locator("section > h2").allTextContents();
  expect(titles.length).toBe(10);
  for (const title of titles) {
    await page.keyboard.press("PageDown");
    await current(page).getByRole("heading", { name: title }).waitFor();
    const widget = current(page).locator("token-step, token-quiz");
    const overflow = () =>
      widget.evaluate((element) => {
        const { right, bottom } = element.getBoundingClientRect();
        const { scrollHeight, clientHeight, scrollWidth, clientWidth } = element;
        return Math.max(
          0,
          right - innerWidth,
          bottom - innerHeight,
          scrollHeight - clientHeight,
          scrollWidth - clientWidth,
        );
      });
    await expect.poll(overflow, { message: title }).toBe(0);
    for (const box of await widget.getByRole("checkbox", { name: "tea" }).all()) await box.check();
    for (const each of await widget
      .getByRole("button", { name: /^(Sample next|Advance 200|Check|\+50)/ })
      .all())
      await each.click();
    await untilIdle(page);
    await expect.poll(overflow, { message: title }).toBe(0);
  }
  expect(await page.locator("[part~=error], [part~=message]").count()).toBe(0);
});

test("typing stays in a figure, and a clicker still turns the slide", async () => {
  const page = await open(`${fileUrl("slides.html")}/2`, sized(1280, 720));
  await field(current(page), "Prompt").pressSequentially("n b f");
  await page.keyboard.press("PageDown");
  await click(current(page), SAMPLE);
  expect(await current(page).getByRole("heading").innerText()).toBe("Greedy takes the favourite");
  await part(current(page), "row").getByRole("img", { name: "picked" }).waitFor();
});
