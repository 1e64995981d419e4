import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import {
  click,
  expectPart,
  expectText,
  field,
  SCRIPT,
  useChromium,
  useSite,
} from "../support/browser.js";
import { inProject } from "../support/files.js";
import { RELEASE_FOLDER, readReleased, released } from "../support/release.js";
import { doWork, surfaceOf, WORKS } from "./page-probes.js";
import { playScript } from "./script-probes.js";

const launch = await useChromium();
const site = await useSite();
const open = (fragment) => launch(site.url(`tokenstep.html#${new URLSearchParams(fragment)}`));
const run = (program, ...words) =>
  execFileSync(program, words, { cwd: inProject(""), encoding: "utf8" });
const savedBy = (page) => page.locator("token-step").evaluate((widget) => widget.saveRecord());
const surface = released("surface.json");

describe.each(Object.keys(WORKS))("the released work %s", (name) => {
  const record = readReleased(`${name}.json`);
  const { link, text } = released("links.json")[name];

  test("opens from its link, replays, and saves as the same file", async () => {
    const page = await launch(site.url(link));
    await expectPart(page, "message", /^Replayed \d+ steps.*: identical\.$/);
    await expectText(page, text);
    expect(await savedBy(page)).toBe(record);
  });

  test("comes out the same when it is done again", async () => {
    const page = await doWork(open, name);
    await expectText(page, text);
    expect(JSON.parse(await savedBy(page))).toEqual(JSON.parse(record));
  });

  test("replays in the command", () => {
    const words = ["replay", `${RELEASE_FOLDER}/${name}.json`, "--model", "dist/shakespeare.gguf"];
    expect(run(process.execPath, "dist/cli.mjs", ...words)).toMatch(/: identical\.\n$/);
  });
});

test.each(released("scripts.json"))("a released script: $script", async ({ script, seen }) => {
  expect(await playScript(await open({}), script)).toEqual(seen);
});

test("every released attribute, member, event, part, CSS property and label is still there", async () => {
  const today = await surfaceOf(open);
  const lost = Object.entries(surface.page).flatMap(([kind, names]) =>
    names.filter((name) => !today[kind].includes(name)).map((name) => `${kind}: ${name}`),
  );
  expect(lost).toEqual([]);
});

test("every released CSS property changes how some part looks", async () => {
  const page = await launch(
    site.page("themed.html", `${SCRIPT}<token-step seed="x"></token-step>`),
  );
  await expectPart(page, "error", "Seed");
  const look = () =>
    page.locator("[part]").evaluateAll((parts) =>
      JSON.stringify(
        parts.map((part) => {
          const { color, background, border, borderRadius, font, height } = getComputedStyle(part);
          return [color, background, border, borderRadius, font, height];
        }),
      ),
    );
  const plain = await look();
  const values = { font: "serif", "mono-font": "serif", size: "20px", radius: "0", height: "9em" };
  const unchanged = [];
  for (const property of [...surface.page.cssProperties, "--tokenstep-unknown"]) {
    const value = Object.entries(values).find(([end]) => property.endsWith(end))?.[1] ?? "orange";
    await page.locator("token-step").evaluate((widget, css) => {
      widget.style = css;
    }, `${property}: ${value}`);
    if (plain === (await look())) unchanged.push(property);
  }
  expect(unchanged).toEqual(["--tokenstep-unknown"]);
});

test("every released file, option and make target is still there", () => {
  const help = run(process.execPath, "dist/cli.mjs", "--help").split(/[\s,]+/);
  const targets = run("make", "help").split(/\s+/);
  expect(surface.files.filter((name) => !existsSync(inProject(`dist/${name}`)))).toEqual([]);
  expect(surface.options.filter((option) => !help.includes(option))).toEqual([]);
  expect(surface.targets.filter((target) => !targets.includes(target))).toEqual([]);
});

test("a tab that is reloaded across the upgrade keeps its work", async () => {
  const { body, text, items } = released("tab-storage.json");
  const page = await launch(site.page("blank.html", ""));
  await page.evaluate((all) => void Object.assign(sessionStorage, all), items);
  const url = new URL("/course.html", page.url()).href;
  const html = body.replace("tokenstep.js", site.url("tokenstep.js"));
  await page.route(url, (route) => route.fulfill({ contentType: "text/html", body: html }));
  await page.goto(url);
  await expectText(page, text);
  await page.reload();
  await expectText(page, text);
  expect(await field(page, "p").inputValue()).toBe("oops");
  expect(await field(page, /One token and its logit/).inputValue()).toBe("my own 2\ntable 1");
  await click(page, "Undo", "Redo");
  await expectText(page, text);
});
