import { execFileSync } from "node:child_process";
import Papa from "papaparse";
import { expect, test, vi } from "vitest";
import { resultOf } from "../../web/base/turns.ts";
import { pythonFor } from "../../web/features/share/python.ts";
import { chartSvg } from "../../web/features/share/svg.ts";
import { modelSource } from "../../web/sources/model.ts";
import { readTable } from "../../web/sources/tables/index.ts";
import { TABLE_PRESETS } from "../../web/sources/tables/presets.ts";
import { tableSource } from "../../web/sources/typed.ts";
import { ENGLISH, translator } from "../../web/strings/translate.ts";
import { chartOf } from "../../web/ui/chart/chart.ts";
import { lanesCsv, runCsv, tableCsv } from "../../web/ui/export/csv.ts";
import { setControls } from "../../web/workspace/actions/controls.ts";
import { draw } from "../../web/workspace/actions/draws.ts";
import { withRecord } from "../../web/workspace/actions/records.ts";
import { useSource } from "../../web/workspace/actions/sources.ts";
import { parseRecord } from "../../web/workspace/records/format.ts";
import { pathTo } from "../../web/workspace/run.ts";
import { perplexityOf } from "../../web/workspace/stats.ts";
import { Stepper } from "../../web/workspace/stepper.ts";
import { engine, expectProbabilities } from "../support/engine.js";
import { PYTHON, readVectors } from "../support/files.js";
import { CASES } from "../support/fingerprint.js";
import { newWorkspace, saved, stepOf } from "../support/workspace.js";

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

test("the Python snippet gives the same table and token in NumPy", { tags: "full" }, () => {
  const model = modelSource(engine);
  const before = [
    ..."Tom and Sue ran to the big red barn to see the little new pig, and then they saw a ",
  ];
  const allSettings = [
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
    ...allSettings.map((settings) => ({ source: model, settings, prompt: "Once, ", before })),
    {
      source: model,
      settings: { ...PLAIN, params: { pattern: "[b-e]+" } },
      prompt: "A ",
      before: ["b"],
    },
    ...[0, 1, 2, 3, 4, 5].map((seed) => ({
      source: awkward,
      settings: { mode: "combined", params: { xtcProbability: 0.5 }, seed: String(seed) },
      prompt: "",
      before: ["="],
    })),
    { source: awkward, settings: PLAIN, prompt: "", before: [] },
    ...["transformers", "llama-cpp", "vllm", "later-stages"]
      .flatMap(readVectors)
      .map(({ logits, history, params, runtime }, i) => ({
        source: tableSource(engine, {
          tokens: logits.map((_, id) => String(id)),
          values: logits,
          reading: "logits",
        }),
        settings: { mode: "combined", params: { ...params, runtime }, seed: String(i) },
        prompt: "",
        before: history.map(String),
      })),
  ].map((context) => ({
    ...context,
    vocabulary: context.source.vocabulary,
    step: stepOf(context.source, context.settings, context.prompt, context.before),
  }));

  const runner = `import json, sys
for snippet in json.load(sys.stdin):
    scope = {"print": lambda *_: None}
    exec(snippet, scope)
    print(json.dumps([scope["tokens"][scope["picked"]], scope["probabilities"].tolist(), scope["rows"].tolist()]))`;
  const snippets = contexts.map((context) =>
    pythonFor(context, context.settings.seed, [...context.step.order.subarray(0, 8)]),
  );
  const results = python(runner, JSON.stringify(snippets))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(results.map(([token]) => token)).toEqual(contexts.map(({ step }) => step.token));
  expect(results.map(([, , rows]) => rows)).toEqual(contexts.map(({ step }) => [...step.order]));
  for (const [i, [, probabilities]] of results.entries())
    expectProbabilities(contexts[i].step.probabilities, probabilities, 1e-12);
});

test("in CSV a token stays text and a number stays a number", async () => {
  const step = stepOf(awkward, PLAIN);
  const csv = resultOf(tableCsv({ step, vocabulary: TOKENS, pick: step }));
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
  expect(readTable(csv).tokens).toEqual(TOKENS);

  const workspace = newWorkspace();
  useSource(workspace, awkward, "");
  setControls(workspace, { mode: "greedy", seed: "18446744073709551615" });
  await draw(workspace, 1);
  const steps = runCsv(workspace.run, workspace.stepper);
  steps.next();
  expect(Papa.parse(steps.next().value, { header: true }).data[0]).toMatchObject({
    token: "'=",
    u: "0.6800266789616931",
    seed: "'18446744073709551615",
  });
});

