// No view opens empty.

import { expect, test } from "vitest";
import { PANELS } from "../../web/ui/layout/panels.ts";
import { sized } from "../support/browser.js";
import { part } from "../support/screen.js";
import { ask } from "../support/script.js";
import { useCoursePage } from "../support/widgets.js";

const { show } = await useCoursePage(sized(800, 700));

const FORMS = [
  "settings",
  "source",
  "stopping",
  "patterns",
  "corpus",
  "share",
  "embed",
  "assignment",
];
/** It takes a minute, and so waits to be asked. */
const SLOW = ["training"];
const RESULT =
  "td, [role=treeitem], math, svg polyline, svg circle, [part~=passage], [part~=lane-text], [part~=layer]";

test("with the built-in model and nothing drawn, each panel fills itself, and leaves the work alone", async () => {
  const page = await show('<token-step add-ons="./"></token-step>');
  const record = await ask(page, (widget) => widget.saveRecord());
  for (const panel of PANELS.filter((each) => !SLOW.includes(each))) {
    await page
      .locator("token-step")
      .evaluate((widget, name) => widget.setAttribute("show", name), panel);
    const content = part(page, "panel")
      .and(page.locator(`[data-panel=${panel}]`))
      .locator(FORMS.includes(panel) ? "input, select, textarea" : RESULT);
    await expect.poll(() => content.count(), { message: panel }).toBeGreaterThan(0);
  }
  expect(await ask(page, (widget) => widget.saveRecord())).toBe(record);
});
