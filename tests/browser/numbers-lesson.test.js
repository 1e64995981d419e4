// Does what each section of the third lesson says to try, and checks what it claims. Counts are
// made again here, with plain searches of the text.

import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.js";
import { button, checkbox, click, field, radio, SAMPLE, slider } from "../support/controls.js";
import { engine } from "../support/engine.js";
import { expectCount, expectPart, expectRead } from "../support/expectations.js";
import { readText } from "../support/files.js";
import { expectContents, press, textOf, useLesson } from "../support/lesson.js";
import { part, percent, readAll, rowsOf } from "../support/screen.js";

const { open, section } = await useLesson("numbers.html");
const TALE = readText("models/texts/english.txt");
const STORIES = readText("models/texts/stories.txt");

const times = (piece, text = TALE) => text.split(piece).length - 1;
const wordsOf = (text) => text.match(/\w+/g);
const shareOf = (items, isSo) => items.filter(isSo).length / items.length;
/** How many of a text's words the source has too. */
function wordShare(text, source) {
  const known = new Set(wordsOf(source));
  return shareOf(wordsOf(text), (word) => known.has(word));
}
const piecesOf = (text, length) =>
  Array.from({ length: text.length - length + 1 }, (_, at) => text.slice(at, at + length));
const type = (figure, prompt) => field(figure, "Prompt").fill(prompt);
const expectFirstRow = (scope) => expect.poll(async () => (await readAll(part(scope, "row")))[0]);

async function lanesOf(figure) {
  if ((await textOf(figure)).length < 200) await press(figure, "Advance 200");
  const { lanes } = JSON.parse(await figure.evaluate((widget) => widget.saveRecord()));
  return lanes.map(({ segments }) => segments.flatMap(({ tokens }) => tokens).join(""));
}

test("each lesson leads to the other two", () => {
  const lessons = ["index.html", "decoding.html", "numbers.html"];
  for (const from of lessons)
    expect(lessons.filter((to) => !readText(`dist/${from}`).includes(`href="${to}"`))).toEqual([
      from,
    ]);
});

test("its contents lead to its chapters, nothing trains unasked, and it is accessible", async () => {
  const page = await open(320);
  await expectContents(page);
  for (const summary of await page.locator("main > details > summary").all()) await summary.click();
  await expectCount(button(page, "Train"), 2);
  await expectAccessible(page);
  expect(await part(page, "curve").count()).toBe(0);
});

test("on a phone, the lanes that are to be read aloud show whole", async () => {
  const figure = (await open(320)).locator("#further");
  await press(figure, "Advance 200");
  const hidden = await part(figure, "lane-text").evaluateAll((all) =>
    all.map(({ scrollHeight, clientHeight }) => scrollHeight - clientHeight),
  );
  expect(hidden).toEqual([0, 0, 0]);
});

section("on-guessing", async (figure, says, page) => {
  await press(figure("guess"), SAMPLE, 3);
  expect(await textOf(figure("guess"))).toBe("Once upon a time, ");
  says("Share 100 points");
  const bets = page.getByRole("group").filter({ hasText: "The model's bets" });
  expect(await part(bets, "row").first().isVisible()).toBe(false);
  await bets.getByText("The model's bets").click();
  await expectFirstRow(bets).toMatch(/^b /);
  const { b, d } = await rowsOf(bets);
  const [box, door] = [b, d].map(([cell]) => cell.split(" ")[1]);
  expect(await bets.locator("> p").innerText()).toBe(
    `It puts ${box} on “b”, as in “box”, and ${door} on “d”, as in “door”.`,
  );
});

