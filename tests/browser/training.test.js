// Training in the page. Every model is held to the one that `train` gives in Node.

import { createHash } from "node:crypto";
import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.js";
import { anotherTab, sized } from "../support/browser.js";
import { button, choose, click, downloaded, picker, slider, tab } from "../support/controls.js";
import { load } from "../support/engine.js";
import { expectCount, expectPart, expectText } from "../support/expectations.js";
import { inProject, readText } from "../support/files.js";
import { part, percent, readAll } from "../support/screen.js";
import { ask, generate, recordIn, savedBy, set, textIn, untilReady } from "../support/script.js";
import { useCoursePage } from "../support/widgets.js";

const { train } = createRequire(import.meta.url)(inProject("dist/tokenstep.mjs"));
const { launch, site } = await useCoursePage(sized(800, 800));

const TEXT = readText("models/texts/english.txt");
const SETTINGS = { steps: 60, width: 16, layers: 1, window: 16 };
const trained = await train(TEXT, { ...SETTINGS, seed: 42 });
site.add("bell.txt", TEXT);

const spelled = (settings) =>
  Object.entries(settings)
    .map((pair) => pair.join("="))
    .join(" ");

const widget = (more = "", settings = SETTINGS) =>
  `<token-step corpus="bell.txt" prompt="The " open="training" training="${spelled(settings)}" ${more}></token-step>`;

async function open(body = widget(), options = {}) {
  const url = site.page("training.html", `<script src="tokenstep.js"></script>${body}`);
  const page = await launch(url, options);
  await untilReady(page);
  return page;
}

async function reload(page) {
  await page.reload();
  await untilReady(page);
}

const hashOf = (bytes) => createHash("sha256").update(bytes).digest("hex");
const sourceIn = async (page) => (await recordIn(page)).main.source;
const expectSource = (page, step) =>
  expect.poll(async () => (await sourceIn(page)).trained?.step).toBe(step);
const savedHash = async (page) => hashOf((await downloaded(page, "Save model")).buffer);

async function trainedPage(body, options) {
  const page = await open(body, options);
  await click(page, "Train");
  await expectSource(page, SETTINGS.steps);
  return page;
}

/** Presses a button from inside the page as soon as a point is there, so that no speed matters. */
const pressAtStep = (page, step, name) =>
  ask(
    page,
    ({ shadowRoot: root }, [label, text]) => {
      const watcher = new MutationObserver(() => {
        if (!root.querySelector(`[aria-label="${label}"]`)) return;
        watcher.disconnect();
        [...root.querySelectorAll("button")].find((it) => it.textContent.trim() === text).click();
      });
      watcher.observe(root, { subtree: true, childList: true });
    },
    [`step ${step}`, name],
  );

async function pausedPage(body, options) {
  const page = await open(body, options);
  await pressAtStep(page, 10, "Pause");
  await click(page, "Train");
  await button(page, "Go on").waitFor();
  return page;
}

test("it waits to be asked, shows what Node's training gives, and becomes the source", async () => {
  const page = await open();
  await expectPart(page, "panel", /bell\.txt\. Its 60 steps take about/);
  expect(await part(page, "curve").count()).toBe(0);
  await click(page, "Train");
  await expectSource(page, 60);
  await page.getByRole("status").getByText("Training has finished, at step 60.").waitFor();
  const { token, context } = trained.probe;
  await expectPart(page, "panel", `its chance of “${token}” after “…${context.trimStart()}”`);
  expect((await sourceIn(page)).sha256).toBe(trained.sha256);
  await expectPart(page, "panel", `${trained.weights.toLocaleString("en")} weights · step 60`);
  await expectPart(page, "panel", trained.sha256.slice(0, 12));
  const saved = await downloaded(page, "Save model");
  expect([saved.name, hashOf(saved.buffer)]).toEqual(["bell-step-60.gguf", trained.sha256]);

  await page.getByLabel("Every point").check();
  expect(await readAll(part(page, "checkpoint"))).toEqual(
    trained.checkpoints.map(({ step, unseen, seen, chance }) =>
      expect.stringMatching(
        `^${step} .* ${unseen.toFixed(2)} ${seen.toFixed(2)} ${percent(chance)}$`,
      ),
    ),
  );
  const csv = (await downloaded(page, "Curve as CSV")).buffer.toString();
  for (const { step, unseen, seen } of trained.checkpoints)
    expect(csv).toContain(`\r\n${step},${unseen},${seen},`);

  await click(page, "Train more");
  await expectSource(page, 120);
  const longer = await train(TEXT, { ...SETTINGS, seed: 42, rounds: 2 });
  expect((await sourceIn(page)).sha256).toBe(longer.sha256);
});

