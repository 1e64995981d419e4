import { expect, test } from "vitest";
import { fileUrl, sized } from "../support/browser.js";
import { button, click, field, picker, radio, slider, tab } from "../support/controls.js";
import { afterClicks, engine } from "../support/engine.js";
import { expectPart, expectRead, expectText } from "../support/expectations.js";
import { frameOf, headingsOf, part, readAll, rowsOf, tokensInTable } from "../support/screen.js";
import { ask, set } from "../support/script.js";
import { useCoursePage } from "../support/widgets.js";

const { launch, site, show } = await useCoursePage({ ...sized(900, 900), reducedMotion: "reduce" });
const open = (attributes, size) => show(`<token-step ${attributes}></token-step>`, size);

const SIGNS = {
  prompt: (page) => field(page, "Prompt"),
  source: (page) => picker(page, "Logits from"),
  seed: (page) => field(page, "Seed"),
  text: (page) => part(page, "text"),
  buttons: (page) => button(page, "+50"),
  modes: (page) => page.getByRole("radiogroup", { name: "Sampling method" }),
  model: (page) => page.getByRole("columnheader", { name: /^Model/ }),
  bias: (page) => field(page, "Bias"),
  penalties: (page) => field(page, "Presence penalty"),
  temperature: (page) => slider(page, "Temperature slider"),
  filter: (page) => slider(page, "p slider"),
  renormalize: (page) => radio(page, "Uniform"),
  chance: (page) => page.getByRole("columnheader", { name: /^Chance/ }),
  draw: (page) => part(page, "strip"),
  tabs: (page) => page.getByRole("tablist"),
};

async function piecesOn(page) {
  const found = [];
  for (const [name, sign] of Object.entries(SIGNS)) if (await sign(page).count()) found.push(name);
  return found;
}

const overflowOf = (page) => ask(page, (widget) => widget.scrollWidth - widget.clientWidth);
async function setShow(page, pieces) {
  await set(page, { show: pieces });
  await ask(page, (widget) => widget.updateComplete);
}

test.each([900, 320])("at %i px, each piece shows alone", async (width) => {
  const page = await open("", sized(width, 900));
  for (const name of Object.keys(SIGNS).filter((each) => each !== "tabs")) {
    await setShow(page, name);
    expect([await piecesOn(page), await overflowOf(page)]).toEqual([[name], 0]);
  }
  await setShow(page, undefined);
  expect(await piecesOn(page)).toContain("tabs");
});

test("each panel shows alone", async () => {
  const page = await open('panels="none" open="maths"');
  const panels = {
    maths: "Formulas",
    draws: "Draw 1,000 times",
    nucleus: "Nucleus size",
    settings: "Every setting",
    stages: "Stage by stage",
    runtimes: "Four runtimes",
    compare: "Side by side",
    branches: "Branches",
    tries: "Tries",
    sweep: "Seed sweep",
    beam: "Beam search",
    share: "Save and export",
    embed: "Embed",
    source: "Table or model",
  };
  for (const [name, label] of Object.entries(panels)) {
    await setShow(page, name);
    await page.getByRole("region", { name: label }).waitFor();
    expect(await page.getByRole("region").count()).toBe(1);
    expect(await page.locator("[part~=table], [part~=text], [role=tab]").count()).toBe(0);
  }
});

test("bars and one slider: nothing else to press, and no cut from a stage beyond them", async () => {
  const page = await open('show="temperature" table="a 2\nb 1\nc -9" temperature="1"');
  expect(await page.getByRole("button").count()).toBe(0);
  await page.getByRole("slider").fill("0.5");
  // 1 / (1 + e^-2). Top-p is the mode, and would have removed c.
  await expect.poll(() => rowsOf(page)).toEqual({ a: ["88.1%"], b: ["11.9%"], c: ["<0.1%"] });
  expect(await part(page, "cut").count()).toBe(0);
  await page.reload();
  await expect.poll(async () => (await rowsOf(page)).a).toEqual(["88.1%"]);
  await click(page, "Restore set-up");
  await expect.poll(async () => (await rowsOf(page)).a).toEqual(["73.1%"]);
});

test("a single column fills the figure's width", async () => {
  const page = await open('show="model" source="cat"');
  const widget = await part(page, "widget").boundingBox();
  const bar = await part(page, "bar").first().boundingBox();
  expect(bar.width / widget.width).toBeGreaterThan(0.7);
  expect(await readAll(page.locator("caption"))).toEqual(["The cat sat on the ___"]);
});

test("the Model column alone is in the model's order, whatever a hidden bias does", async () => {
  const page = await open('show="model" source="animals" bias="Otter=9, Fox=ban"');
  expect(await tokensInTable(page)).toEqual(["Fox", "Zebra", "Skunk", "Wolf", "Otter"]);
});

test("a hidden stage that changes the numbers is named, and its cut cannot be dragged", async () => {
  const page = await open('show="chance" source="weather"');
  await expectRead(page.locator(".caption")).toEqual([
    "The weather today is ___ Temperature 0.7 · Top-p 0.9",
  ]);
  expect([await part(page, "cut").count(), await page.getByRole("slider").count()]).toEqual([1, 0]);
});

