import { describe, expect, test } from "vitest";
import { engine, load } from "../support/engine.js";
import { inProject } from "../support/files.js";
import { readReleased, released } from "../support/release.js";
import * as probes from "./engine-probes.js";

const hashes = released("hashes.json");

describe.each(probes.MODELS)("%s.gguf gives the released bits", async (model) => {
  const loaded = await load({ model: inProject(`dist/${model}.gguf`) });

  test.each(probes.LONG_RUNS)("in a long run of $name", ({ name, settings }) => {
    expect(probes.hashOfRun(loaded, settings)).toBe(hashes[model][name]);
  });

  test("from generate, beam search and the rest", () => {
    expect(probes.hashOfOtherCalls(loaded)).toBe(hashes[model]["other calls"]);
  });
});

test("sample gives the released bits at its edges, and refuses what it refused", () => {
  const calls = readReleased("samples.jsonl").trim().split("\n").map(probes.unspelled);
  const differs = (call) =>
    probes.hashOfSample(engine, { ...call, history: Array.from(call.history, Number) }) !==
    call.hash;
  expect(calls).toHaveLength(1500);
  expect(calls.filter(differs)).toEqual([]);
});

test("the runtimes are described as they were", () => {
  expect(engine.runtimes).toMatchObject(probes.unspelled(hashes.runtimes));
});
