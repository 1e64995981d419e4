// A figure on saved logits is held to the live model that gave them.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { sized } from "../support/browser.js";
import { button, click, downloaded, field, tab } from "../support/controls.js";
import { expectPart, expectRead } from "../support/expectations.js";
import { tinyModel } from "../support/models.js";
import { frameOf, part, untilIdle } from "../support/screen.js";
import { ask, generate, linkOf, savedBy, set, untilReady } from "../support/script.js";
import { useCoursePage } from "../support/widgets.js";

const { launch, site, show } = await useCoursePage(sized(900, 900));
site.add("tiny.gguf", tinyModel("llama-q8_0.gguf"));

const SAVE = "Save the logits as an add-on";
const MARKUP = `</script><img src=x onerror="throw 1">'\\\u2028é 猫 `;
const AGAINST_REPEATS = `mode="combined" repetition-penalty="1.7" frequency-penalty="0.9" presence-penalty="0.4"
  noise="0.1" bias="a=3" seed="7"`;

const tagOn = (page) => field(page, /^One tag/).inputValue();

const drawOf = (widget) => {
  const { u, token, position, logits, probabilities } = widget.step();
  return { u, token, position, logits: [...logits], probabilities: [...probabilities] };
};

/** Saves the next table, after so many draws. Gives its code, and what the model then drew. */
async function saved(attributes, { prompt, draws = 0 } = {}) {
  const page = await show(`<token-step open="embed" ${attributes}></token-step>`);
  if (prompt) await set(page, { prompt });
  await generate(page, draws);
  if (draws > 0) await click(page, "Show next");
  await untilIdle(page);
  const { name, buffer } = await downloaded(page, SAVE);
  site.add(name, buffer);
  const [tag, frame] = [await tagOn(page), await field(page, /^An iframe/).inputValue()];
  return { page, name, buffer, tag, frame, draw: await ask(page, drawOf) };
}

const figures = [];

test.for([
  ["a prompt", `model="tiny.gguf" dry-multiplier="2" ${AGAINST_REPEATS}`, { prompt: MARKUP }],
  [
    "a chat's answer",
    `model="tiny.gguf" source="chat" runtime="vllm" ${AGAINST_REPEATS}`,
    { draws: 9 },
  ],
  [
    "a run of characters",
    `runtime="llama-cpp" dry-multiplier="0.8" ${AGAINST_REPEATS}`,
    { draws: 30 },
  ],
  ["counts", `corpus="data:,a cat, a cap, a car" context="2" prompt="a ca" p="0.6"`],
])("the logits of %s are saved as plain text", async ([, attributes, options]) => {
  const figure = await saved(attributes, options);
  expect(figure.buffer.toString("latin1")).toMatch(/^[\n -;=-~]+$/);
  expect(figure.tag).toContain(`<script src="${figure.name}"></script>`);
  expect(figure.tag).not.toMatch(/ (model|corpus)=|<img/);
  figures.push(figure);
});

test("from disk and offline, they all draw as their models did, on one page with GPT-2's", async () => {
  const gpt2 = '<script src="tokenstep-gpt2.js"></script><token-step source="gpt2"></token-step>';
  // The library's script comes once, and the first add-on's twice.
  const tags = [...figures, figures[0]].map(({ tag }, i) => (i ? tag.replace(/.*\n/, "") : tag));
  site.page("figures.html", tags.join("") + gpt2);
  const page = await launch(pathToFileURL(join(site.folder, "figures.html")).href, {
    offline: true,
  });
  await untilReady(page);
  const widgets = page.locator("token-step");
  expect(figures).toHaveLength(4);
  for (const [index, { draw }] of figures.entries())
    expect(await widgets.nth(index).evaluate(drawOf)).toEqual(draw);
  expect(await ask(page, ({ prompt }) => prompt)).toBe(MARKUP);
  await expectPart(widgets.nth(1), "table", /recorded from Chat: [^(]+, in 8 bits\)/);
  await expectPart(widgets.last(), "table", /recorded from GPT-2.+␣floor/s);
  expect(await widgets.first().locator("optgroup[label^=Recorded]").count()).toBe(5);
});

test("the iframe and a link fetch the add-on, and a page without it names its file", async () => {
  const [{ frame, draw, name }] = figures;
  const framed = frameOf(await launch(site.page("frame.html", frame)));
  await part(framed, "table").waitFor();
  expect(await ask(framed, drawOf)).toEqual(draw);
  const linked = await launch(await linkOf(framed));
  await linked.getByText("Replayed 1 step: identical.").waitFor();

  const bare = await show("<token-step></token-step>");
  await ask(bare, (widget, record) => widget.openRecord(record), await savedBy(framed));
  await bare.getByText(`need the add-on "${name}"`).first().waitFor();
});

test("the code opens on the view that was left, or on the saved table, and comes into sight", async () => {
  const page = await show(
    `<token-step lanes="k=2; k=3" panels="compare embed"></token-step>`,
    sized(1280, 500),
  );
  const choice = () =>
    page.getByRole("combobox", { name: "Opens on" }).evaluate((own) => own.selectedOptions[0].text);
  async function expectOpensOnSample() {
    await expect.poll(choice).toBe("Sample");
    const code = (await tagOn(page)) + (await field(page, /^An iframe/).inputValue());
    const both = await launch(site.page("opens.html", code));
    for (const copy of [both, frameOf(both)])
      await expectRead(copy.getByRole("tab", { selected: true })).toEqual(["Sample"]);
  }
  for (const name of ["Sample", "Share"]) await tab(page, name);
  await expectOpensOnSample();
  for (const name of ["Compare", "Share"]) await tab(page, name);
  await expect.poll(choice).toBe("Side by side");
  const { name, buffer } = await downloaded(page, SAVE);
  site.add(name, buffer);
  await expectOpensOnSample();
  const isInSight = (box) => {
    const { left, bottom } = box.getBoundingClientRect();
    return box.getRootNode().elementFromPoint(left + 9, bottom - 9) === box;
  };
  expect(await field(page, /^One tag/).evaluate(isInSight)).toBe(true);
});

test("the code follows the settings, and returns to the model with another table", async () => {
  const page = await show(`<token-step open="embed" stop="." beside="k=3"></token-step>`);
  const live = await tagOn(page);
  await generate(page, 1);
  const { name } = await downloaded(page, SAVE);
  await page.getByText("so the code leaves them out: stop.").waitFor();
  expect(await tagOn(page)).toContain('beside="k=3"');
  await click(page, "Use the live model");
  await expect.poll(() => tagOn(page)).toBe(live);

  // The last pick's table is the prompt's.
  await click(page, "Undo");
  expect((await downloaded(page, SAVE)).name).toBe(name);
  await set(page, { temperature: 2 });
  await expect.poll(() => tagOn(page)).toMatch(new RegExp(`${name}.+temperature="2"`, "s"));
  await set(page, { prompt: "Another" });
  await expect.poll(() => tagOn(page)).not.toContain(name);
  await set(page, { stop: "", source: "weather" });
  await button(page, SAVE).waitFor({ state: "detached" });
});
