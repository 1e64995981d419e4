// The Counts panel, against counting done here.
import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.js";
import { sized } from "../support/browser.js";
import { button, choose, click, field, picker, radio, slider } from "../support/controls.js";
import { expectCount, expectPart, expectRead, expectText } from "../support/expectations.js";
import { readText } from "../support/files.js";
import { part, percent, readAll } from "../support/screen.js";
import { generate, textIn } from "../support/script.js";
import { useCoursePage } from "../support/widgets.js";

const { show } = await useCoursePage(sized(820, 700));

const CATS = "the cat sat on the mat and the cat ran to the dog and the cat sat down";
const ENGLISH = readText("models/texts/english.txt");
const FRUIT = "fig fig fig date date lime pear plum kiwi yam nut pea".replace(/\w+/g, "a $&");

const widget = (text, attributes) =>
  `<token-step ${attributes}><pre data-corpus>${text}</pre></token-step>`;

async function open(text, attributes, size) {
  const page = await show(widget(text, `source="counts" open="counts" ${attributes}`), size);
  await part(page, "follower").first().waitFor();
  return page;
}

/** How often each token follows the context. */
function followersIn(tokens, context) {
  const times = new Map();
  for (const [at, token] of tokens.entries()) {
    const follows = context.every((each, i) => tokens[at - context.length + i] === each);
    if (follows) times.set(token, (times.get(token) ?? 0) + 1);
  }
  return times;
}

const sum = (times) => [...times.values()].reduce((total, each) => total + each, 0);
const rowsFor = (times) =>
  [...times].map(([token, count]) => `${token} ${count} ${percent(count / sum(times))}`).sort();
const expectRows = (page, times) =>
  expect.poll(async () => (await readAll(part(page, "follower"))).sort()).toEqual(rowsFor(times));
const placesOn = (page) => part(page, "place").allTextContents();
const sourceOf = (page) => picker(page, "Logits from").locator(":checked");
const lookBack = (page, context) => slider(page, "Looks back").fill(String(context));
const untilWritten = (page) => expectCount(page.locator("[aria-busy=true]"), 0);

test("each follower has its fraction, and the chosen one its places and a sentence", async () => {
  const page = await open(CATS, 'unit="word" context="1" prompt="on the"');
  await expectRows(page, followersIn(CATS.split(" "), ["the"]));
  await expectPart(page, "last-tokens", "on the cat");
  await expectPart(page, "explanation", "from “the” 5 times, 3 of them with “cat”.");
  expect(await placesOn(page)).toEqual(
    ["the cat sat on", "the cat ran", "the cat sat down"].map((text) =>
      expect.stringContaining(text),
    ),
  );

  await button(page, "dog").press("Enter");
  await expectPart(page, "explanation", "1 of them with “dog”.");
  expect(await placesOn(page)).toEqual([expect.stringContaining("ran to the dog and")]);

  await radio(page, "Letters").check();
  await lookBack(page, 2);
  await expectRead(part(page, "follower")).toEqual(["␣ 5 100%"]);
  await expectPart(page, "explanation", "from “he” 5 times, always with ␣ (space).");
  await lookBack(page, 0);
  await expectPart(page, "explanation", `makes up 17 of its ${CATS.length} tokens`);
});

test("it follows the draws, and one drag is one Undo", async () => {
  const page = await open(CATS, 'unit="word" context="1" prompt="the" mode="greedy"');
  await generate(page, 2);
  await expectPart(page, "explanation", "from “cat” 3 times, 2 of them with “sat”.");
  for (const _ of [1, 2, 3]) await slider(page, "Looks back").press("ArrowRight");
  await expectText(page, "the");
  await click(page, "Undo");
  await expectText(page, "the cat sat");
  expect(await slider(page, "Looks back").inputValue()).toBe("1");
});

test("it says when it falls back, and on what", async () => {
  const page = await open(CATS, 'unit="word" context="3" prompt="dog sat on"');
  await expectPart(page, "notice", /follows “dog sat on”, so .* shorter “sat on”\./);
  await expectPart(page, "explanation", "from “sat on” only once, with “the”.");
  await field(page, "Prompt").fill("sat down");
  await expectPart(page, "notice", /follows “sat down” .* no context/);
  await expectPart(page, "explanation", "“the” makes up 5 of its 18 tokens");
  // A text that is shorter than the context is no falling back.
  for (const prompt of ["sat on", ""]) {
    await field(page, "Prompt").fill(prompt);
    await expectPart(page, "last-tokens", new RegExp(`^${prompt} ?the$`));
    await expectCount(part(page, "notice"), 0);
  }
});

