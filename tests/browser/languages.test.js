import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { SCRIPT, sized, useSite } from "../support/browser.js";
import { button, click, field, tab } from "../support/controls.js";
import { expectPart } from "../support/expectations.js";
import { readText } from "../support/files.js";
import { part, rowsOf, untilIdle } from "../support/screen.js";
import { ask, generate, untilReady } from "../support/script.js";
import { ALL_PANELS, useWidget } from "../support/widgets.js";

const { launch, open, openFresh } = await useWidget({
  ...sized(1000, 900),
  reducedMotion: "reduce",
});
const site = await useSite();

const TABLE = { table: "a 2\nb 1", mode: "temperature", temperature: 0.5 };

test("a widget follows its page's language, unless it has its own, and keeps its work", async () => {
  const page = await launch(
    site.page(
      "lang.html",
      `${SCRIPT}<token-step></token-step><div lang="zh-CN"><token-step></token-step><token-step lang="de"></token-step></div>`,
    ),
  );
  const mainButtons = () =>
    expect.poll(() =>
      page.getByRole("button", { name: /^(Sample next|Sortear un|抽取下一个)/ }).allInnerTexts(),
    );
  await mainButtons().toEqual(["Sample next token", "抽取下一个词元", "Sample next token"]);
  await generate(page, 5);
  await page.evaluate(() => document.documentElement.setAttribute("lang", "es"));
  await mainButtons().toEqual(["Sortear un token", "抽取下一个词元", "Sample next token"]);
  await page.getByText("Último sorteo: paso 5").waitFor();
  expect(await part(page, "widget").evaluateAll((all) => all.map(({ lang }) => lang))).toEqual([
    "es",
    "zh-CN",
    "en",
  ]);
});

test("setStrings wins over a translation, for messages too", async () => {
  const page = await openFresh({ lang: "es", p: "x" });
  await untilReady(page);
  await page.evaluate(() => Tokenstep.setStrings({ sample: "¡Tira!", typeNumber: "¿{value}?" }));
  await button(page, "¡Tira!").waitFor();
  await button(page, "Deshacer").waitFor();
  await expectPart(page, "error", 'p: ¿"x"?');
});

/** As docs/languages.md tells a teacher to make it. */
const french = (tag = "fr") =>
  readText("dist/tokenstep-language.js")
    .replace('addLanguage("fr"', `addLanguage("${tag}"`)
    .replace("= Sample next token", `= ${DRAW}`)
    .replace("= Last pick: step {step}", "= Dernier tirage : étape {step}");
const DRAW = 'Tirer l\'"unité" suivante';

test("a teacher's language is one file, beside tokenstep.html on disk or in a page", async () => {
  site.add("tokenstep-fr.js", french());
  const page = await launch(`${pathToFileURL(site.folder)}/tokenstep.html#lang=fr-CA`);
  await click(page, DRAW);
  await page.getByText("Dernier tirage : étape 1").waitFor();
  await button(page, "Undo").waitFor();
  expect(await field(page, "p").inputValue()).toBe("0,9");
  expect(await page.locator("html").getAttribute("lang")).toBe("fr-CA");
  expect(await page.getByRole("alert").count()).toBe(0);

  const tags = `${SCRIPT}<script src="tokenstep-fr.js"></script><token-step lang="fr"></token-step>`;
  await page.goto(site.page("french.html", tags));
  await button(page, DRAW).waitFor();
});

test("a mistake in that file is named, and costs no more than it must", async () => {
  site.add("tokenstep-it.js", french("it").replace("étape {step}", "étape {étape}"));
  const page = await launch(site.url("tokenstep.html#lang=it"));
  await click(page, DRAW);
  await page.getByText("Last pick: step 1").waitFor();
  await expectPart(page, "message", '"lastPick" must keep the names in braces');

  site.add("tokenstep-pt.js", french());
  await page.goto(site.url("tokenstep.html#lang=pt"));
  await page.getByRole("alert").getByText("tokenstep-pt.js did not add the language pt.").waitFor();
  await button(page, "Sample next token").waitFor();
});

test.each([
  ["es", "0,5", ["2,00 73,1\u202F%", "88,1\u202F%", "88,1\u202F%"]],
  ["es-MX", "0.5", ["2.00 73.1%", "88.1%", "88.1%"]],
  ["de", "0.5", ["2.00 73.1%", "88.1%", "88.1%"]],
])("numbers in %s", async (lang, inField, row) => {
  const page = await open({ ...TABLE, lang });
  expect((await rowsOf(page)).a).toEqual(row);
  expect(await field(page, /^Temperatur/).inputValue()).toBe(inField);
});

