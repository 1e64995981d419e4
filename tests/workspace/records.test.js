import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { drawOne } from "../../web/workspace/actions/draws.ts";
import { parseRecord } from "../../web/workspace/records/format.ts";
import { packLink, recordTextFrom, unpackLink } from "../../web/workspace/records/link.ts";
import { sizeOf } from "../../web/workspace/run.ts";
import { readText } from "../support/files.js";
import { released } from "../support/release.js";
import { drawnText, opened, reloaded, saved } from "../support/workspace.js";

const FIXTURE = readText("tests/fixtures/run-v1.json");

async function openChanged(change) {
  const record = JSON.parse(FIXTURE);
  change(record);
  return { ...(await opened(JSON.stringify(record))), record };
}

test.each(["run-v1.json", "link-v1.txt"])("%s opens whole and replays", async (name) => {
  const { workspace, verdict } = await opened(recordTextFrom(readText(`tests/fixtures/${name}`)));
  expect(verdict).toMatchObject({ identical: true, steps: 100 });
  expect(JSON.parse(saved(workspace))).toEqual(JSON.parse(FIXTURE));
});

test("a changed token is found, with the reason", async () => {
  const { verdict } = await openChanged(({ main }) => main.segments[0].tokens.splice(4, 1, "Z"));
  expect(verdict).toMatchObject({ identical: false, at: { lane: 0, step: 5 } });
  expect(verdict.message).toMatch(
    /Step 5 differs: the record has "Z", which top-p removes, but seed 42 gives u = 0\.\d+/,
  );
});

test("a change in a lane is found too", async () => {
  const { verdict } = await openChanged(({ lanes }) =>
    lanes[1].segments[0].tokens.splice(0, 1, "Z"),
  );
  expect(verdict.message).toMatch(/^Lane B: Step 1 differs/);
});

test("another model's record is shown and kept, and the cause is named", async () => {
  const { workspace, verdict, record } = await openChanged(({ main }) => {
    main.source = { kind: "model", name: "poems", sha256: "ab".repeat(32) };
  });
  expect(verdict.message).toMatch(/another model, "poems" \(abababab\)/);
  expect(drawnText(workspace).length).toBeGreaterThan(20);
  expect(JSON.parse(saved(workspace))).toEqual(record);
});

