import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseRecord } from "../../web/workspace/records/format.ts";
import { packLink, recordTextFrom, unpackLink } from "../../web/workspace/records/link.ts";
import { sizeOf } from "../../web/workspace/run.ts";
import { readText } from "../support/files.js";
import { drawnText, opened, saved } from "../support/workspace.js";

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
  const { verdict } = await openChanged((record) => {
    record.main.segments[0].tokens[4] = "Z";
  });
  expect(verdict).toMatchObject({ identical: false, at: { lane: 0, step: 5 } });
  expect(verdict.message).toMatch(
    /Step 5 differs: the record has "Z", which top-p removes, but seed 42 gives u = 0\.\d+/,
  );
});

test("a change in a lane is found too", async () => {
  const { verdict } = await openChanged((record) => {
    record.lanes[1].segments[0].tokens[0] = "Z";
  });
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
    Object.assign(record, { version: 2, novelty: true, lanes: "reshaped" });
    record.main.segments[1].setup.params.mirostat = 2;
  });
  expect(workspace.message.text).toMatch(/newer Tokenstep \(format 2.*unknown key "mirostat"/);
  expect(verdict.steps).toBe(10);
  expect(sizeOf(workspace.run)).toBe(60);
});

test.each(
  [
    ["<html>", "not valid JSON"],
    ["[]", 'lacks "format"'],
    [FIXTURE.replace('"parent": null', '"parent": 0'), "parent an earlier one"],
    [FIXTURE.replace('"prompt"', '"promt"'), "damaged at prompt"],
    [
      FIXTURE.replace('"params": {', `"params": {"x": ${"[".repeat(9000)}${"]".repeat(9000)},`),
      "nested too deeply",
    ],
    [" ".repeat(2 ** 24 + 1), "at most 16 MB"],
  ].map(([text, message]) => [message, text]),
)("refuses a record: %s", (message, text) => {
  expect(() => parseRecord(text)).toThrow(message);
});

test("a link that is cut short or swells past the limit is refused", () => {
  expect(() => unpackLink(packLink(FIXTURE).slice(0, -40))).toThrow("cut short");
  expect(() => unpackLink("%%%")).toThrow("damaged");
  expect(() => unpackLink(packLink(" ".repeat(40e6)))).toThrow("more than 16 MB");
});

test("any text survives a link", async () => {
  await fc.assert(
    fc.property(
      fc.string({ unit: "grapheme", minLength: 1 }),
      (text) => unpackLink(packLink(`{${text}`)) === `{${text}`,
    ),
    { seed: 1 },
  );
});

test("a record with any one value replaced opens, or is refused with a plain error", async () => {
  const paths = (value) =>
    value && typeof value === "object"
      ? Object.keys(value)
          .slice(0, 8)
          .flatMap((key) => [[key], ...paths(value[key]).map((rest) => [key, ...rest])])
      : [];
  const anywhere = fc.constantFrom(...paths(JSON.parse(FIXTURE)));
  await fc.assert(
    fc.asyncProperty(anywhere, fc.jsonValue({ maxDepth: 2 }), async (path, value) => {
      const outcome = await openChanged((record) => {
        path.slice(0, -1).reduce((inner, key) => inner[key], record)[path.at(-1)] = value;
      }).catch((error) => ({ error }));
      if (outcome.error) expect(outcome.error.message).toMatch(/run record|newer Tokenstep/);
      else expect(outcome.workspace.message.text).toMatch(/identical|differs|another model/);
    }),
    { seed: 1, numRuns: 300 },
  );
});
