// @module-tag fast

import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { SCRIPT, useChromium, useSite, widgetWith } from "../support/browser.js";
import { button, click, field, SAMPLE, tab } from "../support/controls.js";
import { afterClicks, engine, load, PROMPT } from "../support/engine.js";
import { expectPart, expectShown, expectText } from "../support/expectations.js";
import { inProject, readText } from "../support/files.js";
import { frameOf, part, styleOf } from "../support/screen.js";
import { ask, generate, textIn } from "../support/script.js";

const open = await useChromium();
const site = await useSite();
const host = (body, options) => open(site.page("host.html", body), options);

test("attributes, properties, methods and events", async () => {
  const page = await host(`<token-step prompt="Once" mode="top-k" k="3" seed="7"></token-step>
    <script>document.querySelector("token-step").temperature = 1.5</script>${SCRIPT}`);
  const result = await ask(page, async (widget) => {
    const events = [];
    for (const name of ["step", "change"])
      document.addEventListener(`tokenstep-${name}`, () => events.push(name));
    await widget.ready;
    const first = widget.step().token;
    await widget.generate(2);
    widget.undo();
    widget.setAttribute("k", "5");
    widget.minP = 0.3;
    await widget.updateComplete;
    const { text, k, temperature, seed, minP } = widget;
    const verdict = await widget.openRecord(widget.saveRecord());
    return {
      first,
      text,
      k,
      temperature,
      seed,
      minP,
      identical: verdict.identical,
      events: [...new Set(events)],
    };
  });
  const text = engine.generate("Once", "top-k", { k: 3, temperature: 1.5 }, 7, 2).text;
  expect(result).toEqual({
    first: text[0],
    text: `Once${text}`,
    k: 5,
    temperature: 1.5,
    seed: "7",
    minP: 0.3,
    identical: true,
    events: ["step", "change"],
  });
});

test("an error event has its code, values and field, in English under any language", async () => {
  const page = await host(`${SCRIPT}<token-step lang="es" theme="blue" locked="source"></token-step>
    <script>errors = []; addEventListener("tokenstep-error", ({ detail }) => errors.push(detail))</script>`);
  await ask(page, async (widget) => {
    await widget.ready;
    widget.rows = 3;
  });
  await expect.poll(() => page.evaluate("errors.length")).toBe(2);
  await ask(page, (widget) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["a 1\nb 2"], "mine.txt"));
    widget.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await expect
    .poll(() => page.evaluate("errors"))
    .toMatchObject([
      {
        message: 'theme takes light, dark, auto; got "blue".',
        code: "takesOnly",
        values: { attribute: "theme", list: "light, dark, auto", value: '"blue"' },
        field: "theme",
      },
      {
        message: 'rows must be a whole number from 4 to 200; got "3".',
        code: "mustBe",
        values: { allowed: { code: "wholeFromTo", values: { least: 4, most: 200 } } },
        field: "rows",
      },
      {
        message: "mine.txt: This widget's source is locked.",
        code: "ofFile",
        values: { file: "mine.txt", reason: { code: "sourceLocked" } },
        field: "source",
      },
    ]);
});

test("a child table, chosen panels, locks, parts and strings", async () => {
  const page =
    await host(`${SCRIPT}<style>token-step { --tokenstep-accent: rgb(1, 2, 3) } ::part(text) { color: rgb(4, 5, 6) }</style>
    <token-step mode="greedy" panels="maths" locked="seed mode"><table>
      <tr><th>Word<th>Probability<tr><td>rain<td>30%<tr><td>sun, mostly<td>70%</table></token-step>`);
  await click(page, SAMPLE);
  await expectText(page, "sun, mostly");
  expect(await page.getByRole("tab").allInnerTexts()).toEqual(["Sample", "Maths"]);
  expect(await field(page, "Seed").isDisabled()).toBe(true);
  expect(await field(page, "Prompt").isDisabled()).toBe(false);
  expect(await styleOf(button(page, SAMPLE), "backgroundColor")).toBe("rgb(1, 2, 3)");
  expect(await styleOf(part(page, "text"), "color")).toBe("rgb(4, 5, 6)");
  await page.evaluate(() => Tokenstep.setStrings({ lastPick: "Schritt {step}" }));
  await expectShown(page, "caption", /^Schritt 1/);
});