test("a point becomes the source by row, key or pointer, and Undo and a reload find it", async () => {
  const page = await trainedPage();
  await click(page, "step 0");
  await expectSource(page, 0);
  await expectPart(page, "panel", "At step 0, even counting single letters does better.");
  const curve = slider(page, "Point of the training");
  await curve.press("ArrowRight");
  await expectSource(page, 10);
  expect(await curve.getAttribute("aria-valuetext")).toContain(
    `Step 10: ${trained.checkpoints[1].unseen.toFixed(2)} bits`,
  );
  await curve.locator("circle").nth(2).click({ force: true });
  await expectSource(page, 20);
  await click(page, "Undo");
  await expectSource(page, 10);

  const engine = await load({ model: (await downloaded(page, "Save model")).buffer });
  const { text } = engine.generate("The ", "top-p", { temperature: 0.7, p: 0.9 }, 42, 12);
  await reload(page);
  await expectPart(page, "panel", "Sample now uses this model");
  await generate(page, 12);
  await expectText(page, `The ${text}`);
});

test("after a pause and a reload it has its curve, and goes on to the same bits", async () => {
  const page = await pausedPage();
  await page.getByRole("status").getByText("Training has stopped").waitFor();
  const rows = await readAll(part(page, "checkpoint"));
  await reload(page);
  await button(page, "Go on").waitFor();
  expect(await readAll(part(page, "checkpoint"))).toEqual(rows);
  await click(page, "Go on");
  await expectSource(page, 60);
  expect(await savedHash(page)).toBe(trained.sha256);
});

test("a tab takes up a training that another has finished", async () => {
  const behind = await pausedPage();
  const ahead = await anotherTab(behind);
  await click(ahead, "Go on");
  await expectSource(ahead, 60);
  await reload(behind);
  await button(behind, "Train more").waitFor();
  expect(await savedHash(behind)).toBe(trained.sha256);
});

test("a reader who has drawn meanwhile keeps the text, and is offered the model", async () => {
  const page = await open();
  await pressAtStep(page, 10, "+50");
  await click(page, "Train");
  await expectPart(page, "message", "Training has finished, at step 60.");
  expect((await sourceIn(page)).kind).toBe("counts");
  await expect.poll(() => textIn(page)).toHaveLength(54);
  await click(page, "Use step 60");
  await expectSource(page, 60);
});

test("what was drawn before a round began is not lost at its end", async () => {
  const page = await trainedPage();
  await generate(page, 5);
  const text = await textIn(page);
  await click(page, "Train more");
  await expectPart(page, "message", "Training has finished, at step 120.");
  expect(await textIn(page)).toBe(text);
});

test("embed code names the saved file of a trained model, and a page with it runs that model", async () => {
  const page = await trainedPage();
  await set(page, { lanes: "mode=greedy; step=20; source=model" });
  await expect.poll(async () => (await recordIn(page)).lanes[1]?.source.sha256).toBeTruthy();
  await tab(page, "Share");
  await click(page, "Embed");
  await page.getByText(/as bell-step-60.gguf. Save that model under Training/).waitFor();
  const early = await train(TEXT, { ...SETTINGS, seed: 42, until: 20 });
  site.add("bell-step-60.gguf", trained.model);
  site.add("bell-step-20.gguf", early.model);
  const tag = await page.getByRole("textbox", { name: /^One tag/ }).inputValue();
  const copy = await launch(site.page("course.html", tag));
  await untilReady(copy);
  const hashesIn = async (scope) => {
    const { main, lanes } = await recordIn(scope);
    return [main, ...lanes].map(({ source }) => source.sha256);
  };
  const builtIn = (await load()).model.sha256;
  await expect
    .poll(() => hashesIn(copy))
    .toEqual([trained.sha256, trained.sha256, early.sha256, builtIn]);
});

test("other settings leave a finished training as it is", async () => {
  const page = await trainedPage();
  await page.getByText("Training settings").click();
  await choose(page, "Width", "32");
  await button(page, "Train").waitFor();
  await expectCount(part(page, "curve"), 0);
  await choose(
    page,
    "Your trainings",
    "bell.txt: 60 steps, width 16, layers 1, window 16, seed 42",
  );
  await set(page, { seed: 7 });
  await button(page, "Use seed 7").waitFor();
  expect(await savedHash(page)).toBe(trained.sha256);
});

test("another text pauses a training, which is offered again", async () => {
  const page = await open(widget("", { ...SETTINGS, steps: 100_000 }));
  await click(page, "Train");
  await part(page, "curve").waitFor();
  await set(page, { corpus: "data:,Another text." });
  await expectPart(page, "message", "The training on bell.txt is paused.");
  await expectCount(part(page, "curve"), 0);
  await click(page, "Go on", "Pause");
  await expectCount(part(page, "curve"), 1);
});

