import Papa from "papaparse";
import { expect, test } from "vitest";
import { choose, click, downloaded, field, SAMPLE, slider } from "../support/controls.js";
import { engine, PROMPT } from "../support/engine.js";
import { expectPart, expectRead } from "../support/expectations.js";
import { part, percent, untilIdle } from "../support/screen.js";
import { ask, drawnInLanes } from "../support/script.js";
import { useWidget } from "../support/widgets.js";

const { open } = await useWidget();
const LANES = "mode=greedy; mode=top-p p=0.5; mode=top-k k=3 temperature=1.2 seed=7";
const textUnder = (mode, params, seed, count = 200) =>
  engine.generate(PROMPT, mode, params, seed, count).text;
const textsUnder = (seed, p = 0.5) => [
  textUnder("greedy", {}, seed),
  textUnder("top-p", { temperature: 0.7, p }, seed),
  textUnder("top-k", { temperature: 1.2, k: 3 }, 7),
];
const expectLanes = (page) => expect.poll(() => drawnInLanes(page));
const headings = (page) => part(page, "lane-heading");

test("the lanes attribute sets lanes up, and each heading names its model and settings", async () => {
  const page = await open({ lanes: LANES });
  await expectRead(headings(page)).toEqual([
    "A Greedy",
    "B Top-p 0.5 Temperature 0.7",
    "C Top-k 3 Temperature 1.2 · Seed 7",
  ]);
  await click(page, "Advance 200");
  await expectLanes(page).toEqual(textsUnder(42));
  expect(await ask(page, ({ lanes }) => lanes)).toBe(
    "mode=greedy; mode=top-p p=0.5; mode=top-k seed=7 temperature=1.2 k=3",
  );
});

test("a bad lanes attribute is named, and the rest works", async () => {
  const page = await open({ lanes: "mode=greedy; top_p=0.5" });
  await expectPart(page, "message", /lanes takes mode, seed, .*got "top_p"/i);
  await click(page, SAMPLE);
  await expectPart(page, "table", "Last pick: step 1");
});

test("a setting or the seed redraws the lanes that it touches, and one Undo takes it back", async () => {
  const page = await open({ lanes: LANES });
  await click(page, "Advance 200");
  await expectLanes(page).toEqual(textsUnder(42));
  await click(page, "B Top-p 0.5");
  await field(page, "p").fill("0.95");
  await expectLanes(page).toEqual(textsUnder(42, 0.95));
  await field(page, "Seed").first().fill("5");
  await expectLanes(page).toEqual(textsUnder(5, 0.95));

  // A slip leaves the text, and the heading that is true of it.
  await field(page, "p").fill("oops!");
  await expectPart(page, "lane-heading", "Top-p 0.95");
  await page.reload();
  await untilIdle(page);
  await click(page, "Undo", "Undo");
  await expectLanes(page).toEqual(textsUnder(42, 0.95));
  await click(page, "Undo");
  await expectLanes(page).toEqual(textsUnder(42));
});

test("any two lanes can be asked why they part", async () => {
  const page = await open({ lanes: "mode=greedy; mode=top-k k=2; mode=temperature" });
  await click(page, "Advance 200");
  await untilIdle(page);
  const [b, c] = [
    textUnder("top-k", { temperature: 0.7, k: 2 }, 42),
    textUnder("temperature", { temperature: 0.7 }, 42),
  ];
  const step = [...b].findIndex((letter, at) => letter !== c[at]) + 1;
  await choose(page, "Compare lane", "B");
  await choose(page, "with lane", "C");
  await expectPart(page, "parting", `Lanes B and C part at step ${step}:`);
  await click(page, "Why lane C parts");
  const picks = part(page, "row").filter({ has: page.getByRole("img", { name: "picked" }) });
  await expectRead(picks.getByRole("rowheader")).toEqual(
    [b, c].map((text) => `${text[step - 1].replace(" ", "␣")} ✓`),
  );
  const { y, height } = await picks.last().boundingBox();
  expect(y + height).toBeLessThanOrEqual(580);
});

test("four methods at one temperature fit on one screen, and greedy loops", async () => {
  const page = await open({ open: "compare" });
  await click(page, "Compare four methods");
  await expectRead(headings(page).first()).toEqual(["A Greedy loops"]);
  await untilIdle(page);
  const lanes = await drawnInLanes(page);
  const { length } = lanes[0];
  expect(lanes[0].indexOf(lanes[0].slice(-60))).toBeLessThan(length - 60);
  expect(lanes).toEqual([
    textUnder("greedy", {}, 42, length),
    textUnder("temperature", {}, 42, length),
    textUnder("top-k", { k: 8 }, 42, length),
    textUnder("top-p", { p: 0.9 }, 42, length),
  ]);
  expect((await part(page, "widget").boundingBox()).height).toBeLessThanOrEqual(580);

  const means = page.getByText(/^Points are means/);
  await slider(page, "The model’s probability of each token.").press("End");
  expect(await means.isVisible()).toBe(true);
  await click(page, "Zoom in");
  await means.waitFor({ state: "detached" });
  await click(page, "Zoom out");
  await means.waitFor();
});

