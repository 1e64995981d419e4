// The panel Tries, in a page. tests/workspace/tries.test.js has its logic.

import { expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.js";
import { sized } from "../support/browser.js";
import { choose, click, downloaded, field, tab } from "../support/controls.js";
import { engine } from "../support/engine.js";
import { expectCount, expectPart, expectRead, expectText } from "../support/expectations.js";
import { part, untilIdle } from "../support/screen.js";
import { useWidget } from "../support/widgets.js";

const { open, openFresh, launch } = await useWidget(sized(800, 700));
const PROMPT = "Tom had a red ball. He threw the ";
const TAG = { open: "tries", prompt: PROMPT, mode: "temperature", temperature: 1, length: 6 };
const textsAt = (temperature, count = 20) =>
  Array.from(
    { length: count },
    (_, i) => engine.generate(PROMPT, "temperature", { temperature }, 42 + i, 6).text,
  );
const rightAt = (temperature) => textsAt(temperature).filter((text) => /ball/.test(text)).length;

test("a teacher marks tries at their own values, opens one, and takes them away", async () => {
  const page = await open(TAG);
  await field(page, "Right if it contains").fill("BALL");
  await choose(page, "Vary", "Temperature");
  await field(page, "Values").fill("1 2");
  await click(page, "Temperature 2");
  const sentence = `Temperature 2: Right in ${rightAt(2)} of 20 tries`;
  await expectPart(page, "explanation", sentence);
  await expectPart(page, "tries-row", `${rightAt(1)} of 20`);
  await expectAccessible(page);
  const csv = String((await downloaded(page, "Tries as CSV")).buffer);
  expect(csv.match(/^2,\d+,.*,yes,/gm)).toHaveLength(rightAt(2));

  await part(page, "try").nth(23).click();
  await expectText(page, PROMPT + textsAt(2)[3]);
  expect(await field(page, "Seed").inputValue()).toBe("45");
  await tab(page, "Compare");
  await expectPart(page, "explanation", sentence);
  await tab(page, "Share");
  await click(page, "Embed");
  const code = await page.getByRole("textbox").evaluateAll((all) => all.map(({ value }) => value));
  for (const attribute of ['length="6"', 'expect="BALL"', 'vary-values="1 2"', 'first-seed="42"'])
    expect(code.join()).toContain(attribute);
});

test("a link opens on the view and the row that were last used, unless another is chosen", async () => {
  const page = await open({ ...TAG, open: "", vary: "temperature", "vary-values": "1 1.5" });
  async function copied() {
    await click(page, "Copy share link");
    return page.locator("#output").inputValue();
  }
  await tab(page, "Share");
  expect(await copied()).not.toContain("opens=");
  await tab(page, "Compare");
  await click(page, "Tries", "Temperature 1.5");
  for (const name of ["Settings", "Share"]) await tab(page, name);
  await page.reload();
  const student = await launch(await copied());
  await expectPart(student, "explanation", "Temperature 1.5: Different answers");
  await tab(student, "Maths");
  await student.reload();
  await expectRead(student.getByRole("tab", { selected: true })).toEqual(["Maths"]);

  await choose(page, "The link opens on", "Beam search");
  await field(page, "Or paste a record or a share link").fill(await copied());
  await page.keyboard.press("Enter");
  await part(page, "beam").first().waitFor();
});

test("a stopped experiment comes back as it was, goes on, and has few tab stops", async () => {
  const page = await openFresh({ ...TAG, tries: 1000, length: 100, expect: "ball" });
  await part(page, "try").first().waitFor();
  await click(page, "Stop");
  await untilIdle(page);
  const drawn = await part(page, "try").count();
  // Transactions run in order, so the tries are stored once a later one has ended.
  await page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = resolve));
    const { result } = (await done(indexedDB.open("tokenstep"))).target;
    await done(result.transaction("large").objectStore("large").count());
  });
  await page.reload();
  await expectPart(page, "panel", `${drawn} of 1,000 drawn`);
  await expectCount(part(page, "try"), drawn);
  expect(await part(page, "panel").locator("button, input, [tabindex]").count()).toBeLessThan(20);
  await click(page, "Go on");
  await expect.poll(() => part(page, "try").count()).toBeGreaterThan(drawn);
});

test("on a phone, it opens filled, in Spanish and in Chinese", async () => {
  const tag = { ...TAG, lang: "es", expect: "ball", vary: "temperature", "vary-values": "1.5" };
  const page = await open(tag, sized(320, 700));
  const right = rightAt(1.5);
  await expectPart(page, "explanation", `Temperatura 1,5: Aciertos en ${right} de 20 intentos`);
  expect(await part(page, "widget").evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  await page.locator("token-step").evaluate((widget) => widget.setAttribute("lang", "zh"));
  await expectPart(page, "explanation", `20 次尝试中有 ${right} 次正确`);
});
