import { expect, test } from "vitest";
import {
  ALL_PANELS,
  click,
  expectShown,
  expectText,
  field,
  fileUrl,
  useChromium,
} from "../support/browser.js";
import { afterClicks } from "../support/engine.js";
import { readText } from "../support/files.js";

const open = await useChromium();

async function expectAccessible(page) {
  await page.locator("progress").waitFor({ state: "detached" });
  await page.mouse.move(0, 0);
  await page.evaluate(readText("node_modules/axe-core/axe.min.js"));
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const { violations, passes } = await page.evaluate((runOnly) => axe.run({ runOnly }), tags);
  expect(
    violations.flatMap(({ id, nodes }) =>
      nodes.slice(0, 3).map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    ),
  ).toEqual([]);
  expect(passes.map(({ id }) => id)).toEqual(
    expect.arrayContaining(["color-contrast", "target-size"]),
  );
  const overflow = await page
    .locator("html, token-step")
    .evaluateAll((all) => all.map((box) => box.scrollWidth - box.clientWidth));
  expect(Math.max(...overflow)).toBe(0);
}

test.each([
  ["light", 640],
  ["dark", 320],
])("every panel, in use, in %s at %i px", async (colorScheme, width) => {
  const options = { colorScheme, viewport: { width, height: 700 } };
  const page = await open(
    fileUrl("tokenstep.html", { open: ALL_PANELS, mode: "combined", bias: "e=1" }),
    options,
  );
  await click(page, "+50", "Compare four methods", "Draw 20 seeds", "Search", "Copy as Python");
  await page.locator(".lane summary").first().click();
  await expectAccessible(page);

  const broken = await open(
    fileUrl("tokenstep.html", { open: "source settings", table: "a 1\nb", seed: "x", bias: "?" }),
    options,
  );
  await expectShown(broken, ".error", "Line 2");
  await expectAccessible(broken);
});

test.each([
  ["dark", 1000],
  ["light", 320],
])("the lesson in %s at %i px", async (colorScheme, width) => {
  const page = await open(fileUrl("index.html"), { colorScheme, viewport: { width, height: 700 } });
  await page.locator("token-step").evaluateAll((all) => Promise.all(all.map(({ ready }) => ready)));
  await expectAccessible(page);
});

test("the first screen works by keyboard alone, and motion can be reduced", async () => {
  const page = await open(fileUrl("tokenstep.html"), { reducedMotion: "reduce" });
  await field(page, "Prompt").waitFor();
  // Prompt, seed, new seed, mode, two sliders with their fields, the text, and then the button.
  for (let i = 0; i < 10; i++) await page.keyboard.press("Tab");
  for (const key of ["Enter", "Space", "Enter", "Shift+Tab", "ArrowLeft"])
    await page.keyboard.press(key);
  await expectText(page, afterClicks(3));
  await expectShown(page, "caption", "Earlier pick: step 2");
  expect(
    await page.locator(".marker").evaluate((marker) => getComputedStyle(marker).transitionDuration),
  ).toBe("0s");
});
