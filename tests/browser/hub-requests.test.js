// What only a browser does to the engine's requests: CORS, a page's policy, cookies and referrers.

import { expect, test } from "vitest";
import { useChromium, useSite } from "../support/browser.js";
import { madeUpFiles, useHub } from "../support/hub.js";

const [open, site, hub] = [await useChromium(), await useSite(), await useHub()];
const COMMIT = hub.add("class/split", madeUpFiles({ isSharded: true }));
hub.add("class/gated", {}, { isGated: true });

async function openWith(head = "") {
  const page = await open(site.page("engine.html", head));
  await page.evaluate(`import("./tokenstep.mjs").then(({ load }) => { globalThis.load = load })`);
  return page;
}

/** The commit, or the code of the failure's reason. */
const outcomeIn = (page, model = "hf:class/split") =>
  page.evaluate(
    (options) =>
      load(options).then(
        ({ repository }) => repository.revision,
        ({ values }) => values.reason.code,
      ),
    { model, hub: hub.address },
  );

test("a page follows the hub's redirects with no cookie or referrer, and tells its failures apart", async () => {
  const page = await openWith();
  // Cookies do not tell ports apart.
  await page.context().addCookies([{ name: "token", value: "secret", url: hub.address }]);
  expect(await outcomeIn(page)).toBe(COMMIT);
  expect(new Set(hub.requests.map(({ headers }) => `http://${headers.host}`))).toEqual(
    new Set([hub.address, hub.cdn]),
  );
  expect(await outcomeIn(page, "hf:class/gated")).toBe("hubGated");
  hub.fault = "no-cors";
  expect(await outcomeIn(page)).toBe("hostLacksCors");
  expect(await outcomeIn(page, `${hub.address}/tiny.gguf`)).toBe("hostLacksCors");
  const ofHub = hub.requests.filter(({ path }) => !path.endsWith(".gguf"));
  expect(ofHub.filter(({ headers }) => headers.cookie || headers.referer)).toEqual([]);
  hub.fault = "offline";
  expect(await outcomeIn(page)).toBe("hostSilent");
  await page.context().setOffline(true);
  expect(await outcomeIn(page)).toBe("deviceOffline");
});

test.each([
  ["the hub", "'self'"],
  ["the host that it redirects to", hub.address],
])("a policy that forbids %s is named", async (_, allowed) => {
  const meta = `<meta http-equiv="Content-Security-Policy" content="connect-src ${allowed}">`;
  expect(await outcomeIn(await openWith(meta))).toBe("hostForbidden");
});
