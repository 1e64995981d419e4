import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { fileUrl } from "../support/browser.js";
import { afterClicks, engine, load } from "../support/engine.js";
import { BUILD, inProject } from "../support/files.js";
import { CASES, fingerprint } from "../support/fingerprint.js";
import { inChromium, inFirefox, inWebKit } from "../support/other-browsers.js";
import { released } from "../support/release.js";

const { fingerprints: asReleased } = released("hashes.json");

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

test("the native build agrees", async () => {
  const hashes = [];
  for (const { prompt, mode, seed, count, params } of CASES) {
    const { logitBias, ...plain } = params;
    const words = [
      inProject("dist/stories.gguf"),
      prompt,
      mode,
      seed,
      count,
      ...Object.entries({ ...plain, ...logitBias }).flat(),
    ];
    const { stdout } = await promisify(execFile)(
      join(BUILD, "native/tests/core/fingerprint"),
      words.map(String),
    );
    hashes.push(Number(stdout));
  }
  expect(hashes).toEqual(asReleased);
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
  ]);
  expect(widget).toEqual([true, afterClicks(1), 1]);
  expect(hashes).toEqual(asReleased);
});
