// A text of the reader's or the author's, on its way to being the source.

import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { SCRIPT } from "../support/browser.js";
import { button, choose, click, file, picker, SAMPLE, tab } from "../support/controls.js";
import { expectCount, expectPart, expectText } from "../support/expectations.js";
import { part, tokensInTable } from "../support/screen.js";
import { ask, generate, largeKeys, set, textIn, untilReady } from "../support/script.js";
import { UNFILTERED, useCoursePage } from "../support/widgets.js";

const { launch, site, show } = await useCoursePage();

const RHYME = "rain on the roof, rain on the road, snow on a roof.";
const CHILD = `<script type="text/plain" data-corpus="rhyme">\n    ${RHYME}\n  </script>`;
const ALL = Object.entries(UNFILTERED)
  .map(([name, value]) => `${name}="${value}"`)
  .join(" ");
const WORDS = `unit="word" context="1" ${ALL}`;

const drop = (page, name, content) =>
  ask(
    page,
    (widget, [name, content]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([content], name));
      widget.dispatchEvent(new DragEvent("drop", { dataTransfer }));
    },
    [name, content],
  );

const expectSource = (page, name) =>
  expect
    .poll(() => picker(page, "Logits from").evaluate((select) => select.selectedOptions[0].text))
    .toBe(name);

async function pick(page, given, scope = page) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    click(scope, "Open the text…"),
  ]);
  await chooser.setFiles(given);
}

const fresh = async (body) => {
  const page = await launch(site.page("fresh.html", SCRIPT + body));
  await untilReady(page);
  return page;
};

test("a dropped text is counted at once, outlives a reload, and is asked for once it has gone", async () => {
  const page = await fresh(`<token-step prompt="The author's " ${WORDS}></token-step>`);
  await drop(page, "rhyme.txt", RHYME);
  await expectSource(page, "Counts of rhyme.txt");
  expect([await textIn(page), await tokensInTable(page)]).toEqual([
    "rain on the",
    expect.arrayContaining(["roof", "road"]),
  ]);
  await generate(page, 6);
  const text = await textIn(page);
  expect(await part(page, "text").innerText()).toBe(text);

  await page.reload();
  await untilReady(page);
  await expectText(page, text);
  await click(page, SAMPLE);
  const longer = await textIn(page);

  await page.goto(site.page("blank.html", ""));
  await page.evaluate(
    () =>
      new Promise((onsuccess) =>
        Object.assign(indexedDB.deleteDatabase("tokenstep"), { onsuccess }),
      ),
  );
  await page.goBack();
  await expectPart(page, "message", /made from rhyme.txt, which is not in this browser/);
  expect(await button(page, SAMPLE).isDisabled()).toBe(true);
  await pick(page, file("copy.txt", Buffer.from(`\uFEFF${RHYME}`, "utf16le")));
  await expectText(page, longer);
  await click(page, SAMPLE);
  expect((await textIn(page)).length).toBeGreaterThan(longer.length);
});

test("forgetting all takes the text out of the picker and the browser", async () => {
  const page = await fresh('<token-step open="share"></token-step>');
  await drop(page, "diary.txt", RHYME);
  await expectSource(page, "Counts of diary.txt");
  await expect.poll(() => page.evaluate(largeKeys)).toContainEqual(expect.stringMatching(/^text:/));
  await click(page, "Forget all work on this device");
  await expect.poll(() => picker(page, "Logits from").innerText()).not.toContain("diary");
  expect(await page.evaluate(largeKeys)).toEqual([]);
  await click(page, "Take that back");
  await expectSource(page, "Counts of diary.txt");
});

test("a file that may be a table or a text gets a question, and a document a reason", async () => {
  const page = await show("<token-step></token-step>");
  await drop(page, "essay.pdf", "%PDF-1.7");
  await expectPart(page, "message", /essay.pdf: This is PDF, not plain text/);
  await drop(page, "train.py", "x = 1\ny = 2\nprint(x + y)");
  await click(page, "Use it as a text");
  await expectSource(page, "Counts of train.py");
  await click(page, "Undo");
  await expectText(page, "The cat sat on the ");
  await choose(page, "Logits from", "Counts of train.py");
  await expectSource(page, "Counts of train.py");
  await choose(page, "Logits from", "Your own text…");
  await button(page, "Count it").waitFor();
  await expectSource(page, "Counts of train.py");
});

test("a refused file gets its own reason, with nothing stale or untrue beside it", async () => {
  const page = await show("<token-step></token-step>");
  await drop(page, "rhyme.txt", RHYME);
  await expectPart(page, "message", /now comes from the counts/);
  const said = () => expect.poll(() => part(page, "message").allInnerTexts());
  await drop(page, "empty.txt", "");
  await said().toEqual(["empty.txt: It is empty."]);
  await drop(page, "photo.png", "PNG");
  await said().toEqual([expect.stringMatching(/This is PNG.*a plain text.*a GGUF model/)]);
});

test("a setting that is changed while the text is being counted builds on the last", async () => {
  const page = await show(`<token-step open="counts">${CHILD}</token-step>`);
  await part(page, "counted").waitFor();
  // In one task, so that no counting can end between the two.
  await ask(page, ({ shadowRoot: root }) => {
    root.querySelector('.count-controls input[value="word"]').click();
    const slider = root.querySelector(".looks-back input");
    slider.value = "1";
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  });
  await expect.poll(() => ask(page, ({ unit, context }) => [unit, context])).toEqual(["word", "1"]);
});

