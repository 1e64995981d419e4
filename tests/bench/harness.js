// What the benchmarks in Chromium share: fresh pages, their memory, and the turns of a comparison.

import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { setTimeout } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { serveFolder } from "../../tools/static-server.ts";
import { onPath } from "../support/programs.js";
import { median } from "./report.js";
import { repeat } from "./timing.js";

export function fail(message) {
  console.error(message);
  process.exit(2);
}

/** The value of --rounds. */
export function roundsIn(options) {
  const rounds = Number(options.rounds ?? 3);
  if (!Number.isInteger(rounds) || rounds < 1) fail("--rounds must be a whole number, 1 or more.");
  return rounds;
}

// Playwright always watches the network, which adds half again to a large file's download.
const launch = (options) =>
  puppeteer.launch({
    executablePath: onPath("chromium"),
    networkEnabled: false,
    defaultViewport: { width: 1280, height: 720 },
    protocolTimeout: 900_000,
    args: [
      // A peer must not fetch from any other host.
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      "--no-proxy-server",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
    ...options,
  });

/** The largest `VmRSS` (now) or `VmHWM` (at its peak) of any page's process, in MB. Linux only. */
export async function megabytes(devtools, kind) {
  if (process.platform !== "linux") return Number.NaN;
  const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
  const sizeOf = ({ id }) =>
    Number(readFileSync(`/proc/${id}/status`, "utf8").match(`${kind}:\\s*(\\d+)`)?.[1] ?? 0);
  return Math.max(...processInfo.filter(({ type }) => type === "renderer").map(sizeOf)) / 1024;
}

/** Serves the project, and starts Chromium. `call` words a call to an export of `measures`. */
export async function openBench(measures, launchOptions) {
  const served = new Set();
  const { server, origin } = await serveFolder(".", 0, (path) => {
    served.add(path);
    return {};
  });
  const address = `${origin}/tests/bench/`;
  const browser = await launch(launchOptions);
  const devtools = await browser.target().createCDPSession();

  console.log(`${cpus()[0].model}, Chromium ${(await browser.version()).split("/")[1]}.`);
  const call = (name, ...values) =>
    `import("${address}${measures}").then((m) => m.${name}(...${JSON.stringify(values)}))`;

  /** A fresh profile and process each time, so that nothing is cached or already compiled. */
  async function inFreshPage(act) {
    const profile = await browser.createBrowserContext({ downloadBehavior: { policy: "deny" } });
    const page = await profile.newPage();
    await page.goto(address);
    await setTimeout(500);
    return act(page).finally(() => profile.close());
  }

  /** The value of a call, with the `memory` and the `files` that it took. */
  const measureWithCosts = (...all) =>
    inFreshPage(async (page) => {
      const idle = await megabytes(devtools, "VmHWM");
      served.clear();
      const value = await page.evaluate(call(...all));
      const files = [...served].filter((path) => !/^\/tests\/bench\/[\w-]+\.js$/.test(path));
      return { ...value, memory: (await megabytes(devtools, "VmHWM")) - idle, files };
    });

  return {
    address,
    call,
    inFreshPage,
    measure: (...all) => inFreshPage((page) => page.evaluate(call(...all))),
    measureWithCosts,
    close: () => browser.close().then(() => server.close()),
  };
}

/** Gives each of `count` variants a trial, and finds the fastest for a token and for a prompt. */
async function bestVariants(count, tryOut) {
  if (count === 1) return { token: 0, prompt: 0 };
  const trials = await repeat(count, tryOut);
  const best = (measure) => {
    const times = trials.map((trial) => median(trial[measure]));
    return times.indexOf(Math.min(...times));
  };
  return { token: best("token"), prompt: best("prompt") };
}

/**
 * Contenders, each a name and its variants, take turns. `beforeRound` comes right before ours, which
 * is the first, so that a slow spell of the machine falls on both.
 */
export async function compare(contenders, contend, { trial, round, rounds, beforeRound }) {
  const results = {};
  for (const [name, { length }] of contenders) {
    const variants = await bestVariants(length, (variant) => contend(name, variant, trial));
    results[name] = { variants, token: [], prompt: [], load: [], memory: [] };
  }
  for (let i = 0; i < rounds; i++) {
    await beforeRound();
    for (const [name, result] of Object.entries(results)) {
      const { token, prompt } = result.variants;
      const isOnePage = token === prompt;
      const writer = await contend(name, token, isOnePage ? round : { ...round, reads: 0 });
      const reader = isOnePage ? writer : await contend(name, prompt, { ...round, writes: 0 });
      result.token.push(...writer.token);
      result.prompt.push(...reader.prompt);
      result.load.push(writer.load);
      result.memory.push(writer.memory);
      result.lastTurn = writer;
    }
  }
  return results;
}

/** How many times as long the fastest peer takes. */
export function leadOverPeers(results, ours, measure) {
  const times = Object.entries(results).flatMap(([name, result]) =>
    name.startsWith("Tokenstep") ? [] : median(result[measure]),
  );
  return Math.min(...times) / median(results[ours][measure]);
}