test("no export has a language's numerals, even of a number that was typed in it", async () => {
  const exportsIn = async (lang, share, temperature, buttons, embed) => {
    const page = await open({ ...TABLE, lang });
    await field(page, /^Temperatur/).fill(temperature);
    await generate(page, 2);
    await tab(page, share);
    const texts = [];
    for (const name of buttons) {
      await click(page, name);
      await expect
        .poll(async () => texts.includes(await field(page, /./).nth(-2).inputValue()))
        .toBe(false);
      texts.push(await field(page, /./).nth(-2).inputValue());
    }
    await click(page, embed);
    return { texts, tag: await field(page, /tokenstep\.js/).inputValue() };
  };
  const english = await exportsIn(
    "en",
    "Share",
    "1.25",
    ["Save run record", "Table as CSV", "Run as CSV", "Copy as Python", "Chart as SVG"],
    "Embed",
  );
  const spanish = await exportsIn(
    "es",
    "Compartir",
    "1,25",
    [
      "Guardar registro",
      "Tabla en CSV",
      "Ejecución en CSV",
      "Copiar como Python",
      "Gráfico en SVG",
    ],
    "Insertar",
  );
  const [chart, ownChart] = [english.texts.pop(), spanish.texts.pop()];
  expect(spanish.texts).toEqual(english.texts);
  const numbersIn = (svg) =>
    svg
      .replace(/<[^>]*>/g, " ")
      .match(/\d+[.,]\d+\s?%?/g)
      .map((each) => each.trim());
  expect(numbersIn(ownChart)).toEqual(numbersIn(chart));
  expect(ownChart).toContain("Temperatura 1.25");
  expect(spanish.tag).toContain('temperature="1.25"');
});

test("field errors, notices, table errors and verdicts are translated, and scripts get English", async () => {
  const page = await open({ lang: "es", prompt: "雪 The ", open: "source" });
  await expectPart(page, "notice", 'no está en el vocabulario de este modelo: "雪" (U+96EA).');
  await field(page, "p").fill("1,5");
  await expectPart(page, "error", "p debe ser un número de 0 a 1; se recibió 1,5.");
  await field(page, "p").fill("0,9");
  await generate(page, 3);
  const replay = (edit) =>
    ask(
      page,
      (widget, text) =>
        widget.openRecord(widget.saveRecord().replace(/"tokens": \[ "."/, (own) => text ?? own)),
      edit,
    );
  expect((await replay()).message).toBe("Replayed 3 steps: identical.");
  await expectPart(page, "message", "Reproducidos 3 pasos: idénticos.");
  await replay('"tokens": [ "?"');
  await expectPart(
    page,
    "message",
    /^El paso 1 difiere: el registro tiene "\?", eliminado por top-p, pero la semilla 42 da u = 0,\d{4},/,
  );
  await click(page, "Tu propia tabla");
  await field(page, /^Un token y su logit/).fill("a 1\na 2");
  await expectPart(page, "error", 'Línea 2: "a" está también en la línea 1.');
});

test("in Chinese, no view has an English label", async () => {
  const page = await open({
    lang: "zh",
    open: ALL_PANELS,
    mode: "combined",
    table: "甲 2\n乙 1\n丙 0",
    lanes: "k=1; k=2",
    prompt: "",
  });
  await generate(page, 3);
  const NAMES =
    /Tokenstep|tokenstep\.js|grade\.html|(top|min|typical)-[kp]|logits?|softmax|Transformers?|llama\.cpp|vLLM|Ollama|GGUF|(Distil)?GPT|SmolLM2-\d+M(-Instruct)?|huggingface\.co|CSV|SVG|Python|iframe|stories(-words)?|argmax|log|ban/gi;
  const left = [];
  for (const each of await page.getByRole("tab").all()) {
    await each.click();
    await untilIdle(page);
    const words = await part(page, "widget").evaluate((widget) =>
      [
        widget.innerText,
        ...Array.from(widget.querySelectorAll("[aria-label]"), ({ ariaLabel }) => ariaLabel),
      ].join(" "),
    );
    left.push(...(words.replace(NAMES, "").match(/[a-z]{3,}/gi) ?? []));
  }
  expect(left).toEqual([]);
});

test.each(["es", "zh"])("%s fits 640 by 580, and a phone's width", async (lang) => {
  const page = await open({ lang }, sized(640, 580));
  const overflow = () =>
    ask(page, (widget) => [
      widget.scrollWidth - widget.clientWidth,
      document.documentElement.scrollHeight - innerHeight,
    ]);
  for (let step = 0; step < 15; step++) {
    await part(page, "actions").getByRole("button").nth(1).click();
    expect(await overflow()).toEqual([0, 0]);
  }
  await page.setViewportSize({ width: 320, height: 1200 });
  await expect.poll(overflow).toEqual([0, 0]);
});
