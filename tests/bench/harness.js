// What the comparisons with other runtimes share: fresh pages, their memory, and the trials.

import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { setTimeout } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { serveFolder } from "../../tools/static-server.ts";
import { onPath } from "../support/programs.js";
import { median } from "./report.js";

// Playwright always watches the network, which adds half again to a large file's download.
const launch = () =>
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
  });

/** The largest resident size that any page's process has reached, in MB. Linux only. */
async function peakMegabytes(devtools) {
  if (process.platform !== "linux") return Number.NaN;
  const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
  const peakOf = ({ id }) =>
    Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1] ?? 0);
  return Math.max(...processInfo.filter(({ type }) => type === "renderer").map(peakOf)) / 1024;
}

/** Serves the project, and starts Chromium. `call` words a call to an export of `measures`. */
export async function openBench(measures) {
  const served = new Set();
  const { server, origin } = await serveFolder(".", 0, (path) => {
    served.add(path);
    return {};
  });
  const address = `${origin}/tests/bench/`;
  const browser = await launch();
  const devtools = await browser.target().createCDPSession();

  /** A fresh profile and process each time, so that nothing is cached or already compiled. */
  async function inFreshPage(expression) {
    const profile = await browser.createBrowserContext();
    const page = await profile.newPage();
    await page.goto(address);
    await setTimeout(500);
    const idle = await peakMegabytes(devtools);
    served.clear();
    const value = await page.evaluate(expression);
    const memory = (await peakMegabytes(devtools)) - idle;
    await profile.close();
    return {
      value,
      memory,
      files: [...served].filter((path) => !/^\/tests\/bench\/[\w-]+\.js$/.test(path)),
    };
  }

  return {
    address,
    machine: `${cpus()[0].model}, Chromium ${(await browser.version()).split("/")[1]}`,
    call: (name, ...values) =>
      `import("${address}${measures}").then((m) => m.${name}(...${JSON.stringify(values)}))`,
    inFreshPage,
    closeBrowser: () => browser.close(),
    closeServer: () => server.close(),
  };
}

/** Gives each variant a trial, and finds the fastest for each of `measures`. */
export async function bestVariants(candidates, measures, tryOut) {
  const trials = [];
  for (const variant of candidates) trials.push((await tryOut(variant)).value);
  const best = (measure) => {
    const times = trials.map((trial) => median(trial[measure]));
    return [measure, times.indexOf(Math.min(...times))];
  };
  return { trials, variants: Object.fromEntries(measures.map(best)) };
}

/** How many times as long the fastest peer takes. */
export function leadOverPeers(results, ours, measure) {
  const times = Object.entries(results).flatMap(([name, result]) =>
    name.startsWith("Tokenstep") ? [] : median(result[measure]),
  );
  return Math.min(...times) / median(results[ours][measure]);
}
