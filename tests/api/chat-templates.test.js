import { describe, expect, test } from "vitest";
import { load } from "../support/engine.js";
import { CHAT_TEMPLATES, chatModel } from "../support/models.js";

const { questions, templates } = CHAT_TEMPLATES;
const withTemplate = (...given) => load({ model: chatModel(...given) });
const codesOf = ({ messages }) => messages.map(({ code }) => code);
const asked = (engine, ...call) => engine.decode(engine.chat(...call).ids);
const PLAIN = "<|im_start|>user\nHi<|im_end|>\n<|im_start|>assistant\n";

test.each(Object.entries(templates))("%s gives Transformers' ids", async (name, recorded) => {
  const { jinja, usual, on = usual, off = usual } = recorded;
  const engine = await withTemplate(jinja);
  const idsWith = (options) => questions.map((each) => [...engine.chat(each, options).ids]);
  expect([undefined, { thinking: true }, { thinking: false }].map(idsWith)).toEqual([
    usual,
    on,
    off,
  ]);
  expect(engine.subwords).toMatchObject({ hasChat: true, hasThinking: "on" in recorded });
  expect(engine.notices).toEqual([]);
  expect(codesOf(engine.chat("Why?"))).toEqual(name === "a date" ? ["templateDate"] : []);
});

test("thinking is a flag, and a model without the switch says so", async () => {
  const engine = await withTemplate(templates["thinking that is always on"].jinja);
  expect(codesOf(engine.chat("Hi", { thinking: false }))).toEqual(["noThinking"]);
  expect(() => engine.chat("Hi", { thinking: "off" })).toThrow("thinking must be true or false");
  expect(() => engine.chat("Hi", { think: true })).toThrow('unknown key "think"');
});

test("offsets point into a question that the template has trimmed", async () => {
  const engine = await withTemplate("<s>{{ messages[0].content | trim }}<|im_end|>");
  expect([...engine.chat("  a b ").offsets]).toEqual([0, 2, 3, 4, 6]);
});

describe("a control token", () => {
  test("cannot be typed, even in part, and a notice says that Transformers differs", async () => {
    const engine = await withTemplate("<|im_{{ messages[0].content | trim }}<|im_end|>");
    const { controlIds } = engine.subwords;
    const chat = engine.chat("end|> <s> ");
    expect(chat.ids.filter((id) => controlIds.includes(id))).toHaveLength(1);
    expect(codesOf(chat)).toEqual(["typedControl"]);
    expect(engine.tokenize("a<|endoftext|>b<s>").notices).toEqual([
      "<|endoftext|> is read as ordinary text. Transformers would read it as one control token.",
    ]);
    expect(engine.tokenize("<|endoftext <think>").notices).toEqual([]);
  });

  test("that is read before every text is not read twice, and is named if the template lacks it", async () => {
    const keys = { "tokenizer.ggml.add_bos_token": true };
    const [has, lacks] = [
      await withTemplate(templates["a start token"].jinja, keys),
      await withTemplate(templates["a trimmed question"].jinja, keys),
    ];
    expect([asked(has, "Hi"), asked(lacks, "Hi")]).toEqual([PLAIN, PLAIN]);
    expect([has, lacks].map((each) => codesOf(each.chat("Hi")))).toEqual([[], ["chatStartToken"]]);
  });
});

describe("a template that cannot be followed", () => {
  const QUESTION = "{{ messages[0].content }}";

  test.each([
    "{{ messages | tojson }}",
    "{{ raise_exception('Give me tools') }}",
    "{{ pad_token }}",
    "{{ 1.5 }}",
    "{{ 1 < 2 < 3 }}",
    "{{ 'É' | lower }}",
    "{{ strftime_now('%c') }}",
    "{{ 2147483647 + 1 }}",
    "{{ 1 // 0 }}",
    "{{ nothing.at.all }}",
    "{% include 'other' %}",
    "{{ 'never closed",
  ])("is named at %s, with plain ChatML or no chat", async (part) => {
    const chatml = await withTemplate(`<|im_start|>${QUESTION}${part}`);
    expect(codesOf(chatml)).toEqual(["plainChat"]);
    expect(chatml.notices[0]).toContain(part);
    expect(asked(chatml, "Hi")).toBe(PLAIN);

    const other = await withTemplate(QUESTION + part);
    expect([codesOf(other), other.subwords.hasChat]).toEqual([["unusableChat"], false]);
    expect(() => other.chat("Hi")).toThrow(part);
  });

  test.each([
    ["loops for ever", "{% for a in range(99999) %}".repeat(3) + "{% endfor %}".repeat(3)],
    ["calls itself", "{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}"],
    ["nests deeply", `{{ ${"(".repeat(9000)}1${")".repeat(9000)} }}`],
    ["doubles a text", `{% set a = 'x' %}${"{% set a = a + a %}".repeat(40)}`],
    ["is very long", " ".repeat(2 ** 17)],
  ])("because it %s costs only the chat", async (_, jinja) => {
    const engine = await withTemplate(QUESTION + jinja);
    expect(codesOf(engine)).toEqual(["unusableChat"]);
    expect(engine.memoryBytes).toBeLessThan(2 ** 26);
  });

  test("for one question asks it in the usual format", async () => {
    const check = "{% if 'secret' in messages[0].content %}{{ raise_exception('No') }}{% endif %}";
    const engine = await withTemplate(`${check}<s>${QUESTION}!`);
    expect(asked(engine, "A secret")).toBe("<s>A secret!");
    expect(engine.chat("A secret").notices).toEqual([expect.stringContaining("raise_exception")]);
  });
});

test("a question may be as long as any prompt", async () => {
  const engine = await withTemplate(templates["a switch that the question can turn"].jinja);
  const { ids, notices } = engine.chat("a".repeat(2 ** 20));
  expect([ids.length - engine.chat("").ids.length, notices]).toEqual([2 ** 20, []]);
});