test("a record of a model that this browser lacks is trained again, and checked", async () => {
  const maker = await trainedPage();
  await click(maker, "step 20");
  await expectSource(maker, 20);
  await generate(maker, 8);
  const [record, { sha256 }] = [await savedBy(maker), await sourceIn(maker)];
  const opened = async (text) => {
    const page = await open('<token-step corpus="bell.txt"></token-step>');
    await ask(page, (element, it) => element.openRecord(it).catch(() => {}), text);
    await page.getByRole("button", { name: /^Train it/ }).click();
    return page;
  };
  await expectPart(await opened(record), "message", /identical/);
  const other = await opened(record.replaceAll(sha256, "0".repeat(64)));
  await expectPart(other, "message", `Training gave another model (${sha256.slice(0, 8)})`);
});

test("where storage throws it still trains, and says what a reload would do", async () => {
  const forbid = () => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("Denied", "SecurityError");
    };
  };
  const page = await trainedPage(widget(), { before: (blank) => blank.addInitScript(forbid) });
  await expectPart(page, "panel", "a reload would lose it");
  expect(await savedHash(page)).toBe(trained.sha256);
  await click(page, "step 10");
  await expectSource(page, 10);
});

test("under a lock on the source, a point can be saved but not sampled from", async () => {
  const page = await open(widget('locked="source"'));
  await click(page, "Train");
  await button(page, "Train more").waitFor();
  await click(page, "step 10");
  expect((await downloaded(page, "Save model")).name).toBe("bell-step-10.gguf");
  expect((await sourceIn(page)).kind).toBe("counts");
});

test("it stops with its element, and Forget all takes it away", async () => {
  const page = await open();
  await ask(page, (element) => {
    new MutationObserver((_, watcher) => {
      if (!element.shadowRoot.querySelector('[aria-label="step 10"]')) return;
      watcher.disconnect();
      element.remove();
      document.body.append(element);
    }).observe(element.shadowRoot, { subtree: true, childList: true });
  });
  await click(page, "Train");
  await button(page, "Go on").waitFor();
  await tab(page, "Share");
  await page
    .getByRole("button", { name: /^Forget all/ })
    .first()
    .click();
  await reload(page);
  await expectPart(page, "panel", "starts from random weights");
  await expectCount(button(page, "Train"), 1);
});

test("Forget all takes a trained model out of the picker, and that can be taken back", async () => {
  const page = await trainedPage();
  const listed = () => picker(page, "Logits from").innerText();
  expect(await listed()).toContain("Trained on bell.txt");
  await tab(page, "Share");
  await click(page, "Forget all work on this device");
  await expect.poll(listed).not.toContain("Trained on bell.txt");
  await click(page, "Take that back");
  await expect.poll(listed).toContain("Trained on bell.txt");
  await generate(page, 1);
});

test("too short a text says how much is needed", async () => {
  const { message } = await train("To be.", SETTINGS).catch((error) => error);
  const page = await open(
    `<token-step open="training" training="${spelled(SETTINGS)}"><p data-corpus>To be.</p></token-step>`,
  );
  await click(page, "Train");
  await expectPart(page, "error", message);
});

test("the jump at the start of a second round is explained, at a point within it", async () => {
  const settings = { ...SETTINGS, steps: 600 };
  const { checkpoints } = await train(TEXT, { ...settings, seed: 42, until: 650 });
  for (const key of ["seen", "unseen"])
    expect(checkpoints.at(-1)[key]).toBeGreaterThan(checkpoints.at(-2)[key]);
  const page = await open(widget("", settings));
  await click(page, "Train");
  await expectSource(page, 600);
  await click(page, "Train more");
  await expectSource(page, 1200);
  await expectCount(page.getByText("The jump after"), 0);
  await page.getByLabel("Every point").check();
  await click(page, "step 650");
  await expectPart(page, "panel", "The jump after step 600 is normal");
});

test("a short text overfits, the view says so, and all of it is accessible on a phone", async () => {
  const [short, settings] = [TEXT.slice(0, 400), { ...SETTINGS, steps: 150 }];
  site.add("short.txt", short);
  const { overfitsAfter } = await train(short, { ...settings, seed: 42 });
  expect(overfitsAfter).toBeGreaterThan(0);
  const body = widget("", settings).replace("bell.txt", "short.txt");
  const page = await open(body, { colorScheme: "dark", ...sized(340, 700) });
  await click(page, "Train");
  await expectSource(page, 150);
  await expectPart(page, "notice", `It is overfitting: since step ${overfitsAfter}`);
  await click(page, `Use step ${overfitsAfter}`);
  await expectSource(page, overfitsAfter);

  await page.getByText("Training settings").click();
  await page.getByText("SHA-256").click();
  await page.getByLabel("Every point").check();
  await expectAccessible(page);
});