test("lanes export as CSV", async () => {
  const page = await open({ lanes: "mode=greedy; mode=top-p p=0.5" });
  await click(page, "Advance 1", "Advance 1");
  const { buffer } = await downloaded(page, "Lanes as CSV");
  const { data } = Papa.parse(String(buffer).trim(), { header: true });
  const [a, b] = textsUnder(42);
  expect(
    data.map(({ lane, source, step, token, mode }) => [lane, source, step, token, mode]),
  ).toEqual([
    ["A", "stories", "1", a[0], "greedy"],
    ["A", "stories", "2", a[1], "greedy"],
    ["B", "stories", "1", b[0], "top-p"],
    ["B", "stories", "2", b[1], "top-p"],
  ]);
});

test("an example lane becomes a search and a typed text by hand, which a reload and Undo keep", async () => {
  const page = await open({ open: "compare" });
  await click(page, "A Greedy");
  await untilIdle(page);
  await choose(page, "Text from", "Beam search");
  await choose(page, "Width", "2");
  await untilIdle(page);
  await click(page, "B Top-p 0.9");
  await choose(page, "Text from", "Typed text");
  await field(page, "Typed text").fill("mat; it's\nwarm");
  const best = engine.beamSearch(PROMPT, 2, 160).beams[0].text;
  await expectLanes(page).toEqual([best, "mat; it's\nwarm"]);
  await page.reload();
  const { perplexity } = engine.score(`${PROMPT}mat; it's\nwarm`, PROMPT.length);
  await expectPart(page, "lane", `perplexity ${perplexity.toFixed(2)}`);
  expect(await ask(page, ({ lanes }) => lanes)).toBe(`beams=2; text="mat; it's\nwarm"`);
  await click(page, "Undo", "Undo");
  await expectLanes(page).toEqual([
    best,
    textUnder("top-p", { temperature: 0.7, p: 0.9 }, 42, 160),
  ]);
});

test("the plot and the texts point at the same token, by pointer and by key", async () => {
  const texts = ["mat", "rugs"];
  const page = await open({ lanes: texts.map((text) => `text=${text}`).join(";") });
  const [a, b] = texts.map((text) =>
    Array.from(engine.score(PROMPT + text, PROMPT.length).logProbabilities, Math.exp),
  );
  const [high, low] = [a, b].map((all) => all.reduce((sum, each) => sum + each) / all.length);
  await expectPart(page, "means", `lane A, at ${percent(high)} on average`);
  await expectPart(page, "means", `of B, at ${percent(low)}.`);
  const plot = slider(page, "The model’s probability of each token.");
  const marked = part(page, "lane-text").locator("[aria-current]");

  await plot.hover({ position: { x: 5, y: 5 } });
  await expectRead(marked).toEqual(["m", "r"]);
  await expectRead(part(page, "readings")).toEqual([`A m ${percent(a[0])} B r ${percent(b[0])}`]);
  await part(page, "lane-text").last().getByText("u", { exact: true }).hover();
  await expectRead(marked).toEqual(["a", "u"]);
  await page.mouse.move(0, 0);
  await expectRead(marked).toEqual([]);

  await plot.press("End");
  await expectRead(marked).toEqual(["s"]);
  expect(await plot.getAttribute("aria-valuetext")).toBe(`token 4, B s ${percent(b[3])}`);
  await part(page, "lane-text").first().press("End");
  await expectRead(marked).toEqual(["t", "g"]);
  expect(await plot.getAttribute("aria-valuenow")).toBe("3");
});

test.each([
  ["es", "A Haz de 2", "B Texto escrito", /^El modelo está más seguro del carril A, con \d+,\d/],
  ["zh", "A 束宽 2", "B 输入的文本", /^模型对对比组 A 最有把握/],
])("a tag's lanes and their plot open filled, in %s", async (lang, first, second, sentence) => {
  const page = await open({ lang, lanes: "beams=2; text=zoo" });
  await expectRead(headings(page).getByRole("button")).toEqual([first, second]);
  await expectPart(page, "means", sentence);
});
