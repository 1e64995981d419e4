// The shapes follow each program's documentation. No reply here is a recorded one.

import { expect, test } from "vitest";
import { readTable } from "../../web/sources/tables/index.ts";
import { expectDrinks } from "../support/tables.js";

const STEPS = [
  { " the": 0.6, " a": 0.1 },
  { " tea": 0.5, " milk": 0.3, " soup": 0.15, " jam": 0.05 },
].map((table) =>
  Object.entries(table).map(([token, prob], id) => ({ id, token, prob, logprob: Math.log(prob) })),
);
const bytes = (token) => [...Buffer.from(token)];
const brief = ({ token, logprob }) => ({ token, logprob, bytes: bytes(token) });
const records = STEPS.map((top) => ({ ...brief(top[0]), top_logprobs: top.map(brief) }));
const chat = (content, index = 0) => ({
  object: "chat.completion",
  choices: [{ index, message: { content: " the tea" }, logprobs: { content, refusal: null } }],
  usage: { prompt_tokens: 9, completion_tokens: 2 },
});
const byId = STEPS.map((top) =>
  Object.fromEntries(
    top.map(({ id, token, logprob }) => [id, { logprob, rank: id + 1, decoded_token: token }]),
  ),
);
const python = (name, fields) => `${name}(${fields.join(", ")})`;
const json = JSON.stringify;

test.each(
  Object.entries({
    "OpenAI chat": json(chat(records), null, 2),
    "OpenAI chat, streamed": `${records.map((each) => `data: ${json(chat([each]))}\n\n`).join("")}data: [DONE]\n`,
    "OpenAI chat, only the list": json(records),
    "OpenAI chat, as Python prints it": python("ChoiceLogprobs", [
      `content=[${STEPS.map((top) =>
        python("ChatCompletionTokenLogprob", [
          `token='${top[0].token}', bytes=None, logprob=${top[0].logprob}`,
          `top_logprobs=[${top.map(({ token, logprob }) => python("TopLogprob", [`token='${token}', logprob=${logprob}`]))}]`,
        ]),
      )}]`,
      "refusal=None",
    ]),
    "OpenAI Responses": json({
      model: "m",
      output: [{ type: "message", content: [{ type: "output_text", logprobs: records }] }],
    }),
    "OpenAI and vLLM completions": json({
      choices: [
        {
          logprobs: {
            tokens: STEPS.map(([best]) => best.token),
            token_logprobs: STEPS.map(([best]) => best.logprob),
            top_logprobs: STEPS.map((top) =>
              Object.fromEntries(top.map(({ token, logprob }) => [token, logprob])),
            ),
          },
        },
      ],
    }),
    "vLLM's prompt_logprobs": json({
      choices: [{ logprobs: null, prompt_logprobs: [null, ...byId] }],
    }),
    "llama.cpp": json({ content: " the tea", tokens: [], completion_probabilities: records }),
    "llama.cpp, after sampling": json({
      probs: STEPS.map((top) => {
        const plain = top.map(({ logprob, ...rest }) => rest);
        return { ...plain[0], top_probs: plain };
      }),
    }),
    Ollama: json({ model: "m", response: " the tea", done: true, logprobs: records }),
    "Ollama, streamed": records
      .map((each) => json({ model: "m", done: false, logprobs: [each] }))
      .join("\n"),
  }),
)("%s", (_, text) => {
  expect(readTable(text)).toMatchObject({
    tokens: [" the", " a"],
    notices: [
      'Position 1 of 2 in the reply, where the model wrote "␣the".',
      expect.stringMatching(/30% is missing/),
    ],
  });
  const second = readTable(text, { position: 1 });
  expectDrinks(second, " ");
  expect(second.notices).toEqual([expect.stringMatching(/^Position 2 of 2/)]);
});

test("a drawn token that is not among the likeliest gets a row", () => {
  const step = { token: "c", logprob: -5, top_logprobs: [{ token: "a", logprob: -0.007 }] };
  expect(readTable(json([step]))).toMatchObject({ tokens: ["a", "c"], values: [-0.007, -5] });
});

test("half a character, an empty token and twins all keep their rows", () => {
  const top = [
    { token: "\uFFFD", bytes: [226, 128] },
    { token: "", bytes: [] },
    { token: "a" },
    { token: "a" },
  ].map((each) => ({ ...each, logprob: Math.log(0.25) }));
  expect(readTable(json([{ ...top[2], top_logprobs: top }]))).toMatchObject({
    tokens: ["<0xE2><0x80>", "<empty>", "a", "a(2)"],
    notices: [expect.stringMatching(/name of its own/)],
  });
});

test("of several replies, the first is taken", () => {
  const choices = [chat([records[1]]), chat([records[0]], 1)].flatMap((each) => each.choices);
  const table = readTable(json({ choices }));
  expectDrinks(table, " ");
  expect(table.notices).toEqual([expect.stringMatching(/several replies/)]);
});

test.each([
  json(chat(null)),
  json(chat([{ token: "a", logprob: -1, top_logprobs: [] }])),
  json({ model: "m", response: "Hi", done: true, eval_count: 2, total_duration: 5 }),
  json({ model: "m", done: true, logprobs: records.map(({ top_logprobs, ...rest }) => rest) }),
  json([
    { token: "a", logprob: -1, top_logprobs: [] },
    { token: "b", logprob: -2, top_logprobs: [] },
  ]),
])("a reply without alternatives is refused: %s", (text) => {
  expect(() => readTable(text)).toThrow(/Ask the model again with logprobs and top_logprobs/);
});
