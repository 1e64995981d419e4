import { execFileSync } from "node:child_process";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { runCsv, tableCsv } from "../../web/exports/csv.ts";
import { pythonFor } from "../../web/exports/python.ts";
import { chartSvg } from "../../web/exports/svg.ts";
import { modelSource, tableSource } from "../../web/runs/sources.ts";
import { readTable } from "../../web/tables/table.ts";
import { engine, expectProbabilities, newWorkspace } from "../support/engine.js";
import { PYTHON, readVectors } from "../support/files.js";
import { CASES } from "../support/fingerprint.js";

const TOKENS = ["=", "-", "+1", "@x", "007", "<script>&", '"); exit(3) #\\', "\n", "é😀"];
const awkward = tableSource(engine, {
  tokens: TOKENS,
  values: TOKENS.map((_, id) => -id / 4),
  reading: "logits",
});
const PLAIN = { mode: "top-k", params: {}, seed: "007" };

const python = (code, input) =>
  execFileSync(PYTHON, ["-c", code], {
    input,
    encoding: "utf8",
    maxBuffer: 1e8,
    env: { PYTHONUTF8: "1" },
  });

test("the Python snippet gives the same table and token in NumPy", () => {
  const model = modelSource(engine);
  const before = [
    ..."Tom and Sue ran to the big red barn to see the little new pig, and then they saw a ",
  ];
  const setups = [
    ...CASES,
    {
      mode: "top-p",
      seed: "3",
      params: { topPRule: "exceeds", temperature: 3, order: ["top-p", "temperature"] },
    },
    { mode: "top-k", seed: "4", params: { temperature: 0, logitBias: { b: -Infinity } } },
    {
      mode: "temperature",
      seed: "5",
      params: { runtime: "vllm", frequencyPenalty: 1, logitBias: { z: 200 } },
    },
  ];
  const contexts = [
    ...setups.map((setup) => ({ source: model, setup, prompt: "Once, ", before })),
    { source: awkward, setup: PLAIN, prompt: "", before: [] },
    ...[...readVectors("transformers"), ...readVectors("llama-cpp")].map(
      ({ logits, history, params, runtime }, i) => ({
        source: tableSource(engine, {
          tokens: logits.map((_, id) => String(id)),
          values: logits,
          reading: "logits",
        }),
        setup: { mode: "combined", params: { ...params, runtime }, seed: String(i) },
        prompt: "",
        before: history.map(String),
      }),
    ),
  ].map((context) => ({
    ...context,
    step: context.source.step(context.prompt, context.before, context.setup),
  }));

  const runner = `import json, sys
for snippet in json.load(sys.stdin):
    scope = {"print": lambda *_: None}
    exec(snippet, scope)
    print(json.dumps([scope["tokens"][scope["picked"]], scope["probabilities"].tolist()]))`;
  const results = python(runner, JSON.stringify(contexts.map(pythonFor)))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(results.map(([token]) => token)).toEqual(contexts.map(({ step }) => step.token));
  for (const [i, [, probabilities]] of results.entries())
    expectProbabilities(contexts[i].step.probabilities, probabilities, 1e-12);
});

test("in CSV a token stays text and a number stays a number", async () => {
  const step = awkward.step("", [], PLAIN);
  const csv = tableCsv(step, TOKENS, step.id);
  const { data } = Papa.parse(csv, { header: true, skipEmptyLines: true });
  expect(data.map(({ token }) => token).slice(0, 6)).toEqual([
    "'=",
    "'-",
    "'+1",
    "'@x",
    "'007",
    "<script>&",
  ]);
  expect(data[1]).toMatchObject({ logit: "-0.25", removed_by: "" });
  expect(data[8].removed_by).toBe("top-k");
  expect(readTable(csv).table.tokens).toEqual(TOKENS);

  const workspace = newWorkspace();
  workspace.restart("", awkward);
  workspace.setControls({ mode: "greedy", seed: "18446744073709551615" });
  await workspace.draw(1);
  const steps = runCsv(workspace.run);
  steps.next();
  expect(Papa.parse(steps.next().value, { header: true }).data[0]).toMatchObject({
    token: "'=",
    u: "0.6800266789616931",
    seed: "'18446744073709551615",
  });
});

test("the chart is well-formed XML in which tokens are text", () => {
  const svg = chartSvg(awkward.step("", [], PLAIN), TOKENS.with(0, "\0\uFFFF"), {
    model: "<m>",
    final: "f",
    removed: "r",
  });
  const reader =
    "import sys, xml.etree.ElementTree as x\nfor e in x.parse(sys.stdin).iter(): print(e.tag.split('}')[1], e.text)";
  const elements = python(reader, svg).split("\n");
  expect(elements).toEqual(expect.arrayContaining(["text <script>&", "text <m>", "text é😀"]));
  expect(elements.filter((line) => line.startsWith("rect"))).toHaveLength(3 + 2 * TOKENS.length);
});
