import { expect, test } from "vitest";
import { engine, largestGap } from "../support/engine.js";
import { readJson } from "../support/files.js";

const logSoftmax = (logits, id) =>
  logits[id] - Math.log(logits.reduce((sum, logit) => sum + Math.exp(logit), 0));

test.each(readJson("tests/fixtures/stories-reference.json").cases)(
  "the token after $prompt scores as in PyTorch",
  ({ llamaCppIds, pytorchLogits }) => {
    for (const id of [0, 1, 30, 60]) {
      const { logProbabilities } = engine.score([...llamaCppIds, id]);
      expect(logProbabilities).toHaveLength(llamaCppIds.length);
      expect(Math.abs(logProbabilities.at(-1) - logSoftmax(pytorchLogits, id))).toBeLessThan(0.01);
    }
  },
);

test("a long text is scored as its steps see it, in one call or in slices", () => {
  const ids = engine.encode("One day, “Zoë” 😀 saw a xqz in the big tree.\r\n".repeat(12));
  const expected = Array.from(ids.subarray(1), (id, i) =>
    logSoftmax([...engine.logits(ids.subarray(0, i + 1))], id),
  );
  const { logProbabilities, perplexity } = engine.score(ids);
  expect(largestGap(logProbabilities, expected)).toBeLessThan(1e-12);
  expect(perplexity).toBeCloseTo(Math.exp(-expected.reduce((a, b) => a + b) / expected.length), 10);
  expect(engine.score(engine.decode(ids))).toEqual({ logProbabilities, perplexity });
  expect(engine.score(ids, 300).logProbabilities).toEqual(logProbabilities.slice(299));
});

test.each(["", "a", "😀a"])("%j has no token to score", (prompt) => {
  expect(engine.score(prompt)).toEqual({ logProbabilities: new Float64Array(), perplexity: 1 });
});

test.each([
  [[7], /prompt must be a string/],
  [[[1, 75]], /from 0 to 74; got 75/],
  [["abc", 4], /start must be a whole number from 1 to 3; got 4/],
  [["abc", "1"], /start must be a number/],
])("score(...%j) is refused", (given, message) => {
  expect(() => engine.score(...given)).toThrow(message);
});
