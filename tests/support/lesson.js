import { expect, test } from "vitest";
import { fileUrl, sized, useChromium, useSharedPage } from "./browser.js";
import { click } from "./controls.js";
import { untilIdle } from "./screen.js";
import { untilReady } from "./script.js";

export async function press(figure, name, times = 1) {
  for (let i = 0; i < times; i++) {
    await click(figure, name);
    await untilIdle(figure);
  }
}

export const textOf = (figure) => figure.evaluate(({ text }) => text);

export async function expectContents(page) {
  const targets = await page
    .getByRole("navigation")
    .getByRole("link")
    .evaluateAll((all) => all.map(({ hash }) => hash));
  expect(targets).toEqual(
    await page.locator("main > h2").evaluateAll((all) => all.map(({ id }) => `#${id}`)),
  );
  return targets;
}

/** Also tests that the lesson starts cleanly, with no messages but its `offers`. */
export async function useLesson(name, offers = []) {
  const launch = await useChromium({ ...sized(1280, 720), reducedMotion: "reduce" });
  // No section touches another's figures, so they share a page.
  const borrow = useSharedPage(launch);
  async function open(width = 1280, load = launch) {
    const page = await load(fileUrl(name), sized(width, 720));
    await untilReady(page);
    return page;
  }

  /** `check` is given the figures by id, and a function that ticks off phrases of the prose. */
  function section(id, check) {
    test(`the section ${id} is true`, async () => {
      const page = await open(1280, borrow);
      let prose = await page.locator(`h2#${id}`).evaluate((heading) => {
        let text = "";
        for (
          let at = heading.nextElementSibling;
          at && !at.matches("h2");
          at = at.nextElementSibling
        )
          text += ` ${at.matches("p") ? at.innerText : (at.getAttribute("why") ?? "")}`;
        return text;
      });
      const says = (...phrases) => {
        for (const phrase of phrases) {
          expect(prose).toContain(phrase);
          prose = prose.replace(phrase, "");
        }
      };
      await check((figure) => page.locator(`main > #${figure}`), says, page);
      expect(prose.match(/.{0,30}\d.{0,30}/g)).toBe(null);
    });
  }

  test.each([1280, 320])(
    "at %i px, it starts without an error, a sideways scroll or the network",
    async (width) => {
      const addresses = [];
      const before = (blank) => blank.on("request", (request) => addresses.push(request.url()));
      const page = await open(width, (url, size) => launch(url, { ...size, before }));
      expect(addresses.filter((address) => /^https?:/.test(address))).toEqual([]);
      expect(await page.locator("[part~=error], [part~=message]").allInnerTexts()).toEqual(
        offers.map((offer) => expect.stringContaining(offer)),
      );
      const overflows = await page
        .locator("html, token-step, token-quiz")
        .evaluateAll((all) =>
          all.filter((each) => each.scrollWidth > each.clientWidth).map(({ id }) => id),
        );
      expect(overflows).toEqual([]);
    },
  );

  return { launch, open, section };
}