section("on-counting", async (figure, says, page) => {
  const [th, the] = [times("th"), times("the")];
  says(
    `${TALE.length.toLocaleString("en")} characters`,
    `${th} of them, and ${the} go on with “e”`,
    `${the}\u00a0÷\u00a0${th}, or ${percent(the / th)}`,
  );
  await page.getByText("Read the tale").click();
  await page.locator("#tale").getByText(TALE).waitFor();
  await expectRead(part(figure("count"), "follower").first()).toEqual([
    `e ${the} ${percent(the / th)}`,
  ]);
  await click(figure("count"), "a");
  await expectPart(figure("count"), "explanation", `${times("tha")} of them with “a”`);
  expect(await part(figure("count"), "place").allTextContents()).toEqual(
    Array(times("tha")).fill(expect.stringContaining("tha")),
  );
  await expectRead(part(figure("quiz-count"), "option")).toEqual(["cat 2", "dog 1", "mat 1"]);
  await figure("quiz-count").getByRole("textbox").fill("1/4");
  await click(figure("quiz-count"), "Check");
  await expectPart(figure("quiz-count"), "verdict", /^Right/);
});

section("on-context", async (figure, says) => {
  says(
    "back 1 letter",
    "At 3 it writes mostly words",
    "at 8 it writes whole phrases",
    "Advance 200",
  );
  const [near, middle, far] = await lanesOf(figure("further"));
  expect([wordShare(near, TALE) < 0.5, wordShare(middle, TALE) > 0.5]).toEqual([true, true]);
  expect(shareOf(piecesOf(far, 16), (piece) => TALE.includes(piece))).toBeGreaterThan(0.5);

  const followers = Map.groupBy(new Set(piecesOf(TALE, 9)), (piece) => piece.slice(0, 8));
  const alone = shareOf([...followers.values()], ({ length }) => length === 1);
  says(`runs of 8 letters, ${Math.round(100 * alone)}% have only one`, "from 0 to 8");
  for (const [context, share] of [
    [0, "0"],
    [8, "9\\d"],
  ]) {
    const name = new RegExp(`^Looks back ${context}: ${share}% copied`);
    await figure("copying").getByRole("button", { name }).click();
    expect(await slider(figure("copying"), "Looks back").inputValue()).toBe(String(context));
  }

  expect(times("went over the bridge")).toBe(times("went over the"));
  for (const [whole, shorter] of [
    ["goat went over the", "went over the"],
    ["goat fell over the", "over the"],
    ["goat fell under the", "under the"],
  ]) {
    expect([times(whole), times(shorter) > 0]).toEqual([0, true]);
    await type(figure("unseen"), `The ${whole}`);
    await expectPart(figure("unseen"), "notice", `shorter “${shorter}”`);
  }
});

/** Trains, and gives each checkpoint's sample and losses. */
async function trainedCurve(figure) {
  await click(figure, "Train");
  await button(figure, "Train more").waitFor({ timeout: 300_000 });
  await checkbox(figure, "Every point").check();
  await figure.getByRole("columnheader", { name: "Unseen" }).waitFor();
  const rows = await part(figure, "checkpoint").evaluateAll((all) =>
    all.map(({ cells }) => Array.from(cells, ({ innerText }) => innerText)),
  );
  return rows.map(([step, sample, unseen, seen]) => ({
    step: Number(step),
    sample,
    unseen: Number(unseen),
    seen: Number(seen),
  }));
}

section("on-training", async (figure, says) => {
  says("1 bit is like choosing between two", "3 bits like choosing among eight");
  expect([2, 8].map(Math.log2)).toEqual([1, 3]);
  says(`about ${Number(STORIES.length.toPrecision(2)).toLocaleString("en")} characters`);

  const curve = await trainedCurve(figure("train"));
  says(`in ${curve.at(-1).step} steps`, "loses to counts that look back 3 letters");
  const [before, after] = [curve[0], curve.at(-1)].map(({ sample }) => wordShare(sample, STORIES));
  expect([before < 0.5, after > 0.5]).toEqual([true, true]);
  await figure("train").getByText("but not yet counts that look 3 back").waitFor();
  const unseen = curve.map((each) => each.unseen);
  expect(unseen).toEqual(unseen.toSorted((a, b) => b - a));

  const short = await trainedCurve(figure("overfit"));
  const seen = short.map((each) => each.seen);
  expect(seen).toEqual(seen.toSorted((a, b) => b - a));
  expect(short.at(-1).unseen).toBeGreaterThan(Math.min(...short.map((each) => each.unseen)));
  await expectPart(figure("overfit"), "notice", "It is overfitting");
  for (const id of ["train", "overfit"])
    expect(await readAll(part(figure(id), "error"))).toEqual([]);
});

