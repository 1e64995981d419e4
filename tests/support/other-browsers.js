// Each function opens `url`, evaluates the expressions in turn, and returns their values.

import { spawn } from "node:child_process";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import * as playwright from "playwright-core";
import puppeteer from "puppeteer-core";
import { onPath } from "./programs.js";

async function evaluateAll(launched, url, expressions) {
  const browser = await launched;
  try {
    const page = await browser.newPage();
    await page.goto(url, { timeout: 120_000 });
    const values = [];
    for (const expression of expressions) values.push(await page.evaluate(expression));
    return values;
  } finally {
    await browser.close();
  }
}

export const inChromium = (...job) =>
  evaluateAll(playwright.chromium.launch({ executablePath: onPath("chromium") }), ...job);

export function inFirefox(...job) {
  const executablePath = onPath("firefox-esr");
  // Playwright drives only its own patched Firefox.
  const launched = executablePath
    ? puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 })
    : playwright.firefox.launch();
  return evaluateAll(launched, ...job);
}

async function freePort() {
  const probe = createServer();
  await new Promise((resolve) => probe.listen(0, "127.0.0.1", resolve));
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

async function inWebKitGtk(url, expressions) {
  const port = await freePort();
  const driver = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  const send = async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  };
  try {
    for (let tries = 0; tries < 240 && !(await send("GET", "/status").catch(() => {})); tries++)
      await sleep(250);
    const { sessionId } = await send("POST", "/session", {
      capabilities: { alwaysMatch: { timeouts: { script: 240_000 } } },
    });
    const path = `/session/${sessionId}`;
    await send("POST", `${path}/url`, { url });
    const values = [];
    for (const expression of expressions) {
      values.push(
        await send("POST", `${path}/execute/sync`, { script: `return ${expression}`, args: [] }),
      );
    }
    await send("DELETE", path);
    return values;
  } finally {
    process.kill(-driver.pid);
  }
}

export const inWebKit = (...job) =>
  onPath("WebKitWebDriver") ? inWebKitGtk(...job) : evaluateAll(playwright.webkit.launch(), ...job);
