// The panel "Your text".
import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.js";
import { anotherTab, sized } from "../support/browser.js";
import { click, field, file, radio, tab, upload } from "../support/controls.js";
import { expectCount, expectPart, expectRead } from "../support/expectations.js";
import { readText } from "../support/files.js";
import { part } from "../support/screen.js";
import { largeKeys } from "../support/script.js";
import { useWidget } from "../support/widgets.js";

const widgets = await useWidget({ permissions: ["clipboard-write", "clipboard-read"] });
const open = (fragment, size) => widgets.open({ open: "corpus", ...fragment }, size);
const box = (page) => field(page, /^Type or paste a text/);

/** Through the real clipboard, so that the browser would put it in the box if it were let. */
async function paste(page, piece, times) {
  await box(page).focus();
  await page.evaluate(
    ([text, count]) => navigator.clipboard.writeText(text.repeat(count)),
    [piece, times],
  );
  await page.keyboard.press("ControlOrMeta+v");
}

test("a typed text goes straight to its counts, and can be edited and counted again", async () => {
  const page = await open();
  await expectPart(page, "panel", "Up to 16,000,000 characters. Nothing leaves this computer.");
  await box(page).fill("the cat sat on the mat");
  await click(page, "Count it");
  await radio(page, "Words").check();
  await field(page, "Prompt").fill("the");
  await expectRead(part(page, "follower")).toEqual(["cat 1 50.0%", "mat 1 50.0%"]);

  await click(page, "Your text");
  await expectPart(page, "panel", "In use: your text, 22 characters.");
  await box(page).press("End");
  await box(page).pressSequentially(" by the mat");
  await click(page, "Count it");
  await expectRead(part(page, "follower")).toEqual(["mat 2 66.7%", "cat 1 33.3%"]);
  await click(page, "Undo", "Your text");
  expect(await box(page).inputValue()).toBe("the cat sat on the mat");
  await click(page, "Train on it");
  await page.getByRole("region", { name: "Training" }).waitFor();
});

test("what was typed outlasts another tab, a bad file, a sample and clearing", async () => {
  const page = await open();
  await box(page).fill("<b>my own</b> words");
  await tab(page, "Sample");
  await tab(page, "Model");
  await upload(page, "Open a text file", file("photo.txt", [0, 1, 2, 3]));
  await expectPart(page, "error", /^photo\.txt: .*UTF-8/);
  await expectPart(page, "panel", "Language models wrote these.");
  await click(page, "Spanish");
  await part(page, "follower").first().waitFor();
  await click(page, "Your text");
  const { length } = readText("models/texts/spanish.txt");
  await expectPart(page, "panel", `the Spanish sample, ${length.toLocaleString("en")} characters`);
  await click(page, "Clear the box");
  expect(await box(page).inputValue()).toBe("");
  await click(page, "Bring back what was in the box");
  expect(await box(page).inputValue()).toBe("<b>my own</b> words");
});

test("what was typed outlasts a reload and its tab, but not Forget all", async () => {
  const page = await open();
  const expectTyped = (scope, text) => expect.poll(() => box(scope).inputValue()).toBe(text);
  await box(page).fill("not counted yet");
  await page.reload();
  await expectTyped(page, "not counted yet");
  const later = await anotherTab(page);
  await expectTyped(later, "");
  await click(later, "Continue that work");
  await expectTyped(later, "not counted yet");
  await tab(later, "Share");
  await click(later, "Forget all work on this device");
  await expectTyped(page, "");
});

test("an empty box says what is needed, and a file is counted under its name", async () => {
  const page = await open();
  await box(page).fill(" \n");
  await click(page, "Count it");
  await expectPart(page, "error", "Type or paste a text first.");
  await upload(page, "Open a text file", file("rhyme.txt", "one two\r\none three"));
  await part(page, "follower").first().waitFor();
  await click(page, "Your text");
  await expectPart(page, "panel", "In use: rhyme.txt, 17 characters.");
});

test("a file that is dropped on the box is a text, even if it could be a table", async () => {
  const page = await open();
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["cats 1\ndogs 2"], "pets.txt"));
    return transfer;
  });
  await box(page).dispatchEvent("drop", { dataTransfer });
  await expectPart(page, "place", /cats|dogs/);
});

test("a long paste stays out of the box, and is counted whole with what was typed", async () => {
  const page = await open();
  await box(page).fill("go ");
  await paste(page, "ab ", 100_000);
  await expectPart(page, "notice", "300,003 characters");
  // It is written a moment later.
  await expect
    .poll(() => page.evaluate(largeKeys))
    .toContainEqual(expect.stringMatching(/^typed:/));
  await page.reload();
  await expectPart(page, "notice", "300,003 characters");
  expect(await box(page).inputValue()).toMatch(/^go ab [ab ]{1,2000}…$/);
  await click(page, "Count it");
  await field(page, "Prompt").fill("a");
  await expectRead(part(page, "follower")).toEqual(["b 100,000 100%"]);
});

test("a paste past the limit is refused, and leaves the box as it was", async () => {
  const page = await open();
  await box(page).fill("mine");
  await paste(page, "abcd", 4_000_000);
  await expectPart(page, "error", /too long\. The limit is 16,?000,?000/);
  expect(await box(page).inputValue()).toBe("mine");
  await box(page).press("s");
  await expectCount(part(page, "error"), 0);
});

test("a locked source's text can only be read", async () => {
  const page = await open({ show: "corpus", corpus: "data:,one two", locked: "source" });
  await expectRead(part(page, "passage")).toEqual(["one two"]);
  await expectCount(part(page, "panel").locator("button, input, textarea"), 0);
});

test.each([
  ["light", 640],
  ["dark", 320],
])("it is accessible in %s at %i px", async (theme, width) => {
  const page = await open({ theme }, sized(width, 700));
  await upload(page, "Open a text file", file(`${"long".repeat(30)}.txt`, "a b ".repeat(20_000)));
  await part(page, "follower").first().waitFor();
  await click(page, "Your text", "Count it");
  await part(page, "error").waitFor();
  await expectAccessible(page);
});

test("without the file of the samples it says where they come from, and the box is not at fault", async () => {
  const before = (blank) => blank.route("**/tokenstep-texts.js", (route) => route.abort());
  const page = await widgets.openFresh({ open: "corpus" }, { before });
  await click(page, "English");
  await expectPart(page, "notice", /The samples come in tokenstep-texts\.js.*paste any text/);
  await expectCount(part(page, "error"), 0);
  expect(await box(page).getAttribute("aria-invalid")).toBe("false");
});
