// Draws the pictures of docs/gallery.md from the tags under them.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { chromium } from "playwright-core";
import { serveFolder } from "../tools/static-server.ts";

const ENTRY = /\]\((gallery\/\S+)\)\s+```html\n(.*?)```/gs;

const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
const { server, origin } = await serveFolder("dist");
for (const [, picture, tag] of (await readFile("docs/gallery.md", "utf8")).matchAll(ENTRY)) {
  const page = await browser.newPage({
    viewport: { width: 760, height: 800 },
    reducedMotion: "reduce",
  });
  const body = `<!doctype html><meta charset="utf-8"><script src="tokenstep.js"></script>${tag}`;
  await page.route(`${origin}/`, (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(origin);
  const widget = page.locator("token-step, token-quiz");
  await widget.evaluate((element) => Reflect.get(element, "ready"));
  // A figure that draws is shown at work.
  for (const name of ["Advance 200", "+50", "Sample next token"]) {
    const button = page.getByRole("button", { name, exact: true });
    if (await button.count()) await button.click();
    await page.getByRole("progressbar").waitFor({ state: "detached" });
  }
  await page.mouse.move(0, 0);
  await widget.screenshot({ path: `docs/${picture}` });
  await page.close();
}
await browser.close();
server.close();
