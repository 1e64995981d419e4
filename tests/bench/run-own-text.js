// Prints the tables on counts and training in docs/performance.md. Run it on an idle machine.
// It reads build/bench/text.txt. An argument picks one part: counts, step, loss or page.

import { execFileSync } from "node:child_process";
import { PYTHON } from "../support/files.js";
import { openBench } from "./harness.js";
import { atLeast, atMost, header, median, row, short, spread, targetsHeader } from "./report.js";
import { repeat } from "./timing.js";

const { call, inFreshPage, measure, close } = await openBench("own-text-measures.js", {
  // So that a hidden page is throttled as users' are.
  ignoreDefaultArgs: [
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
  ],
});

/** The products and sums in a default step's matrices, less those that symmetry or order spares. */
function gigaflop(vocabulary = 65) {
  const [width, hidden, layers, window, batch] = [64, 192, 2, 64, 16];
  const weights = layers * (4 * width ** 2 + 3 * width * hidden) + vocabulary * width;
  const attention = (layers * width * (window + 1)) / 2;
  const half = 10 / 16;
  const newtonSchulz = (rows) => 5 * width ** 2 * (half * rows + half * width + rows);
  const muon = layers * (4 * newtonSchulz(width) + 3 * newtonSchulz(hidden));
  return (2 * (batch * window * (3 * weights + 6 * attention) + muon)) / 1e9;
}

const PARTS = {
  async counts() {
    header("Counts", "1 MB (ms)", "10 MB (ms)", "Ratio", "Memory (MB)", "Longest block (ms)");
    for (const unit of ["character", "word"]) {
      const pairs = await repeat(5, async () => [
        await measure("counting", unit, 1e6),
        await measure("counting", unit, 1e7),
      ]);
      const of = (size, key) => pairs.map((pair) => pair[size][key]);
      row(
        unit,
        spread(of(0, "milliseconds")),
        spread(of(1, "milliseconds")),
        spread(pairs.map(([small, large]) => large.milliseconds / small.milliseconds)),
        [0, 1].map((size) => short(median(of(size, "megabytes")))).join(" and "),
        spread(of(1, "block")),
      );
    }
  },

  async step() {
    const script = ["tests/bench/pytorch_step.py", "build/bench/text.txt"];
    const env = { ...process.env, PYTHONPATH: "models", OMP_NUM_THREADS: "1" };
    const rounds = await repeat(5, async () => {
      const { times, rates } = await measure("steps");
      const printed = execFileSync(PYTHON, script, { env, encoding: "utf8" }).trim().split("\n");
      return {
        ours: median(times),
        bare: median(rates),
        theirs: median(JSON.parse(printed.at(-1))),
      };
    });
    const all = (of) => rounds.map(of);
    header(`A step of ${short(gigaflop())} GFLOP`, "");
    row("In Chromium (ms)", spread(all(({ ours }) => ours)));
    row("In PyTorch (ms)", spread(all(({ theirs }) => theirs)));
    row("The bare loop (GFLOP/s)", spread(all(({ bare }) => bare)));
    targetsHeader();
    atMost("Against PyTorch", median(all(({ ours, theirs }) => ours / theirs)), 1.3, "×");
    const shares = all(({ ours, bare }) => (1e5 * gigaflop()) / ours / bare);
    atLeast("Of the bare loop", median(shares), 70, "%");
  },

  async loss() {
    header("Seed", "Bits a character on the held-out tenth");
    for (const seed of [0, 42]) row(seed, (await measure("heldOut", seed)).toFixed(3));
  },

  async page() {
    header("Training in the widget", "Seconds", "Longest block (ms)");
    for (const training of ["steps=1500", "steps=1 width=256 layers=8"]) {
      const { seconds, block } = await measure("inWidget", training);
      row(training, short(seconds), short(block));
    }
    const hidden = await inFreshPage(async (page) => {
      await page.browserContext().newPage();
      return page.evaluate(call("inWidget", "steps=1500"));
    });
    if (!hidden.isHidden) throw new Error("The tab could not be hidden.");
    row("In a hidden tab", short(hidden.seconds), "");
  },
};

for (const [name, run] of Object.entries(PARTS))
  if (name.includes(process.argv[2] ?? "")) await run();
await close();