test("a word that the text lacks is named, and line breaks can be the context", async () => {
  const page = await open("one\n\ntwo two two", 'unit="word" context="2" prompt="one yak"');
  await expectPart(page, "notice", "yak");
  await expectPart(page, "last-tokens", "one yak two");
  await field(page, "Prompt").fill("yak one");
  await expectPart(page, "last-tokens", "yak one↵");
  await generate(page, 3);
  await expectPart(page, "explanation", "from “↵↵” only once, with “two”.");
});

test("the rarer followers are summed up, and can be listed", async () => {
  const page = await open(FRUIT, 'unit="word" context="1" prompt="a"');
  await expectRead(part(page, "sum")).toEqual([`3 others 3 ${percent(3 / 12)}`]);
  await click(page, "3 others");
  await expectRows(page, followersIn(FRUIT.split(" "), ["a"]));
  await click(page, "Show fewer");
  await expectCount(part(page, "follower"), 6);
});

test("a smoothed probability comes with its working", async () => {
  const words = CATS.split(" ");
  const size = new Set(words).size;
  const page = await open(CATS, 'unit="word" context="1" prompt="the"');
  await choose(page, "Smoothing", "Add 1");
  const added = percent(4 / (5 + size));
  await expectPart(page, "explanation", `(3 + 1) ÷ (5 + 1 × ${size}) = ${added}`);
  await expectRead(part(page, "follower").first()).toEqual([`cat 3 60.0% ${added}`]);
  await expectRead(part(page, "sum")).toEqual([
    `${size - 3} unseen 0 0% ${percent((size - 3) / (5 + size))}`,
  ]);

  await choose(page, "Smoothing", "Interpolated");
  const alone = (3 + size / size) / (words.length + size);
  const mixed = percent((3 + 3 * alone) / (5 + 3));
  await expectPart(page, "explanation", `÷ (5 + 3) = ${mixed}`);
  const [, printed] = /\(3 \+ 3 × ([\d.]+)\)/.exec(await part(page, "explanation").innerText());
  expect(Number(printed)).toBeCloseTo(alone, 2);
  expect(percent((3 + 3 * Number(printed)) / 8)).toBe(mixed);
});

test("a chance near 0% or 100% has the digits to be checked", async () => {
  const many = Array.from({ length: 2000 }, (_, at) => `w${at}`).join(" ");
  const page = await open(many, 'unit="word" context="1" prompt="w0" smoothing="0.1"');
  await expectPart(page, "explanation", "(1 + 0.1) ÷ (1 + 0.1 × 2,000) = 0.55%");
  await expectRead(part(page, "follower")).toEqual(["w1 1 100% 0.55%"]);
  const sure = await open("ab".repeat(3000), 'context="1" prompt="a" smoothing="1"');
  await expectPart(sure, "explanation", "(3,000 + 1) ÷ (3,000 + 1 × 2) = 99.97%");
});

test("a drawn token that never follows gets a row of its own", async () => {
  const page = await open(CATS, 'unit="word" context="1" prompt="the" smoothing="1" bias="ran=20"');
  await generate(page, 1);
  await expectPart(page, "explanation", "never goes on from “the” with “ran”.");
  await expectPart(page, "follower", /ran\s+0\s+0%/);
  await expectCount(part(page, "place"), 0);
});

