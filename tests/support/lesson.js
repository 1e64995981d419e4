import { expect, test } from "vitest";
import { click, fileUrl, untilIdle, useChromium } from "./browser.js";
import { untilReady } from "./screen.js";

export async function press(figure, name, times = 1) {
  for (let i = 0; i < times; i++) {
    await click(figure, name);
    await untilIdle(figure);
  }
}

/** Also tests that the lesson starts cleanly. */
export async function useLesson(name) {
  const launch = await useChromium();

  async function open(width = 1280) {
    const page = await launch(fileUrl(name), {
      viewport: { width, height: 720 },
      reducedMotion: "reduce",
    });
    await untilReady(page);
    return page;
  }

  /** `check` is given the figures by id, and a function that ticks off phrases of the prose. */
  function section(id, check) {
    test(`the section ${id} is true`, async () => {
      const page = await open();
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
    "at %i px, it starts without an error or a sideways scroll",
    async (width) => {
      const page = await open(width);
      expect(await page.locator("[part~=error], [part~=message]").allInnerTexts()).toEqual([]);
      const overflows = await page
        .locator("html, token-step, token-quiz")
        .evaluateAll((all) =>
          all.filter((each) => each.scrollWidth > each.clientWidth).map(({ id }) => id),
        );
      expect(overflows).toEqual([]);
    },
  );

  return { open, section };
}
