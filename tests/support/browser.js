import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, afterEach, expect } from "vitest";
import { serveFolder } from "../../tools/static-server.ts";
import { inProject, scratchFolder } from "./files.js";
import { onPath } from "./programs.js";

export const fileUrl = (name, fragment = {}) =>
  `${pathToFileURL(inProject(`dist/${name}`))}#${new URLSearchParams(fragment)}`;

export const sized = (width, height) => ({ viewport: { width, height } });

const shared = new WeakSet();

/** Gives a function that opens a page in a fresh profile. An uncaught error fails the test. */
export async function useChromium(defaults) {
  const browser = await chromium.launch({
    // The whole browser would start its address bar's renderers for each profile.
    executablePath: onPath("chromium-headless-shell"),
    // An emulated GPU only costs time.
    args: ["--disable-gpu"],
  });
  const errors = [];
  afterEach(async () => {
    for (const context of browser.contexts()) if (!shared.has(context)) await context.close();
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(() => browser.close());
  return async (url, { before, ...options } = {}) => {
    const context = await browser.newContext({
      ...sized(640, 580),
      // A reader's browser grants this unasked; the shell does not.
      permissions: ["clipboard-write"],
      ...defaults,
      ...options,
    });
    const page = await context.newPage();
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => errors.push(error.message));
    await before?.(page);
    await page.goto(url);
    return page;
  };
}

/**
 * Gives a function that lends one page to each test in turn, after `renew` has made it ready.
 * A test's second page is a fresh one. So is the next test's after a failure, or after a request
 * that `spoils` matches.
 */
export function useSharedPage(launch, spoils) {
  let page;
  let usualViewport;
  let isLent = false;
  let isSpoilt = false;
  afterEach(async ({ task }) => {
    if (isSpoilt || task.result.state === "fail") await page?.context().close();
    isLent = isSpoilt = false;
  });
  return async (url, size, renew) => {
    if (isLent) return launch(url, size);
    isLent = true;
    const resize = (each) => each.setViewportSize(size?.viewport ?? usualViewport);
    if (page && !page.isClosed()) {
      await page.mouse.move(0, 0);
      await resize(page);
      await renew?.(page);
      return page;
    }
    const before = (blank) => {
      usualViewport = blank.viewportSize();
      blank.on("request", (request) => {
        isSpoilt ||= spoils?.test(request.url());
      });
      return resize(blank);
    };
    page = await launch(url, { before });
    shared.add(page.context());
    return page;
  };
}

export async function anotherTab(page, url = page.url()) {
  const next = await page.context().newPage();
  await next.goto(url);
  return next;
}

/** A static host with dist/ under /course/week-3/, to which tests add their own pages. */
export async function useSite(headersFor) {
  const root = scratchFolder();
  const folder = join(root, "course/week-3");
  // With it, every page would store a copy of itself, and answer before a test's own routes.
  const filter = (path) => !path.endsWith("offline.js");
  cpSync(inProject("dist"), folder, { recursive: true, filter });
  const { server, origin } = await serveFolder(root, 0, headersFor);
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  afterAll(close);
  const url = (name) => `${origin}/course/week-3/${name}`;
  const add = (name, content) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
    return url(name);
  };
  const page = (name, body) =>
    add(name, `<!doctype html><html lang="en"><meta charset="utf-8"><title>Course</title>${body}`);
  const [usual] = server.listeners("request");
  /** In place of every file, until it is called without one. It may pass a request on. */
  const answerWith = (answer) => {
    server.closeAllConnections();
    server.removeAllListeners("request");
    server.on(
      "request",
      answer ? (request, response) => answer(response, () => usual(request, response)) : usual,
    );
  };
  return { folder, url, add, page, close, answerWith };
}

export const SCRIPT = '<script src="tokenstep.js"></script>';

export const widgetWith = (attributes = "") => `${SCRIPT}<token-step ${attributes}></token-step>`;