section("on-layers", async (figure, says) => {
  const layers = figure("layers");
  const rows = await readAll(part(layers, "layer"));
  const chanceAfter = (layer) => rows[layer].split(" ").at(-1);
  says(
    `${(engine.weights / 1e6).toFixed(1)} million weights`,
    `a list of ${engine.lens("b").states[0].length} numbers`,
    `its ${engine.shape.layers} layers`,
    "Layer 5 looks most at the end of “red ”",
    "to the “a” of “ball”",
    `jumps from ${chanceAfter(4)} to ${chanceAfter(5)}`,
  );
  expect(rows[0]).toMatch(/^Embedding e /);
  const prompt = await textOf(layers);
  const { heads, positions, weights } = engine.attention(prompt);
  const looksAt = (layer, at) =>
    Array.from({ length: heads }, (_, h) => weights[(layer * heads + h) * positions + at]).reduce(
      (sum, each) => sum + each,
    );
  const ranked = [...Array(positions).keys()].sort((a, b) => looksAt(4, b) - looksAt(4, a));
  const red = prompt.lastIndexOf("red ");
  expect(ranked.slice(0, 3)).toEqual([red + 2, red + 3, prompt.indexOf("ball") + 1]);
  await layers.getByText("Layer 2", { exact: true }).click();
  await layers.getByText("Where layer 2 looked").waitFor();
  await type(layers, prompt.replace("ball", "boat"));
  await expectPart(layers, "remark", /^“o”/);
});

section("on-both", async (figure, says) => {
  const [transformer, counts] = await part(figure("both"), "side").all();
  await expectFirstRow(transformer).toMatch(/^u /);
  const topOf = async (side) => (await part(side, "row").first().boundingBox()).y;
  expect(await topOf(counts)).toBeCloseTo(await topOf(transformer), 0);
  says(`gives “u” ${(await rowsOf(transformer)).u[0].split(" ")[1]}`, "look back 8 letters");
  expect(times("he red ba", STORIES)).toBe(times("he red b", STORIES));
  for (const thing of ["bed", "box"]) {
    await type(figure("both"), `Lily had a red ${thing}. Tom took the red b`);
    await expectFirstRow(transformer).toMatch(new RegExp(`^${thing[1]} `));
    await expectFirstRow(counts).toMatch(/^a .* 100%$/);
  }
});

section("on-facts", async (figure, says) => {
  const [lake, barn] = ["lake", "barn"].map((place) => times(`bell is in the ${place}`));
  expect([barn, times("bell is in the")]).toEqual([1, lake + barn]);
  const lakeAt = (degrees) => percent(lake ** (1 / degrees) / (lake ** (1 / degrees) + 1));
  says(`${lake} times`, `gets ${lakeAt(1)}`, `at 0.5 “lake” has ${lakeAt(0.5)}`, "at 0 the true");
  for (const [degrees, chance] of [
    ["0.5", lakeAt(0.5)],
    ["0", "100%"],
  ]) {
    await slider(figure("rumour"), "Temperature slider").fill(degrees);
    await expectFirstRow(figure("rumour")).toMatch(new RegExp(`^lake .* ${lakeAt(1)} ${chance}$`));
  }

  const madeUp = "He had found a crack in the lake";
  says(madeUp, "adds up to 100%", "Press +50");
  expect((await lanesOf(figure("further"))).at(-1)).toContain(madeUp);
  expect(
    [madeUp, "He had found a crack in the", "in the lake"].map((each) => times(each) > 0),
  ).toEqual([false, true, true]);
  await press(figure("fish"), "+50");
  expect(await textOf(figure("fish"))).toMatch(/^Fish live in the sand /);
});

section("on-your-text", async (figure) => {
  const own = figure("own");
  await own.getByRole("textbox", { name: /^Type or paste/ }).fill("la la la, la lo");
  await click(own, "Count it");
  await part(own, "follower").first().waitFor();
  await radio(own, "Training").or(button(own, "Training")).waitFor();
});