test("light and dark follow the page, or the attribute", async () => {
  const page = await host(widgetWith(), { colorScheme: "dark" });
  const expectScheme = (scheme) =>
    expect.poll(() => styleOf(part(page, "widget"), "colorScheme")).toBe(scheme);
  await button(page, SAMPLE).waitFor();
  await expectScheme("light");
  await page.addStyleTag({ content: "body { background: #111; color: oklch(0.95 0 0) }" });
  await expectScheme("dark");
  await ask(page, (widget) => widget.setAttribute("theme", "light"));
  await expectScheme("light");
});

test("ten widgets share one engine and keep their own state, with the script loaded twice", async () => {
  const tags = Array.from(
    { length: 10 },
    (_, seed) => `<token-step seed="${seed}"></token-step>`,
  ).join("");
  const page = await host(`<script>
    const instances = { engine: 0, hash: 0 };
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = (module, imports = {}) => {
      instances[Object.keys(imports).length > 0 ? "engine" : "hash"]++;
      return instantiate(module, imports);
    };</script>${SCRIPT}${tags}${SCRIPT}`);
  const result = await page.evaluate(async () => {
    const widgets = [...document.querySelectorAll("token-step")];
    await Promise.all(widgets.map((widget) => widget.generate(20)));
    widgets[0].remove();
    document.body.append(widgets[0]);
    await Promise.all(widgets.map((widget) => widget.generate(20)));
    return { instances, texts: widgets.map(({ text }) => text) };
  });
  expect(result).toEqual({
    // One hashes the model, and the other all the texts of the page.
    instances: { engine: 1, hash: 2 },
    texts: Array.from({ length: 10 }, (_, seed) => afterClicks(40, PROMPT, seed)),
  });
});

test("a share link finds its own widget on the page", async () => {
  const page = await host(
    `${SCRIPT}<token-step></token-step><token-step id="b" prompt="Hi"></token-step>`,
  );
  const link = await page
    .locator("#b")
    .evaluate((widget) => widget.generate(9).then(() => widget.shareLink()));
  const friend = await open(link);
  await expect
    .poll(() => friend.locator("token-step").evaluateAll((all) => all.map(({ text }) => text)))
    .toEqual([PROMPT, afterClicks(9, "Hi")]);
});

test("the model attribute loads another model, or says why not", async () => {
  const page = await host(widgetWith('model="shakespeare.gguf" prompt="ROMEO:" mode="greedy"'));
  const bard = await load({ model: readFileSync(inProject("dist/shakespeare.gguf")) });
  const text = `ROMEO:${bard.generate("ROMEO:", "greedy", {}, 0, 50).text}`;
  await click(page, "+50");
  await expectText(page, text);
  await ask(page, (widget) => widget.setAttribute("model", "index.html"));
  await expectPart(page, "message", "HTML page");
  await expectText(page, text);
  await click(page, "Undo", "+50");
  await expectPart(page, "message", "HTML page");
});

const MARKUP = `"><img src=x onerror="throw 1">&amp;</script>'`;

test.each(["tag", "frame"])(
  "the embed %s makes the same widget, and markup stays text",
  async (kind) => {
    const fragment = new URLSearchParams({
      open: "embed source branches maths stages",
      prompt: `${MARKUP}\n`,
      table: "<img/src=y> 1\n<b> 0.5",
    });
    const page = await open(site.url(`tokenstep.html#${fragment}`));
    await field(page, "Seed").fill("5");
    await generate(page, 50);
    const text = await textIn(page);
    expect(text).toContain("<img/src=y>");
    const copy = await host(
      await field(page, kind === "tag" ? /^One tag/ : /^An iframe/).inputValue(),
    );
    const scope = kind === "tag" ? copy : frameOf(copy);
    await click(scope, "+50");
    await expectText(scope, text);
    for (const name of ["Model", "Tree", "Maths", "Settings", "Share"]) {
      for (const each of [page, scope]) await tab(each, name);
      for (const each of [page, copy, scope]) expect(await each.locator("img").count()).toBe(0);
    }
  },
);

