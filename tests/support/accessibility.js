import { expect } from "vitest";
import { readPackage } from "./files.js";
import { untilIdle } from "./screen.js";

const AXE = readPackage("axe-core", "axe.min.js");

/** It passes axe's checks for WCAG 2.2 AA, and nothing scrolls sideways. */
export async function expectAccessible(page) {
  await untilIdle(page);
  await page.mouse.move(0, 0);
  if (!(await page.evaluate("!!window.axe"))) await page.evaluate(AXE);
  const { violations, passes } = await page.evaluate((options) => axe.run(options), {
    runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    // Every element is still checked, but each rule describes only one of those that pass.
    resultTypes: ["violations"],
  });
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
