// Does what each section of the second lesson says to try, and checks what it claims.

import { expect, test } from "vitest";
import { choose, click, field, slider } from "../support/controls.js";
import { engine, load, PROMPT } from "../support/engine.js";
import { expectPart, expectRead } from "../support/expectations.js";
import { inProject } from "../support/files.js";
import { publishedModel, useHub } from "../support/hub.js";
import { leadingTo } from "../support/hub-page.js";
import { expectContents, press, textOf, useLesson } from "../support/lesson.js";
import { realModel } from "../support/models.js";
import { part, readAll, rowsOf, untilIdle } from "../support/screen.js";

const { launch, open, section } = await useLesson("decoding.html", [
  "Download from huggingface.co",
]);
const scoreOf = (text, length = 1, digits = 2) =>
  engine
    .score(PROMPT + text, PROMPT.length)
    .logProbabilities.reduce((sum, each) => sum + each / length, 0)
    .toFixed(digits)
    .replace("-", "−");

test("its contents lead to its chapters, each with a figure, and the first lesson leads to it", async () => {
  const page = await open();
  const targets = await expectContents(page);
  expect(await page.locator(".try + token-step").count()).toBe(targets.length + 2);
  await page.getByRole("link", { name: "How a language model picks its next token" }).click();
  await page.getByRole("link", { name: "The rest of decoding" }).click();
  await page.getByRole("heading", { name: "1. Stopping" }).waitFor();
});

section("on-stopping", async (figure, says) => {
  says("Press +50 twice");
  await press(figure("stopping"), "+50", 2);
  expect(await textOf(figure("stopping"))).toMatch(/^[^.]+\.$/);
  await press(figure("stopping"), "Go on");
  expect(await textOf(figure("stopping"))).toMatch(/\..$/);
});

section("on-patterns", async (figure, says) => {
  says("more than 99.9%", "Press +50");
  await expectPart(figure("patterns"), "legend", ">99.9% is thrown away");
  await press(figure("patterns"), "+50");
  expect(await textOf(figure("patterns"))).toMatch(/\? (yes|no)$/);
  await click(figure("patterns"), "Reset", "A date");
  await press(figure("patterns"), "+50");
  expect(await textOf(figure("patterns"))).toMatch(/\? \d{4}-\d\d-\d\d$/);
});

section("on-beams", async (figure, says) => {
  const beams = figure("beams");
  const expectBest = (text) => expectRead(part(beams, "beam").first()).toEqual([`1 ${text}`]);
  says(
    "With a width of 1",
    `“tree and the” at ${scoreOf("tree and the")}`,
    `A width of 3 finds “table.” at ${scoreOf("table.")}`,
    "of 1 divides",
    "at a width of 3 raise the length penalty to 1",
  );
  await expectBest(`table. (ended) ${scoreOf("table.")}`);
  // A line that ends the text must not end the figure.
  await part(beams, "beam").first().click();
  await expectPart(beams, "panel", "on the table.");
  expect(await beams.getByText("Show its table").count()).toBe(0);
  await choose(beams, "Width", "1");
  await expectBest(`tree and the ${scoreOf("tree and the")}`);
  await choose(beams, "Width", "3");
  await choose(beams, "Length penalty", "1");
  await expectBest(`tree and the ${scoreOf("tree and the", 12, 3)}`);
  await expectPart(beams, "remark", `pruned ${scoreOf("table.", 6, 3)}`);

  says("A width of 8", "40 characters", "all 8 begin with “ground. The cat”");
  const wide = figure("wide-beams");
  await expectRead(part(wide, "beam")).toEqual(
    Array.from({ length: 8 }, (_, i) => expect.stringMatching(`^${i + 1} ground\\. The cat `)),
  );
  const texts = await Promise.all(
    [8, 1].map((width) => engine.beamSearch(PROMPT, width, 40).beams[0].text),
  );
  await expectPart(wide, "panel", `scores ${scoreOf(texts[0])}, against ${scoreOf(texts[1])}`);
});

