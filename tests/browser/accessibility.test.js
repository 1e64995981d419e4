import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.js";
import { fileUrl, sized, useChromium } from "../support/browser.js";
import { button, click, field, file, radio, tab, upload } from "../support/controls.js";
import { afterClicks } from "../support/engine.js";
import { expectPart, expectShown, expectText } from "../support/expectations.js";
import { assignmentWith, submissionOf } from "../support/homework.js";
import { part, untilIdle } from "../support/screen.js";
import { untilReady } from "../support/script.js";
import { ALL_PANELS } from "../support/widgets.js";

const open = await useChromium();

test.each([
  ["light", 640],
  ["dark", 320],
])("every panel, in use, in %s at %i px", async (colorScheme, width) => {
  const options = { colorScheme, ...sized(width, 700) };
  const page = await open(
    fileUrl("tokenstep.html", { open: ALL_PANELS, mode: "combined", bias: "e=1" }),
    options,
  );
  await tab(page, "Sample");
  await click(page, "+50", "Key", "Force a token");
  await expectAccessible(page);
  await click(page, "Force a token");
  await tab(page, "Compare");
  await expectAccessible(page);
  await click(page, "Compare four methods");
  await untilIdle(page);
  await click(page, /^Why lane . parts/, "A Greedy");
  await page.getByText("More settings").click();
  await expectAccessible(page);
  for (const name of ["Model", "Tree", "Maths", "Settings", "Share"]) {
    await tab(page, name);
    if (name === "Share") await click(page, "Copy as Python");
    await expectAccessible(page);
  }

  const broken = await open(
    fileUrl("tokenstep.html", { open: "source settings", table: "a 1\nb", seed: "x", bias: "?" }),
    options,
  );
  await expectPart(broken, "error", "Line 2");
  await expectAccessible(broken);
});

test.each([
  ["dark", 1000],
  ["light", 320],
])("the lesson in %s at %i px", async (colorScheme, width) => {
  const page = await open(fileUrl("index.html"), { colorScheme, ...sized(width, 700) });
  await untilReady(page);
  await radio(page, "milk").check();
  for (const check of await button(page, "Check").all()) await check.click();
  await expectAccessible(page);
});

test.each([
  ["light", 1000],
  ["dark", 320],
])("the second lesson, in use, in %s at %i px", async (colorScheme, width) => {
  const page = await open(fileUrl("decoding.html"), { colorScheme, ...sized(width, 700) });
  await untilReady(page);
  for (const id of ["stopping", "patterns", "cache"]) await click(page.locator(`#${id}`), "+50");
  await field(page.locator("#variety"), "Tokens in each").fill("5");
  await page.locator("#variety").scrollIntoViewIfNeeded();
  await page
    .getByRole("button", { name: /^Top-k/ })
    .first()
    .press("Enter");
  await expectAccessible(page);
});

test("the first screen works by keyboard alone, and motion can be reduced", async () => {
  const page = await open(fileUrl("tokenstep.html"), { reducedMotion: "reduce" });
  await field(page, "Prompt").waitFor();
  // Prompt, source, seed, new seed, the text, its perplexity, and then the button.
  for (let i = 0; i < 7; i++) await page.keyboard.press("Tab");
  for (const key of ["Enter", "Space", "Enter", "Shift+Tab", "Shift+Tab", "ArrowLeft"])
    await page.keyboard.press(key);
  await expectText(page, afterClicks(3));
  await expectShown(page, "caption", "Earlier pick: step 2");
  expect(
    await part(page, "marker").evaluate((marker) => getComputedStyle(marker).transitionDuration),
  ).toBe("0s");
});

test.each([
  ["light", 1000],
  ["dark", 320],
])("grading, and the student's view, in %s at %i px", async (colorScheme, width) => {
  const page = await open(fileUrl("grade.html"), { colorScheme, ...sized(width, 700) });
  const task = assignmentWith(["Why?"]);
  const { assignment } = JSON.parse(task);
  await upload(page, "Choose the assignment", file("task.json", task));
  await upload(page, "Choose the roster", file("r.csv", "student\na\nb\nc"));
  await upload(page, "Choose a zip or files", [
    file("1.json", submissionOf("a", { assignment, answers: ["So."] })),
    file("2.json", submissionOf("b", { assignment, mode: "greedy" })),
    file("3.json", "oops"),
  ]);
  await button(page, "Open b").waitFor();
  await expectAccessible(page);
  await click(page, "Open b");
  await page.getByText("Earlier pick: step 1").waitFor();
  await expectAccessible(page);
  await page.goto(fileUrl("tokenstep.html"));
  await tab(page, "Share");
  const astray = submissionOf("b", { assignment, mode: "greedy" });
  await upload(page, "Open run record", file("2.json", astray));
  await expectPart(page, "standing", "does not count");
  await expectAccessible(page);
});