test("a mode without the column falls back on the chance, and dead controls are left out", async () => {
  expect(await headingsOf(await open('show="filter" mode="temperature"'))).toEqual(["Chance"]);
  const page = await open('show="filter" mode="combined" min-p="0" locked="min-p typical-p"');
  expect(await headingsOf(page)).toEqual(["Top-k", "Top-p"]);
});

test("a penalty that is off leaves the bars as they were", async () => {
  const page = await open('show="penalties" source="animals"');
  expect((await rowsOf(page)).Fox).toEqual(["30.0%"]);
});

test.each(["model share", "share"])("show=%j exports the whole step", async (show) => {
  const page = await open(`show="${show}" source="weather" mode="top-k" k="2"`);
  await click(page, "Table as CSV");
  expect(await field(page, /did not download/).inputValue()).toMatch(/^purple,.*,0,top-k,$/m);
  await click(page, "Chart as SVG");
  expect(await field(page, /did not download/).inputValue()).toContain(">31.0%<");
});

test("rows sets the lines", async () => {
  const page = await open('show="model" source="zoo" rows="4"');
  expect(await tokensInTable(page)).toEqual(["dog", "cat", "horse"]);
  await expectPart(page, "sum", /17 more\s+52\.0%/);
});

test.each([
  ['show="model bars"', /show takes prompt, .*; got "bars"/],
  ['show="model" rows="2.5"', /rows must be a whole number from 4 to 200; got "2.5"/],
  ['show="model" beside="unsure"', /beside cannot read "unsure"\. Write them as source=unsure/],
  ['show="model" beside="sauce=x"', /beside takes source, .*; got "sauce"/],
  ['show="model" beside="p=7"', /p must be from 0 to 1; got 7/],
  ['show="model" beside="source=gpt2"', /need the add-on/],
  ['show="filter" k="2"', /k has no effect, since the mode is top-p/],
  ['show="model" table="My table\na 1\nb 2"', /Line 1 was taken as a title/],
  ['show="model" seed="x"', /Seed must be/],
  ['show="maths" p="2"', /p must be from 0 to 1/],
])("%s says what is wrong", async (attributes, message) => {
  await expectPart(await open(attributes), "widget", message);
});

test("one slider drives both tables of a pair, on one scale", async () => {
  const page = await open(
    'show="filter chance" source="confident" beside="source=unsure" mode="top-k" k="5" temperature="1"',
  );
  const [first, second] = await part(page, "side").all();
  await slider(page, "k slider").fill("2");
  // 96 / 97, and 12 / 23.
  await expect
    .poll(async () => [(await rowsOf(first)).Paris[1], (await rowsOf(second)).red[1]])
    .toEqual(["99.0%", "52.2%"]);
  const [paris, red] = await Promise.all(
    [first, second].map((side) => part(side, "bar").first().boundingBox()),
  );
  expect(paris.y).toBe(red.y);
  expect(paris.width / red.width).toBeCloseTo(96 / 12, 0);
});

test("the second table follows its own text, through Undo and a reload", async () => {
  const page = await open(`show="text buttons chance" beside="prompt='Once upon a'"`);
  const second = part(page, "side").last();
  await click(page, "+50");
  await expectText(page, afterClicks(50));
  const before = (count) =>
    `${afterClicks(count, "Once upon a").slice(-20).replaceAll("\n", "↵")}___`;
  await expect.poll(() => second.locator(".caption").textContent()).toContain(before(49));
  await click(page, "Undo");
  await page.reload();
  await expect.poll(() => second.locator(".caption").textContent()).toContain(before(48));
});

test("peek gives the next step, and changes nothing", async () => {
  const page = await open("");
  const seen = await ask(page, async (widget) => {
    await widget.generate(3);
    const [events, record] = [[], widget.saveRecord()];
    for (const type of ["step", "change"])
      widget.addEventListener(`tokenstep-${type}`, () => events.push(type));
    await widget.updateComplete;
    events.length = 0;
    widget.peek().probabilities.fill(0);
    const peeked = widget.peek();
    await widget.updateComplete;
    const quiet = { events: [...events], isSame: record === widget.saveRecord() };
    return { ...quiet, peeked: JSON.stringify(peeked), taken: JSON.stringify(widget.step()) };
  });
  expect(seen).toMatchObject({ events: [], isSame: true, peeked: seen.taken });
  const { token, u } = engine.step(afterClicks(3), "top-p", { temperature: 0.7, p: 0.9 }, 42);
  expect(JSON.parse(seen.peeked)).toMatchObject({ token, u });
});

test("Embed makes a figure's tag and iframe, in the widget's language", async () => {
  const page = await launch(fileUrl("tokenstep.html", { lang: "es" }));
  await tab(page, "Compartir");
  await click(page, "Insertar");
  await page.getByText("Hacer una figura").click();
  const pieces = page.getByRole("group", { name: "Hacer una figura solo con esto" }).last();
  for (const name of ["Modelo", "Temperatura"]) await pieces.getByLabel(name).check();
  const tag = await field(page, /^Una etiqueta/).inputValue();
  const frame = await field(page, /^Un iframe/).inputValue();
  const made = await launch(site.page("made.html", tag + frame));
  for (const scope of [made, frameOf(made)])
    await expect.poll(() => headingsOf(scope)).toEqual(["Modelo", "Temperatura"]);
});