test("on a phone, the beams' scores are in sight", async () => {
  const tree = part((await open(375)).locator("#beams"), "tree");
  expect(await tree.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
});

section("on-curves", async (figure, says) => {
  says("surest of the search, and least sure of the typed text", "“C Typed text”");
  const curves = figure("curves");
  await curves.scrollIntoViewIfNeeded();
  await expectPart(curves, "means", /surest of lane A, .* least sure of C/);
  await click(curves, "Advance 1");
  await expect.poll(() => curves.getByRole("slider").getAttribute("aria-valuemax")).toBe("41");
  await click(curves, "C Typed text");
  await field(curves, "Typed text").fill(" Tom ran.");
  const words = await load({ model: inProject("dist/stories-words.gguf") });
  const prompt = "One cold morning,";
  const { perplexity } = words.score(`${prompt} Tom ran.`, words.encode(prompt).length);
  await expectPart(curves, "lane", `perplexity ${perplexity.toFixed(2)}`);
});

section("on-cache", async (figure, says) => {
  says(
    `at most ${engine.model.window} positions`,
    `forward by ${engine.windowStart(257)}`,
    "Press +50 five times",
  );
  await press(figure("cache"), "+50", 5);
  await expectPart(figure("cache"), "legend", /^128 left the window\s142 reused\s1 computed$/);
});

section("on-attention", async (figure, says) => {
  says("layer 5 and head 3");
  await choose(figure("attention"), "Layer", "5");
  await choose(figure("attention"), "Head", "3");
  const back = "ll. Tom took the red b".length;
  await expectRead(figure("attention").getByRole("row").first()).toEqual([
    expect.stringContaining(`a ${back} back`),
  ]);
});

section("on-speculation", async (figure, says) => {
  says("min(1, p/q)");
  await expectPart(part(figure("speculation"), "round").first(), "guess", /rejected[^✓]+ ≥ p\/q/);
  await choose(figure("speculation"), "Guesses", "8");
  await expect
    .poll(() => part(part(figure("speculation"), "round").first(), "guess").count())
    .toBe(9);
});

section("on-tries", async (figure, says) => {
  const tries = figure("tries");
  const prompt = "Tom had a red ball. He threw the ";
  const seeds = Array.from({ length: 20 }, (_, i) => 42 + i);
  const rightAt = (temperature) =>
    seeds.filter((seed) =>
      /ball/i.test(engine.generate(prompt, "temperature", { temperature }, seed, 16).text),
    ).length;
  says(
    `temperature of 0.3 all ${rightAt(0.3)} tries do, and at 1.6 only ${rightAt(1.6)}`,
    "5 tries",
  );
  await click(tries, "Temperature 1.6");
  await untilIdle(tries);
  await expectPart(tries, "explanation", `Right in ${rightAt(1.6)} of 20 tries`);
  const shares = async () =>
    (await readAll(part(tries, "try-choice"))).map((line) => Number(/([\d.]+)%$/.exec(line)[1]));
  const [anyOne, majority, likeliest, passAtK] = await shares();
  expect(Math.min(majority, likeliest)).toBeGreaterThan(anyOne);
  expect(Math.max(majority, likeliest)).toBeLessThanOrEqual(passAtK);
  const answers = await readAll(part(tries, "try-answer"));
  expect(answers.map((line) => line.split(" ").at(-1))).toEqual([`${rightAt(1.6)}`, ..."1111"]);
  await choose(tries, "Group by", "The whole text");
  await expect.poll(async () => (await shares())[1]).toBeLessThan(majority - 10);
});

section("on-variety", async (figure) => {
  await field(figure("variety"), "Tries").fill("1");
  await figure("variety").scrollIntoViewIfNeeded();
  await expect
    .poll(
      () =>
        figure("variety")
          .getByRole("button", { name: /perplexity/ })
          .count(),
      { timeout: 60_000 },
    )
    .toBe(48);
  const figuresAt = async (degrees) => {
    const point = figure("variety").getByRole("button", {
      name: new RegExp(`^Temperature ${degrees}:`),
    });
    return (await point.first().getAttribute("aria-label"))
      .match(/[\d.]+/g)
      .slice(1)
      .map(Number);
  };
  const [cautious, bold] = [await figuresAt(0.3), await figuresAt(2)];
  expect(bold.map((value, i) => value > cautious[i])).toEqual([true, true, false]);
});

section("on-filters", async (figure, says) => {
  says("above 0", "the same 7 tokens are kept at every value but 0", "at least 10%", "down to 0");
  await slider(figure("sigma"), "Temperature slider").fill("0");
  await expectPart(figure("sigma"), "cut", ": 1 kept");
  for (const degrees of ["0.05", "0.3", "2"]) {
    await slider(figure("sigma"), "Temperature slider").fill(degrees);
    await expectPart(figure("sigma"), "cut", ": 7 kept, within 0.3σ of the best logit");
  }
  const isGone = async () =>
    Object.values(await rowsOf(figure("xtc"))).map((cells) => cells.at(-1).startsWith("0%"));
  expect(await isGone()).toEqual([true, true, false, false, false]);
  await slider(figure("xtc"), "XTC probability slider").fill("0");
  await expect.poll(isGone).not.toContain(true);
});

section("on-repeats", async (figure, says) => {
  says("Advance 200", "looks back 64 tokens");
  await press(figure("repeats"), "Advance 200", 2);
  const headings = await readAll(part(figure("repeats"), "lane-heading"));
  expect(headings.map((heading) => heading.includes("loops"))).toEqual([true, false, false]);
});

const hub = await useHub();

section("on-rounding", async (_, says) => {
  const prompt = "Once upon a time, there was a";
  // The file of `make model` has the 8-bit weights, and loads sooner.
  const files = [publishedModel, realModel].map((pathOf) => pathOf("smollm2-135m-instruct"));
  const engines = await Promise.all(files.map((model) => load({ model })));
  const settings = ["top-k", { k: 3, temperature: 1 }];
  const [a, b] = engines.map((each) => each.step(`${prompt} young`, ...settings, 11));
  expect(engines.map((each) => each.step(prompt, ...settings, 11).token)).toEqual([
    " young",
    " young",
  ]);
  expect([engines[0].weightBits, a.u, a.token, b.token]).toEqual([16, b.u, " woman", " girl"]);
  const [u, published, rounded] = [a.u, a.high, b.low].map((each) => each.toFixed(3));
  says(
    "SmolLM2-135M-Instruct",
    "16-bit weights",
    "weights in 8 bits",
    "top 3 tokens",
    `After “${prompt}”, both draw “young”. The next u is ${u}.`,
    `“woman” ends at ${published}`,
    `In 8 bits that edge is at ${rounded}`,
    "“Advance 1” twice, and then “Why lane B parts”",
  );
  const seeds = Array.from({ length: 20 }, (_, seed) => seed);
  const [texts, others] = engines.map((each) => each.generateMany(prompt, ...settings, seeds, 2));
  expect(texts.filter(({ text }, i) => text !== others[i].text).length).toBeLessThan(10);

  const strays = [];
  const before = leadingTo(hub, strays);
  const page = await open(1280, (url, size) => launch(url, { ...size, before }));
  const lanes = page.locator("#rounding");
  await expectPart(lanes, "download", "Download from huggingface.co (271 MB)");
  expect([hub.requests, strays]).toEqual([[], []]);
  await part(lanes, "download").click();
  await untilIdle(lanes);
  await press(lanes, "Advance 1", 2);
  await expectPart(lanes, "parting", `step 2: same u = ${a.u.toFixed(2)}, but rounding has moved`);
  await expectPart(lanes, "parting", /“␣woman” \(0\.24 to 0\.63\).+“␣girl” \(0\.61 to 1\)/);
  await click(lanes, "Why lane B parts");
});
