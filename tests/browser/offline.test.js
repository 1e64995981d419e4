import { expect, test } from "vitest";
import {
  button,
  click,
  expectShown,
  expectText,
  useChromium,
  useSite,
} from "../support/browser.js";
import { afterClicks } from "../support/engine.js";
import { readText } from "../support/files.js";

const open = await useChromium();
// As hosts do, so that the browser's own cache could hide an edit.
const site = await useSite(() => ({ "Cache-Control": "max-age=600" }));

const TITLE = "<h1>How a language model picks its next token";
const retitle = (title) =>
  site.add("index.html", readText("dist/index.html").replace(TITLE, `<h1>${title}`));
const expectTitle = (page, title) => expectShown(page, "h1", title);

const FAULTS = {
  "drops the connection": (response) => response.destroy(),
  hangs: () => {},
  "hangs inside a file": (response) =>
    response.writeHead(200, { "Content-Type": "text/html" }).write("<!doctype html>"),
  "answers 503": (response) => response.writeHead(503).end("Down"),
  "answers 429": (response) => response.writeHead(429).end("Busy"),
};

async function visit() {
  site.answerWith(undefined);
  retitle("Week 3");
  const page = await open(site.url(""));
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  return page;
}

test("the element registers no service worker", async () => {
  const page = await open(site.url("tokenstep.html"));
  await button(page, "Undo").waitFor();
  expect(await page.evaluate(() => navigator.serviceWorker.getRegistrations())).toEqual([]);
});

test.each(Object.keys(FAULTS))(
  "after one visit, the lesson works when its host %s",
  async (fault) => {
    const page = await visit();
    site.answerWith(FAULTS[fault]);
    await page.reload();
    await click(page.locator("token-step").first(), "+50");
    await expectText(page, afterClicks(50));
    await expectShown(page, "#top-p caption", "GPT-2");
  },
);

test("the widget can be downloaded offline", async () => {
  const page = await visit();
  site.answerWith(FAULTS["drops the connection"]);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "download" }).click(),
  ]);
  expect([download.suggestedFilename(), await download.failure()]).toEqual([
    "tokenstep.html",
    null,
  ]);
});

test("a teacher's edit becomes the offline copy, and an error page or a login page does not", async () => {
  const page = await visit();
  retitle("Week 4");
  await page.goto(site.url("index.html?from=mail"));
  await expectTitle(page, "Week 4");
  site.answerWith((response) =>
    response.writeHead(401, { "Content-Type": "text/html" }).end("<h1>Log in"),
  );
  await page.goto(site.url(""));
  await expectTitle(page, "Log in");
  for (const fault of ["answers 503", "drops the connection"]) {
    site.answerWith(FAULTS[fault]);
    await page.reload();
    await expectTitle(page, "Week 4");
  }
});
