import { beforeEach, expect, test } from "vitest";
import { useChromium, useSite, widgetWith } from "../support/browser.js";
import { click, SAMPLE } from "../support/controls.js";
import { afterClicks } from "../support/engine.js";
import { expectShown, expectText } from "../support/expectations.js";
import { readText } from "../support/files.js";
import { part } from "../support/screen.js";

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

const hostGoes = () => site.answerWith(FAULTS["drops the connection"]);
const untilKept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);
const workersOf = (page) =>
  page.evaluate(async () =>
    (await navigator.serviceWorker.getRegistrations()).map(({ active }) => active?.scriptURL),
  );
const cachesOf = (page) => page.evaluate(() => caches.keys());

/** Copies files of dist/ to a folder of their own. */
function upload(folder, ...names) {
  for (const name of names) site.add(`${folder}/${name}`, readText(`dist/${name}`));
  return (name) => site.url(`${folder}/${name}`);
}

beforeEach(() => {
  site.answerWith(undefined);
  site.add("offline.js", readText("dist/offline.js"));
});

async function visit() {
  retitle("Week 3");
  const page = await open(site.url(""));
  await untilKept(page);
  return page;
}

test("the element registers no service worker", async () => {
  const page = await open(site.page("own.html", widgetWith()));
  await click(page, SAMPLE);
  expect(await workersOf(page)).toEqual([]);
});

test.each(Object.keys(FAULTS))(
  "after one visit, the lesson works when its host %s",
  async (fault) => {
    const page = await visit();
    site.answerWith(FAULTS[fault]);
    await page.reload();
    await click(page.locator("token-step").first(), SAMPLE);
    await expectText(page, afterClicks(1));
    await expectShown(page, "#top-p caption", "GPT-2");
  },
);

test("a visit to the first lesson keeps the third, with its texts", async () => {
  const page = await visit();
  hostGoes();
  await page.getByRole("link", { name: "Where the numbers come from" }).click();
  await expectShown(page, "#rumour [part~=row]", "lake");
});

test("the widget can be downloaded offline", async () => {
  const page = await visit();
  hostGoes();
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

test("after one visit, the slides and a teacher's language work with the host gone", async () => {
  const at = upload("deck", "slides.css", "slides.js", "tokenstep.js", "offline.js");
  site.add("deck/tokenstep-fr.js", 'document.title = "Diapositives"');
  site.add(
    "deck/slides.html",
    `${readText("dist/slides.html")}<script src="tokenstep-fr.js"></script>`,
  );
  const page = await open(at("slides.html"));
  await expect
    .poll(() => page.evaluate(async () => !!(await caches.match("tokenstep-fr.js"))))
    .toBe(true);
  hostGoes();
  await page.goto(at("slides.html?from=mail#/1"));
  await part(page.locator("#logits"), "row").first().waitFor();
  expect(await page.title()).toBe("Diapositives");
});

test("so does the widget, with its add-on, and it leaves the teacher's other pages alone", async () => {
  const at = upload("widget", "tokenstep.html", "tokenstep-gpt2.js", "offline.js");
  site.page("widget/index.html", "<h1>My course");
  const page = await open(at("tokenstep.html"));
  await untilKept(page);
  await page.goto(at(""));
  await expectTitle(page, "My course");
  expect(await page.evaluate(() => navigator.serviceWorker.controller)).toBe(null);
  expect(await page.evaluate(() => caches.match("index.html"))).toBeUndefined();
  hostGoes();
  await page.goto(at("tokenstep.html?from=mail#source=gpt2"));
  await expectShown(page, "caption", "GPT-2");
});

test("the widget alone works with no error, and no worker", async () => {
  const page = await open(upload("alone", "tokenstep.html")("tokenstep.html"));
  await click(page, "+50");
  await expectText(page, afterClicks(50));
  expect(await page.getByRole("alert").allInnerTexts()).not.toContainEqual(
    expect.stringMatching(/\S/),
  );
  expect(await workersOf(page)).toEqual([]);
});

test("a site's own service worker stays", async () => {
  const own = site.add("own-worker.js", "");
  const page = await open(site.page("own.html", ""));
  await page.evaluate(async (address) => {
    await navigator.serviceWorker.register(address);
    await navigator.serviceWorker.ready;
  }, own);
  for (const name of ["", "slides.html#/1", "tokenstep.html"]) {
    await page.goto(site.url(name));
    await part(page.locator("token-step").first(), "row").first().waitFor();
  }
  expect([await workersOf(page), await cachesOf(page)]).toEqual([[own], []]);
});

test("an update arrives whole or not at all, and clears old caches but no kept model", async () => {
  const at = (name) => site.url(`update/${name}`);
  const publish = (release) => {
    site.add(
      "update/offline.js",
      readText("dist/offline.js").replace(/[\da-f]{64}/g, `release ${release}`),
    );
    site.page(
      "update/index.html",
      `<h1>${release}</h1><script src="tokenstep.js"></script><script src="lesson.js"></script>`,
    );
    site.add("update/tokenstep.js", `document.querySelector("h1").append(" ${release}")`);
  };
  upload("update", "lesson.js");
  publish(1);
  const page = await open(at(""));
  await untilKept(page);
  // The first is named as release 7f2ae6b named its own.
  const names = [`tokenstep ${at("")} ${"0".repeat(64)}`, "tokenstep-models"];
  await page.evaluate((all) => Promise.all(all.map((name) => caches.open(name))), names);

  // The new script is slow, and a file that the page does not load keeps the update from being stored.
  publish(2);
  site.answerWith((response, usual) => {
    if (response.req.url.endsWith("decoding.html")) response.writeHead(503).end();
    else setTimeout(usual, response.req.url.endsWith("tokenstep.js") ? 1500 : 0);
  });
  await page.reload();
  await expectTitle(page, /^2 2$/);
  hostGoes();
  await page.reload();
  await expectTitle(page, /^1 1$/);

  site.answerWith(undefined);
  await page.reload();
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect
    .poll(async () => (await cachesOf(page)).sort())
    .toEqual([`tokenstep ${at("")} release 2`, names[1]]);
  hostGoes();
  await page.reload();
  await expectTitle(page, /^2 2$/);
});