test("a newer version's record is shown as far as it can be", async () => {
  const { workspace, verdict } = await openChanged((record) => {
    Object.assign(record, { version: 3, novelty: true, lanes: "reshaped" });
    record.main.segments[1].setup.params.mirostat = 2;
  });
  expect(workspace.message.words.text).toMatch(
    /newer Tokenstep \(format 3.*unknown key "mirostat"/,
  );
  expect(verdict.steps).toBe(10);
  expect(sizeOf(workspace.run)).toBe(60);
});

const DEEP = "[".repeat(9000) + "]".repeat(9000);

test.each([
  ["not valid JSON", "<html>"],
  ['lacks "format"', "[]"],
  ["parent an earlier one", FIXTURE.replace('"parent": null', '"parent": 0')],
  [
    'damaged at prompt: Invalid key: Expected "prompt" but received undefined.',
    FIXTURE.replace('"prompt"', '"promt"'),
  ],
  ["parent: Invalid integer: Received 0.5.", FIXTURE.replace('"parent": null', '"parent": 0.5')],
  ["nested too deeply", FIXTURE.replace('"params": {', `"params": {"x": ${DEEP},`)],
  ["at most 16 MB", " ".repeat(2 ** 24 + 1)],
])("refuses a record: %s", (message, text) => {
  expect(() => parseRecord(text)).toThrow(message);
});

test("a link that is cut short or swells past the limit is refused", () => {
  expect(() => unpackLink(packLink(FIXTURE).slice(0, -40))).toThrow("cut short");
  expect(() => unpackLink("%%%")).toThrow("damaged");
  expect(() => unpackLink(packLink(" ".repeat(40e6)))).toThrow("more than 16 MB");
});

test("any text survives a link", () => {
  const survives = (text) => unpackLink(packLink(`{${text}`)) === `{${text}`;
  fc.assert(fc.property(fc.string({ unit: "grapheme", minLength: 1 }), survives), { seed: 1 });
});

test("a record with any one value replaced opens, or is refused with a plain error", async () => {
  const paths = (value) =>
    value && typeof value === "object"
      ? Object.keys(value)
          .slice(0, 8)
          .flatMap((key) => [[key], ...paths(value[key]).map((rest) => [key, ...rest])])
      : [];
  const verdicts = /identical|differs|another model|next draw/;
  const anywhere = fc.constantFrom(...paths(JSON.parse(FIXTURE)));
  await fc.assert(
    fc.asyncProperty(anywhere, fc.jsonValue({ maxDepth: 2 }), async (path, value) => {
      const outcome = await openChanged((record) => {
        path.slice(0, -1).reduce((inner, key) => inner[key], record)[path.at(-1)] = value;
      }).catch((error) => ({ error }));
      if (outcome.error) expect(outcome.error.message).toMatch(/run record|newer Tokenstep/);
      else expect(outcome.workspace.message.words.text).toMatch(verdicts);
    }),
    { seed: 1, numRuns: 300 },
  );
});

const withNewerLanes = (record) => Object.assign(record, { version: 3, lanes: [{ tree: [1] }] });
const withNext = (change) => (record) => Object.assign(record.main.setup, change);

describe("the verdict covers all that a record shows", () => {
  test("recorded logits under another prompt", async () => {
    await import("../../models/recorded/tokenstep-gpt2.js");
    const record = released("gpt2.json");
    expect((await opened(JSON.stringify(record))).verdict.identical).toBe(true);
    const forged = JSON.stringify({ ...record, prompt: "The capital of France is" });
    expect((await opened(forged)).verdict).toMatchObject({
      identical: false,
      message:
        'The prompt is "The capital of France is", but the recorded logits are those of "Can you bring me".',
    });
  });

  test.each([
    ["lanes that were not read", withNewerLanes, /newer.*lanes cannot be read/],
    ["a next mode that does not exist", withNext({ mode: "mirostat" }), /next draw.*mirostat/],
    ["a next seed that is none", withNext({ seed: "many" }), /next draw.*seed/],
    [
      "a lane's next setting",
      ({ lanes }) => Object.assign(lanes[1].setup.params, { xtc: 1 }),
      /^Lane B.*next draw.*xtc/,
    ],
  ])("%s", async (_, change, message) => {
    const { verdict } = await openChanged(change);
    expect(verdict).toMatchObject({ identical: false, message: expect.stringMatching(message) });
    expect(verdict.message).not.toContain("identical");
  });
});

describe.each([
  ["a newer version's lanes", withNewerLanes],
  ["a key at the top", (record) => Object.assign(record, { student: "s17" })],
  ["a key in a segment", ({ main }) => Object.assign(main.segments[1], { note: "a guess" })],
  ["a setting for the next draw", ({ main }) => Object.assign(main.setup.params, { xtc: 1 })],
])("saving keeps %s", (_, change) => {
  test("as it came, also after a reload", async () => {
    const { workspace, record } = await openChanged(change);
    expect(JSON.parse(saved(workspace))).toEqual(record);
    expect(JSON.parse(saved(await reloaded(workspace)))).toEqual(record);
  });

  test("inside the new record, once the run has gone on", async () => {
    const { workspace, record } = await openChanged(change);
    drawOne(workspace);
    const again = await opened(saved(workspace));
    expect(sizeOf(again.workspace.run)).toBe(61);
    drawOne(again.workspace);
    expect(JSON.parse(saved(again.workspace)).openedFrom[0]).toEqual(record);
  });
});

test("unknown keys get a word, and keep their very digits", async () => {
  const text = FIXTURE.replace("{", '{ "student": 12345678901234567890,');
  const { workspace, verdict } = await opened(text);
  expect(verdict.message).toMatch(/^It holds keys that .* neither shows nor checks.*identical/);
  expect(saved(workspace).trim()).toBe(text.trim());
});

test("Ollama's typical-p 0 in a saved run still keeps one token", async () => {
  // The entropy is 1.03 nats, and the surprisal nearest to it is that of 0.3.
  const values = [0.5, 0.3, 0.2];
  const source = { kind: "table", tokens: ["a", "b", "c"], values, reading: "probabilities" };
  const setup = { mode: "combined", params: { runtime: "ollama", typicalP: 0 }, seed: "1" };
  const segments = [{ parent: null, setup, tokens: Array(20).fill("b") }];
  const { workspace, verdict } = await openChanged((record) => {
    Object.assign(record, { main: { source, setup, segments, tip: 0 }, lanes: [] });
  });
  expect(verdict).toMatchObject({ identical: true, steps: 20 });
  expect((await opened(saved(workspace))).verdict).toMatchObject({ identical: true, steps: 20 });
});

test.each([
  ["under a hash router", (run) => `https://example.org/?run=7#/week-2?widget=a&run=${run}`],
  ["at the end of a sentence", (run) => `<https://example.org/#run=${run}>.`],
  ["with a tracker's query", (run) => `https://example.org/#run=${run}?utm_source=mail`],
  ["escaped for HTML", (run) => `https://example.org/#widget=1&amp;run=${run}`],
  ["escaped for an address", (run) => `https://example.org/#widget%3D1%26run%3D${run}`],
  ["wrapped by mail", (run) => `https://example.org/#run=${run.replace(/.{70}/g, "$&\r\n")}\n`],
])("a link opens %s", (_, linkTo) => {
  expect(recordTextFrom(linkTo(packLink(FIXTURE)))).toBe(FIXTURE);
});

test.each([
  ["https://example.org/page#seed=1", "holds no run"],
  ["https://example.org/#run=", "damaged or cut short"],
  ["https://example.org/#run=%E0%A4%A", "damaged or cut short"],
])("%s gets a plain message", (link, message) => {
  expect(() => recordTextFrom(link)).toThrow(message);
});
