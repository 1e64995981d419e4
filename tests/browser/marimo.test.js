// The wheel's widget in a real marimo, which closes all that a cell made when it runs again.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { useChromium } from "../support/browser.js";
import { click, SAMPLE } from "../support/controls.js";
import { load } from "../support/engine.js";
import { expectPart } from "../support/expectations.js";
import { inProject, scratchFolder } from "../support/files.js";
import { useServer } from "../support/notebooks.js";

const CELLS = [
  'turn = mo.ui.button(value=0, on_click=lambda count: count + 1, label="Run again"); turn',
  'tokenstep.show(model=tokenstep.MODELS / "shakespeare.gguf", prompt=f"Turn {turn.value}", mode="greedy", show="text step")',
  'kept = mo.ui.anywidget(tokenstep.show(prompt="Once upon a t", mode="greedy", show="text step")); kept',
  'mo.md(f"Python reads {kept.widget.text}.")',
  'set_later = tokenstep.show(prompt="Can you bring me", show="model"); set_later',
  'set_later.source = "gpt2" if turn.value == 0 else "cat"',
  `engine = tokenstep.load("${inProject("tests/fixtures/hub/llama")}"); tokenstep.show(model=engine, record=engine.record("Once", "top-k", count=2 + turn.value))`,
];

const folder = scratchFolder();
writeFileSync(
  join(folder, "notebook.py"),
  `import marimo
app = marimo.App()
${["import marimo as mo, tokenstep", ...CELLS].map((code) => `@app.cell\ndef _():\n    ${code}\n`).join("")}`,
);
writeFileSync(join(folder, ".marimo.toml"), "[runtime]\nauto_instantiate = true\n");
const launch = await useChromium();
const origin = await useServer(
  ["marimo", "edit", "notebook.py", "--headless", "--no-token", "--skip-update-check"],
  folder,
  { HOME: folder, XDG_CONFIG_HOME: folder, XDG_STATE_HOME: folder, XDG_CACHE_HOME: folder },
);

test("every widget works after a cell has run again, and after a reload", async () => {
  const isElsewhere = (url) => url.protocol.startsWith("http") && url.origin !== origin;
  const page = await launch(origin, {
    viewport: { width: 1200, height: 2000 },
    before: (blank) => blank.route(isElsewhere, (route) => route.abort()),
  });
  const [again, kept, setLater, sent] = [0, 1, 2, 3].map((i) => page.locator("token-step").nth(i));
  await again.waitFor();
  await expectPart(again, "text", "Turn 0");
  await expectPart(setLater, "row", "␣back");
  await expectPart(sent, "message", "Replayed 2 steps: identical.");
  await click(kept, SAMPLE);
  await page.getByText("Python reads Once upon a ti.").waitFor();

  await click(page, "Run again");
  await expectPart(again, "text", "Turn 1");
  await click(again, SAMPLE);
  const bard = await load({ model: inProject("models/shakespeare.gguf") });
  const { token } = bard.step("Turn 1", "greedy", {}, 0);
  await expect.poll(() => again.evaluate(({ text }) => text)).toBe(`Turn 1${token}`);
  await expectPart(setLater, "row", "mat");
  await expectPart(sent, "message", "Replayed 3 steps: identical.");

  await page.reload();
  await setLater.waitFor();
  await expectPart(setLater, "row", "mat");
  await expectPart(again, "text", "Turn");
  await expectPart(sent, "row", /./);
  await click(kept, SAMPLE);
  await page.getByText("Python reads Once upon a tim.").waitFor();
});