test("copying grows with the context, and what is marked is in the text", async () => {
  const page = await open(ENGLISH, 'context="8" prompt="The bell "');
  await untilWritten(page);
  const shareAt = async (context) => {
    const name = await button(page, new RegExp(`^Looks back ${context}:`)).getAttribute(
      "aria-label",
    );
    return Number(/(\d+)%/.exec(name)[1]);
  };
  expect(await shareAt(0)).toBe(0);
  expect(await shareAt(8)).toBeGreaterThan((await shareAt(3)) + 30);

  const asText = (shown) => shown.replaceAll("↵\u200B", "\n");
  const passage = asText(await part(page, "passage").textContent());
  const [, least] = /(\d+) letters or more/.exec(await part(page, "panel").innerText()).map(Number);
  const isCopied = (_, at) =>
    Array.from({ length: least }, (_, back) => passage.slice(at - back, at - back + least)).some(
      (piece) => piece.length === least && ENGLISH.includes(piece),
    );
  const copied = [...passage].filter(isCopied).join("");
  expect(asText((await part(page, "copied").allTextContents()).join(""))).toBe(copied);
  await expectPart(page, "panel", `${percent(copied.length / passage.length)} is copied`);

  // The passage is what the widget itself would draw, and then gives way to the run.
  await generate(page, 60);
  expect(await textIn(page)).toBe(`The bell ${passage.slice(0, 60)}`);
  await expectPart(page, "panel", "Of the last 60 letters that you drew");
  await click(page, /^Looks back 2:/);
  await expectPart(page, "last-tokens", /^The bell␣.$/);
  expect(await slider(page, "Looks back").inputValue()).toBe("2");
});

test("beside another model, it counts the words on screen and offers the counts", async () => {
  const page = await show(widget(CATS, 'source="model" open="counts" prompt="A big cat"'));
  await radio(page, "Words").check();
  await expectRows(page, followersIn(CATS.split(" "), ["cat"]));
  await expectRead(sourceOf(page)).toEqual([expect.stringMatching(/^Model: stories/)]);
  await click(page, "Draw from these counts");
  await expectCount(button(page, "Draw from these counts"), 0);
  await expectRead(sourceOf(page)).toEqual(["Counts of your text"]);
  expect(await radio(page, "Words").isChecked()).toBe(true);
});

test("without a text, it shows the English sample's counts, and leads to a text", async () => {
  const page = await show('<token-step open="counts" add-ons="./"></token-step>');
  await expectPart(page, "panel", "These are the counts of the English sample.");
  await part(page, "follower").first().waitFor();
  await click(page, "Choose a text");
  await button(page, "Count it").waitFor();
});

test("a locked figure can be read, but not changed", async () => {
  const page = await open(CATS, 'show="counts" locked="source" unit="word" prompt="the"');
  const controls = [radio(page, "Letters"), slider(page, "Looks back"), picker(page, "Smoothing")];
  for (const control of [...controls, button(page, /^Looks back 5:/)])
    expect(await control.isDisabled()).toBe(true);
  await click(page, "mat");
  await expectPart(page, "explanation", "with “mat”.");
});

/** Where each place's follower starts, as its script is read. */
const startsOf = (page, side) =>
  part(page, "place").evaluateAll(
    (places, key) =>
      places.map((place) => {
        const [context, follower] = place.querySelectorAll("b");
        const [start, before] = [follower, context].map((b) => b.getBoundingClientRect()[key]);
        return { start: Math.round(start), direction: Math.sign(start - before) };
      }),
    side,
  );

test.each([
  ["Chinese", "小猫坐在垫子上。那只很小的小猫坐下了。\n小猫跑了。", "小猫", "坐", "left", 1],
  ["Hebrew", "החתול ישב על השטיח\nאחר כך החתול ישב שוב. החתול רץ", "החתול", "ישב", "right", -1],
  ["long words", `so ${"o".repeat(300)}\nand so ${"o".repeat(300)} so x`, "so", "ooo", "left", 1],
])("the places line up in %s, on a phone", async (_, text, prompt, token, side, direction) => {
  const page = await open(text, `unit="word" context="2" prompt="${prompt}"`, sized(320, 700));
  await expectPart(page, "explanation", new RegExp(`3 times, 2 of them with “\u2068?${token}`));
  const [first, second] = await startsOf(page, side);
  expect(first).toEqual({ start: second.start, direction });
  await untilWritten(page);
  await expectAccessible(page);
});

test.each([
  ["light", 820],
  ["dark", 320],
])("it is accessible in %s at %i px", async (theme, width) => {
  const attributes = `theme="${theme}" context="6" smoothing="interpolated" prompt="lake bell "`;
  const page = await open(ENGLISH, attributes, sized(width, 700));
  await untilWritten(page);
  await expectAccessible(page);
});
