import { expect, test } from "vitest";
import { fileUrl, useChromium } from "../support/browser.js";
import { choose, click, field, SAMPLE, slider, tab } from "../support/controls.js";
import { untilIdle } from "../support/screen.js";
import { ALL_PANELS } from "../support/widgets.js";

const open = await useChromium();

/** Counts the engine's calls, and notes any that come from inside a render. */
async function watchEngine() {
  const engine = await Tokenstep.engine();
  const widget = document.querySelector("token-step");
  let [calls, isRendering, tokensRead] = [[], false, engine.tokensRead];
  for (const [name, method] of Object.entries(engine)) {
    if (typeof method !== "function") continue;
    engine[name] = (...all) => {
      calls.push(isRendering ? `${name} in a render` : name);
      return method(...all);
    };
  }
  // Lit calls `render` from `update`, and then fills in the page.
  const { update } = widget;
  widget.update = (changes) => {
    isRendering = true;
    update.call(widget, changes);
    isRendering = false;
  };
  window.costSoFar = async () => {
    await widget.updateComplete;
    const passes = calls.filter((name) => /^(step|logits|generate|beamSearch)/.test(name)).length;
    // Attention and Layers each read one token again for each step that they show.
    const looks = calls.filter((name) => /^(attention|lensInSlices)$/.test(name)).length;
    const cost = { calls, passes, tokens: engine.tokensRead - tokensRead - looks };
    [calls, tokensRead] = [[], engine.tokensRead];
    return cost;
  };
}

test("with every panel open, the model runs once for each new token, and never for a view", async () => {
  // Without motion, since the 1,000 draws are tallied anew in each frame while they pile up.
  const tag = { open: ALL_PANELS, prompt: "One day, ", tries: 2, length: 2 };
  const page = await open(fileUrl("tokenstep.html", tag), { reducedMotion: "reduce" });
  await click(page, "+50");
  await tab(page, "Compare");
  await click(page, "Compare four methods");
  const visitTabs = async () => {
    for (const name of ["Model", "Compare", "Tree", "Maths", "Share", "Sample", "Settings"]) {
      await untilIdle(page);
      await tab(page, name);
    }
  };
  await visitTabs();
  await page.evaluate(watchEngine);
  const costOf = async (act) => {
    await act();
    const cost = await page.evaluate("costSoFar()");
    expect(cost.calls.filter((name) => name.endsWith("in a render"))).toEqual([]);
    return cost;
  };
  const widget = page.locator("token-step");
  const record = await widget.evaluate((element) => element.saveRecord());

  const rerender = () =>
    widget.evaluate(async (element) => {
      for (const sample of ["Draw", "Sample next token"]) {
        Tokenstep.setStrings({ sample });
        await element.updateComplete;
      }
    });
  expect((await costOf(rerender)).calls).toEqual([]);
  expect((await costOf(visitTabs)).calls).toEqual([]);
  expect((await costOf(() => click(page, "Show all"))).calls).toEqual([]);
  expect(await widget.evaluate((element) => element.saveRecord())).toBe(record);

  // Nothing has needed the table after the last token yet.
  expect(await costOf(() => click(page, "Show next"))).toMatchObject({ passes: 1, tokens: 1 });
  const again = () => click(page, "Show last pick", "Show next");
  expect(await costOf(again)).toMatchObject({ passes: 0, tokens: 0 });
  const sample = () => click(page, SAMPLE, SAMPLE, "Show next");
  expect((await costOf(sample)).passes).toBe(2);

  // Tries and beams follow the work. tries.test.js and trees.test.js of tests/workspace count their cost.
  const others = ALL_PANELS.replace(/ (tries|variety|sweep|beam)\b/g, "");
  await widget.evaluate((element, names) => element.setAttribute("open", names), others);
  for (const act of [
    () => slider(page, "p slider").first().fill("0.5"),
    () => choose(page, "Runtime", "vLLM"),
    () => page.getByRole("group", { name: /Text so far/ }).press("Home"),
    async () => {
      await tab(page, "Compare");
      await choose(page, "with lane", "C");
      await click(page, "Why lane C parts");
      await tab(page, "Settings");
    },
    () => click(page, "Undo", "Undo", "Undo", "Undo", "Redo"),
  ]) {
    const { calls, ...cost } = await costOf(() => act().then(visitTabs));
    expect(calls).toContain("sample");
    expect(cost).toEqual({ passes: 0, tokens: 0 });
  }

  // A new seed draws sampled lanes again, and the examples too, so a typed one takes their place.
  await widget.evaluate((element) => {
    element.lanes = "text=''";
  });
  const { calls, ...cost } = await costOf(() => field(page, "Seed").fill("7").then(visitTabs));
  expect(calls).toContain("sample");
  expect(cost).toEqual({ passes: 0, tokens: 0 });
});
