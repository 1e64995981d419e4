import { execFile, execFileSync } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, describe, expect, test } from "vitest";
import { serveFolder } from "../../tools/static-server.ts";
import { fileUrl } from "../support/browser.js";
import { afterClicks, count, engine, load, train } from "../support/engine.js";
import { BUILD, inProject, PYTHON } from "../support/files.js";
import {
  CASES,
  fingerprint,
  nativeFingerprints,
  OWN_TEXT,
  OWN_TEXT_HASHES,
  ownTextHashes,
  SUBWORD_CASES,
  SUBWORD_HASHES,
} from "../support/fingerprint.js";
import { inChromium, inFirefox, inWebKit } from "../support/other-browsers.js";
import { released } from "../support/release.js";

const { fingerprints: asReleased } = released("hashes.json");

const { server, origin } = await serveFolder(inProject("."), 0, (path) =>
  path.endsWith(".gguf") ? { "Access-Control-Allow-Origin": "*" } : {},
);
afterAll(() => server.close());

test("Node gives the released bits", () => {
  expect(CASES.map((each) => fingerprint(engine, each))).toEqual(asReleased);
});

test("the fingerprint notices the last bit of one probability", () => {
  const nudged = {
    step(...all) {
      const step = engine.step(...all);
      new Uint8Array(step.probabilities.buffer)[0] ^= 1;
      return step;
    },
  };
  const short = { ...CASES[1], count: 1 };
  expect(fingerprint(nudged, short)).not.toBe(fingerprint(engine, short));
  expect(CASES.reduce((steps, { count }) => steps + count, 0)).toBeGreaterThanOrEqual(10_000);
});

test("the scalar build agrees", async () => {
  const scalar = await load({ simd: false });
  expect([engine.simd, scalar.simd]).toEqual([true, false]);
  expect(CASES.map((each) => fingerprint(scalar, each))).toEqual(asReleased);
});

const natively = (path, cases) =>
  nativeFingerprints([join(BUILD, "native/tests/core/fingerprint")], inProject(path), cases);

test("the native build agrees", async () => {
  expect(await natively("dist/stories.gguf", CASES)).toEqual(asReleased);
});

async function inPython(path, cases) {
  const words = [inProject("tests/python/fingerprint.py"), inProject(path), JSON.stringify(cases)];
  return JSON.parse((await promisify(execFile)(PYTHON, words)).stdout);
}

test("the Python package agrees", async () => {
  expect(await inPython("dist/stories.gguf", CASES)).toEqual(asReleased);
});

describe.each(Object.entries(SUBWORD_HASHES))("%s", (path, hashes) => {
  test.each([true, false])("gives the released bits in Node, with simd %s", async (simd) => {
    const loaded = await load({ model: inProject(path), simd });
    expect(loaded.simd).toBe(simd);
    expect(SUBWORD_CASES.map((each) => fingerprint(loaded, each))).toEqual(hashes);
  });

  test("gives them in Python", async () => {
    expect(await inPython(path, SUBWORD_CASES)).toEqual(hashes);
  });

  test("gives them natively", async () => {
    expect(await natively(path, SUBWORD_CASES)).toEqual(hashes);
  });
});

describe("counts and trained models", () => {
  test.each([true, false])("have the same bits in Node, with simd %s", async (simd) => {
    const hashes = await ownTextHashes({ count, train }, fingerprint, OWN_TEXT, { simd });
    expect(hashes).toEqual(OWN_TEXT_HASHES);
  });

  test("have them in Python", () => {
    const script = inProject("tests/python/own_text_hashes.py");
    const printed = execFileSync(PYTHON, [script], { input: JSON.stringify(OWN_TEXT) });
    expect(JSON.parse(printed)).toEqual(OWN_TEXT_HASHES);
  });
});

test.each([
  ["Chromium", inChromium],
  ["Firefox", inFirefox],
  ["WebKit", inWebKit],
])("%s agrees, and its widget works", async (_, inBrowser) => {
  const clickOnce = async () => {
    const widget = document.querySelector("token-step");
    await widget.ready;
    widget.shadowRoot.querySelector("[part~=actions] button").click();
    await widget.updateComplete;
    return [
      (await Tokenstep.engine()).simd,
      widget.text,
      widget.shadowRoot.querySelectorAll("[part~=row] [aria-label=picked]").length,
    ];
  };
  const [widget, ...hashes] = await inBrowser(fileUrl("tokenstep.html"), [
    `(${clickOnce})()`,
    ...CASES.map(
      (each) =>
        `Tokenstep.engine().then((engine) => (${fingerprint})(engine, ${JSON.stringify(each)}))`,
    ),
    ...Object.keys(SUBWORD_HASHES).map(
      (path) =>
        `Tokenstep.load({ model: "${origin}/${path}" }).then((engine) =>
          ${JSON.stringify(SUBWORD_CASES)}.map((each) => (${fingerprint})(engine, each)))`,
    ),
    `(${ownTextHashes})(Tokenstep, ${fingerprint}, ${JSON.stringify(OWN_TEXT)})`,
  ]);
  expect(widget).toEqual([true, afterClicks(1), 1]);
  expect(hashes).toEqual([...asReleased, ...Object.values(SUBWORD_HASHES), OWN_TEXT_HASHES]);
});