test("a run's and a lane's CSV end with the model's own probability, before any setting", async () => {
  const workspace = newWorkspace();
  const table = { tokens: ["a", "b", "c"], values: [0.5, 0.3, 0.2], reading: "probabilities" };
  useSource(workspace, workspace.library.table(table), "");
  setControls(workspace, { mode: "greedy", bias: "b=5" });
  await draw(workspace, 1);
  setControls(workspace, { bias: "c=5" });
  await draw(workspace, 1);
  const { run, stepper } = workspace;
  const read = (steps) => Papa.parse(resultOf(steps), { header: true, skipEmptyLines: true });
  const released =
    "step,token,position,u,probability,kept,entropy_bits,margin,forced,seed,mode,params";
  for (const [{ data, meta }, first] of [
    [read(runCsv(run, stepper)), ""],
    [read(lanesCsv([{ name: "A", source: "own", run }], stepper)), "lane,source,"],
  ]) {
    expect(meta.fields.join()).toBe(`${first}${released},model_probability`);
    expect(data.map((row) => [row.token, row.probability, Number(row.model_probability)])).toEqual([
      ["b", "1", expect.closeTo(0.3, 12)],
      ["c", "1", expect.closeTo(0.2, 12)],
    ]);
  }
  expect(perplexityOf(pathTo(run.tip))).toBeCloseTo(1 / Math.sqrt(0.3 * 0.2), 12);
});

test("a run's CSV needs no pass of the model, and is the same before a record has replayed", async () => {
  const workspace = newWorkspace();
  await draw(workspace, 30);
  const { run, work, library } = workspace;
  const stepper = new Stepper();
  const summaryAfter = vi.spyOn(stepper, "summaryAfter");
  const csv = resultOf(runCsv(run, stepper));
  expect(summaryAfter).not.toHaveBeenCalled();
  const unplayed = withRecord(work, parseRecord(saved(workspace)), library).main.run;
  expect(resultOf(runCsv(unplayed, stepper))).toBe(csv);
  expect(summaryAfter).toHaveBeenCalledTimes(30);
});

test.each([
  ["awkward tokens", () => awkward],
  ["the model", () => newWorkspace().library.defaultModel],
  ...Object.entries(TABLE_PRESETS).map(([name, table]) => [
    name,
    () => newWorkspace().library.table(table),
  ]),
])("the CSV of %s reads back as the same table", (_, sourceOf) => {
  const source = sourceOf();
  const step = stepOf(source, PLAIN, "The ");
  const csv = resultOf(tableCsv({ step, vocabulary: source.vocabulary, pick: step }));
  expect(readTable(csv)).toMatchObject({
    tokens: source.vocabulary,
    values: Array.from(step.logits, (logit) => logit + 0),
    reading: "logits",
  });
});

test("the chart is well-formed XML in which tokens are text", { tags: "full" }, () => {
  const t = translator({ ...ENGLISH, model: "<m>" });
  const columns = ["model", "final"];
  const chart = chartOf(
    { step: stepOf(awkward, PLAIN), vocabulary: TOKENS.with(0, "\0\uFFFF") },
    {
      width: 60,
      isNarrow: false,
      strip: "upright",
      lines: 12,
      all: columns,
      shown: columns,
      withSlider: [],
    },
    t,
  );
  const svg = chartSvg(chart, { title: "<t>&", settings: [] }, t);
  const reader =
    "import sys, xml.etree.ElementTree as x\nfor e in x.parse(sys.stdin).iter(): print(e.tag.split('}')[1], e.text)";
  const elements = python(reader, svg).split("\n");
  expect(elements).toEqual(
    expect.arrayContaining(["text <script>&", "text <m>", "text é😀", "title <t>&"]),
  );
  // The paper, the model's bars, and for each of the 8 that top-k keeps a bar and a piece of the strip.
  expect(elements.filter((line) => line.startsWith("rect"))).toHaveLength(
    1 + TOKENS.length + 2 * 8,
  );
});