test("the embed tag keeps a prompt that reads like the default source", async () => {
  const page = await open(site.url("tokenstep.html#open=embed&prompt=model"));
  const tag = await field(page, /^One tag/).inputValue();
  expect(tag).toContain(' prompt="model"');
  expect(tag).not.toContain("source=");
});

test("markup in a record stays text", async () => {
  const record = JSON.parse(readText("tests/fixtures/run-v1.json"));
  record.main.source = { kind: "model", name: MARKUP, sha256: MARKUP };
  record.lanes[0].segments[0].tokens[0] = MARKUP;
  record.lanes[1].setup.mode = MARKUP;
  const page = await host(widgetWith('open="compare branches"'));
  await ask(page, (widget, text) => widget.openRecord(text), JSON.stringify(record));
  await expectPart(page, "lane", MARKUP);
  await expectShown(page, "[role=status]", "<img src=x");
  for (const name of ["Compare", "Tree", "Sample"]) {
    await tab(page, name);
    expect(await page.locator("img").count()).toBe(0);
  }
});

test("a link never makes the page fetch from another origin", async () => {
  const other = site.url("").replace("127.0.0.1", "localhost");
  const requests = [];
  const fragment = new URLSearchParams({
    model: `${other}stories.gguf`,
    "add-ons": other,
    source: "gpt2",
  });
  const page = await open(site.url(`tokenstep.html#${fragment}`), {
    before: (blank) => blank.on("request", (request) => requests.push(request.url())),
  });
  await expectShown(page, "[role=alert]", "own site");
  await expectShown(page, "caption", "GPT-2");
  expect(requests).toEqual([site.url("tokenstep.html"), site.url("tokenstep-gpt2.js")]);
});

test("any attribute values give a widget that works again once they are removed", async () => {
  const page = await host(widgetWith());
  const names = await page.evaluate(() =>
    customElements
      .get("token-step")
      .observedAttributes.filter((name) => !/^(model|add-ons)$/.test(name)),
  );
  const value = fc.oneof(
    fc.string(),
    fc.constantFrom(
      "",
      "0",
      "-1",
      "1e400",
      "NaN",
      "__proto__",
      "constructor",
      "gpt2",
      "cat",
      "a 1",
      "combined",
      "vllm",
      "all",
      "a=ban",
      "stages runtimes maths draws nucleus compare share embed source settings",
    ),
  );
  const sets = await fc.sample(fc.dictionary(fc.constantFrom(...names), value, { maxKeys: 5 }), {
    seed: 1,
    numRuns: 150,
  });
  const texts = await page.evaluate(
    async (all) => {
      const results = [];
      for (const attributes of all) {
        const widget = document.createElement("token-step");
        for (const [name, text] of Object.entries(attributes)) widget.setAttribute(name, text);
        document.body.replaceChildren(widget);
        await widget.ready;
        const sample = widget.shadowRoot.querySelector("[part~=actions] button");
        // Only a figure may have no buttons.
        if (sample || !attributes.show) sample.click();
        await widget.updateComplete;
        for (const name of Object.keys(attributes)) widget.removeAttribute(name);
        await widget.updateComplete;
        widget.reset();
        await widget.generate(2);
        results.push(widget.text);
        widget.remove();
        sessionStorage.clear();
      }
      return results;
    },
    sets.map((set) => Object.assign({}, set)),
  );
  expect(sets.filter((_, i) => texts[i] !== afterClicks(2))).toEqual([]);
});