test("a child is the text of a widget and of a quiz, and properties change how it is counted", async () => {
  const page = await show(`<token-step ${WORDS} prompt="snow on">${CHILD}</token-step>
    <token-quiz ${WORDS} prompt="snow on" token="the">${CHILD}</token-quiz>`);
  const quiz = page.locator("token-quiz");
  await quiz.getByRole("textbox").fill("2/3");
  await click(quiz, "Check");
  await expectPart(quiz, "verdict", /Right/);

  const shares = () =>
    ask(page, (widget) => [...widget.peek().probabilities].filter(Boolean).length);
  expect(await shares()).toBe(2);
  await set(page, { context: 2 });
  expect(await shares()).toBe(1);
  await set(page, { unit: "character", smoothing: 1 });
  await expect.poll(() => shares().catch(() => 0)).toBe(new Set(RHYME).size);
  expect(await ask(page, ({ source, unit, context }) => [source, unit, context])).toEqual([
    "counts",
    "character",
    "2",
  ]);
});

test.each([
  ['context="9"', /context must be a whole number from 0 to 8/],
  ['unit="line"', /unit takes character, word/],
  ['smoothing="-1"', /smoothing must be a number from 0/],
  ['training="epochs=3"', /training takes steps, width, layers, window/],
])("%s is named, and costs no more than itself", async (attribute, complaint) => {
  const page = await show(`<token-step ${attribute}>${CHILD}</token-step>`);
  await expectPart(page, "message", complaint);
  await expectSource(page, "Counts of rhyme");
});

test("widgets share one fetch of an address, and one that is missing is named", async () => {
  site.add("texts/my rhyme.txt", RHYME);
  const fetched = [];
  const tag = `<token-step corpus="texts/my%20rhyme.txt"></token-step>`;
  const page = await launch(site.page("many.html", SCRIPT + tag.repeat(3)), {
    before: (blank) => blank.on("request", (request) => fetched.push(request.url())),
  });
  await untilReady(page);
  await expectSource(page.locator("token-step").last(), "Counts of my rhyme.txt");
  expect(fetched.filter((url) => url.endsWith(".txt"))).toHaveLength(1);

  const other = await show('<token-step corpus="gone.txt"></token-step>');
  await expectPart(other, "message", /Could not fetch gone.txt: the server answered 404/);
  expect(await button(other, SAMPLE).isDisabled()).toBe(true);
});

test("a page on disk asks once for the text that it cannot fetch, even under a lock", async () => {
  const tag = `<token-step corpus="rhyme.txt" locked="source" ${WORDS}></token-step>`;
  site.page("disk.html", SCRIPT + tag + tag);
  const page = await launch(pathToFileURL(`${site.folder}/disk.html`).href);
  const [first, second] = [0, 1].map((index) => page.locator("token-step").nth(index));
  await expectPart(first, "message", /opened from disk cannot fetch rhyme.txt/);
  await pick(page, file("rhyme.txt", RHYME), second);
  await expectText(page, "rain on the");
  await drop(page, "other.txt", "Something else altogether.");
  await expectPart(first, "message", /other.txt: .*locked/);
  for (const widget of [first, second]) await expectSource(widget, "Counts of rhyme.txt");
});

test("a sample comes from the add-on, and is said to be a model's", async () => {
  const page = await show('<token-step corpus="chinese" add-ons="./" unit="word"></token-step>');
  await expectSource(page, "Counts of the Chinese sample");
  await generate(page, 30);
  expect(await textIn(page)).toMatch(/^[^ ]*\p{Script=Han}[^ ]*$/u);
  await click(page, "Key");
  await expectPart(page, "key", /A model wrote this text/);
});

test("embed code carries a short text, whatever it holds", async () => {
  const text = 'Say "</pre>" & then </script>,\n\n  and <b>100%</b> of it.\n';
  const page = await show('<token-step open="embed"></token-step>');
  await drop(page, 'a"b.txt', text);
  await click(page, "Use it as a text");
  await expectSource(page, 'Counts of a"b.txt');
  const hashIn = (scope) =>
    ask(scope, (widget) => JSON.parse(widget.saveRecord()).main.source.corpus);
  const corpus = await hashIn(page);
  const [tag, frame] = await page
    .locator("textarea[readonly]")
    .evaluateAll((all) => all.map(({ value }) => value));
  for (const code of [tag, frame]) {
    const copy = await launch(site.page("copy.html", code));
    const scope = code === tag ? copy : copy.locator("iframe").contentFrame();
    await expectSource(scope, 'Counts of a"b.txt');
    expect(await hashIn(scope)).toEqual(corpus);
  }
});

test("only the tokens that follow get a row, and smoothing is offered at a dead end", async () => {
  const alphabet = "<pre data-corpus>abcdefghijklmnopqrstuvwxyz0123456789 ac</pre>";
  const page = await show(`<token-step prompt="ba" context="1" ${ALL}>${alphabet}</token-step>`);
  expect(await tokensInTable(page)).toEqual(["b", "c"]);
  expect(await button(page, "Show more").count()).toBe(0);
  await set(page, { pattern: "z" });
  await click(page, SAMPLE);
  await expectPart(page, "message", "Pattern lets no token follow this text.");
  await expectCount(page.getByText("lets no token follow"), 1);
  await click(page, "Smooth the counts", SAMPLE);
  await expectText(page, "baz");
});

test("a caption leaves a space for the next word", async () => {
  const page = await show(
    `<token-step show="model" ${WORDS} prompt="snow on">${CHILD}</token-step>`,
  );
  await page.getByText("snow on ___").waitFor();
});

test("a tree puts spaces between words", async () => {
  const page = await show(`<token-step unit="word" prompt="snow">${CHILD}</token-step>`);
  await generate(page, 4);
  await tab(page, "Tree");
  await expectPart(page, "tree", /on a roof\./);
});
