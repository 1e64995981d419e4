// The wheel's widget in a real JupyterLab, driven as a student would.

import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sized, useChromium } from "../support/browser.js";
import { click, field, SAMPLE } from "../support/controls.js";
import { engine, load } from "../support/engine.js";
import { expectPart, expectText } from "../support/expectations.js";
import { inProject, readText, scratchFolder } from "../support/files.js";
import { realModel } from "../support/models.js";
import { useServer } from "../support/notebooks.js";
import { part, styleOf, tokensInTable } from "../support/screen.js";

const SETTINGS = {
  "@jupyter-widgets/jupyterlab-manager:plugin": { saveState: true },
  "@jupyterlab/apputils-extension:notification": { fetchNews: "false", checkForUpdates: false },
};
const [folder, token] = [scratchFolder(), randomUUID()];
const launch = await useChromium();

for (const [id, values] of Object.entries(SETTINGS)) {
  const [extension, plugin] = id.split(":");
  mkdirSync(join(folder, "settings", extension), { recursive: true });
  const path = join(folder, "settings", extension, `${plugin}.jupyterlab-settings`);
  writeFileSync(path, JSON.stringify(values));
}
const origin = await useServer(
  [
    ...["jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"],
    "--LabApp.extension_manager=readonly",
  ],
  folder,
  {
    JUPYTER_TOKEN: token,
    JUPYTER_CONFIG_DIR: join(folder, "config"),
    JUPYTER_DATA_DIR: join(folder, "data"),
    JUPYTERLAB_SETTINGS_DIR: join(folder, "settings"),
  },
);

async function notebookOf(name, sources) {
  const blank = { cell_type: "code", metadata: {}, outputs: [], execution_count: null };
  const cells = sources.map((source) => ({ ...blank, source }));
  const metadata = { kernelspec: { name: "python3", display_name: "Python 3" } };
  const path = join(folder, `${name}.ipynb`);
  writeFileSync(path, JSON.stringify({ cells, metadata, nbformat: 4, nbformat_minor: 4 }));
  const page = await launch(
    `${origin}/lab/workspaces/${name}/tree/${name}.ipynb?token=${token}`,
    sized(1200, 1600),
  );
  await page.getByRole("contentinfo").getByText("| Idle").waitFor();
  const cell = (index) => page.locator(`.jp-Cell[data-windowed-list-index="${index}"]`);
  /** Resolves to what the cell printed. */
  async function run(index) {
    const prompt = () => cell(index).locator(".jp-InputPrompt").innerText();
    const before = await prompt();
    await cell(index).getByRole("textbox").first().click();
    await page.keyboard.press("Control+Enter");
    const isDone = (now) => now !== before && /\d/.test(now);
    await expect.poll(async () => isDone(await prompt()), { timeout: 120_000 }).toBe(true);
    return (await cell(index).locator(".jp-RenderedText").allInnerTexts()).join("").trim();
  }
  const expectPrinted = (index, text) => expect.poll(() => run(index)).toBe(text);
  return { page, path, cell, run, expectPrinted };
}

test("Python reads and sets the text, the settings and the record, which outlive a reload", async () => {
  const { page, cell, run, expectPrinted } = await notebookOf("both-ways", [
    'import tokenstep\nw = tokenstep.show(prompt="Once", mode="top-k", k=3, seed=2**64 - 1, bias={"e": -float("inf")}, stop=[".", "!"], lang="en")\nw',
    'print(w.text, w.settings["temperature"], w.seed, w.bias, w.stop, sep="|")',
    'saved = w.record\nw.text = "Twice"\nw.settings["mode"] = "greedy"',
    "w.record = saved",
    "w",
  ]);
  const params = { k: 3, temperature: 0.7, logitBias: { e: -Infinity } };
  const text = `Once${engine.generate("Once", "top-k", params, 2n ** 64n - 1n, 2).text}`;
  await run(0);
  await click(cell(0), SAMPLE, SAMPLE);
  await expectText(cell(0), text);
  await field(cell(0), "Temperature").fill("1.5");
  await expectPrinted(1, `${text}|1.5|18446744073709551615|{'e': -inf}|['.', '!']`);

  await run(2);
  await expectText(cell(0), "Twice");
  await expect.poll(() => cell(0).getByRole("radio", { name: "Greedy" }).isChecked()).toBe(true);
  // In JupyterLab, these keys add and delete cells.
  await field(cell(0), "Prompt").pressSequentially("abddx");
  await cell(0).getByRole("button", { name: "Reset" }).press("a");
  expect(await page.locator(".jp-Cell").count()).toBe(5);

  await run(3);
  await expectPart(cell(0), "message", "Replayed 2 steps: identical.");
  await click(cell(0), "Undo");
  expect(await field(cell(0), "Prompt").inputValue()).toContain("abddx");
  await click(cell(0), "Redo");
  await expect.poll(() => run(1)).toContain(`${text}|1.5|`);
  await page.keyboard.press("Control+s");
  await page.getByText("Saving completed").waitFor();
  await page.reload();
  await expectText(cell(0), text);
  expect(await field(cell(0), "Temperature").inputValue()).toBe("1.5");

  await run(4);
  await expectText(cell(4), text);
  await click(cell(4), "Reset");
  await expectText(cell(0), "Once");

  for (const name of ["Settings", "Theme", "JupyterLab Dark"])
    await page.locator(".lm-MenuBar, .lm-Menu").getByText(name, { exact: true }).click();
  const scheme = () => styleOf(part(cell(0), "widget"), "colorScheme");
  await expect.poll(scheme).toBe("dark");
});

test("it shows a Transformers model's logits, a model's file and recorded logits, and takes DRY's settings", async () => {
  const { cell, run, expectPrinted } = await notebookOf("sources", [
    `import json, tokenstep, transformers
name = "openai-community/gpt2"
tokenizer = transformers.AutoTokenizer.from_pretrained(name)
logits = transformers.AutoModelForCausalLM.from_pretrained(name)(**tokenizer("The cat sat on the", return_tensors="pt")).logits[0, -1]`,
    'w = tokenstep.show(logits, tokenizer, mode="greedy")\nw',
    'print(repr(w.text), len(json.loads(w.record)["main"]["source"]["tokens"]))',
    'print(f"{logits.softmax(0).max():.1%}")',
    'tokenstep.show(model=tokenstep.MODELS / "shakespeare.gguf", prompt="ROMEO", mode="greedy", show="text step")',
    'tokenstep.show(source="gpt2", prompt="Can you bring me", show="model")',
    'w = tokenstep.show(mode="combined", runtime="llama-cpp", dry_multiplier=1, dry_window=64, dry_breakers=[], show="text step")\nw',
    "print(w.record is not None, w.dry_window, w.dry_breakers)",
  ]);
  await run(0);
  await run(1);
  await click(cell(1), SAMPLE);
  expect((await tokensInTable(cell(1)))[0]).toBe("␣floor");
  expect(await part(cell(1), "row").first().innerText()).toContain(await run(3));
  await expectPrinted(2, "'floor' 50257");
  await run(4);
  await click(cell(4), SAMPLE);
  const bard = await load({ model: inProject("models/shakespeare.gguf") });
  await expectText(cell(4), `ROMEO${bard.step("ROMEO", "greedy", {}, 0).token}`);
  await run(5);
  await expectPart(cell(5), "row", "␣back");
  await run(6);
  await expectPrinted(7, "True 64 []");
});

test("ten cells store one copy of the script", async () => {
  const sources = Array.from(
    { length: 10 },
    (_, i) => `import tokenstep\ntokenstep.show(prompt="Cell ${i}", show="text step")`,
  );
  const { page, path, cell, run } = await notebookOf("ten", sources);
  for (const index of sources.keys()) {
    await run(index);
    await expectPart(cell(index), "text", `Cell ${index}`);
  }
  await page.keyboard.press("Control+s");
  const script = readFileSync(inProject("dist/tokenstep.js")).length;
  await expect.poll(() => readFileSync(path).length).toBeGreaterThan(script);
  expect(readFileSync(path).length).toBeLessThan(1.2 * script);
});

test("a large model comes from the kernel once, is not saved, and is named when the kernel is gone", async () => {
  const model = realModel("smollm2-135m-instruct");
  const { page, path, cell, run, expectPrinted } = await notebookOf("large", [
    `import tokenstep
from tokenstep._origin import ModelFile
engine, read, starts = tokenstep.load("${model}"), ModelFile.read, []
ModelFile.read = lambda file, start, size: starts.append(start) or read(file, start, size)
tokenstep.show(model=engine, prompt="The capital of France is", mode="greedy", show="text step")`,
    'tokenstep.show(model=engine, record=engine.record("Why?", "top-p", count=3, chat=True))',
    "print(starts.count(0))",
  ]);
  await run(0);
  await click(cell(0), SAMPLE);
  await expectText(cell(0), "The capital of France is Paris");
  await run(1);
  await expectPart(cell(1), "message", "Replayed 3 steps: identical.");
  await expectPrinted(2, "1");

  await page.keyboard.press("Control+s");
  await page.getByText("Saving completed").waitFor();
  expect(readFileSync(path).length).toBeLessThan(5e6);
  const api = (route, method) => fetch(`${origin}/api/sessions${route}?token=${token}`, { method });
  const session = (await (await api("")).json()).find((each) => each.path === "large.ipynb");
  await api(`/${session.id}`, "DELETE");
  await page.reload();
  await expectPart(
    cell(0),
    "message",
    "SmolLM2-135M-Instruct (145 MB) is not saved in this notebook",
  );
  await click(cell(0), "Go on without it");
  await expectText(cell(0), "The capital of France is Paris");
});

test("it shows an engine's folder at that engine's precision, its counts, and the manual's text", async () => {
  const [, manual] = /## The page's text.*?```python\n(.*?)```/s.exec(readText("docs/python.md"));
  const { cell, run, expectPrinted } = await notebookOf("engines", [
    `import json, tokenstep
engine = tokenstep.load("${inProject("tests/fixtures/hub/llama")}", precision="8-bit")
w = tokenstep.show(model=engine, record=engine.record("Once", "top-k", count=5))\nw`,
    'print(json.loads(w.record)["main"]["source"]["precision"])',
    'tokenstep.show(model=tokenstep.count("a b c a b d a b d", unit="word", context=2), prompt="a b", mode="greedy", show="text step")',
    manual,
    'tokenstep.show(model=engine, prompt="One day, ")',
  ]);
  await run(0);
  await expectPart(cell(0), "message", "Replayed 5 steps: identical.");
  await expectPrinted(1, "8-bit");
  await run(2);
  await click(cell(2), SAMPLE);
  await expectText(cell(2), "a b d");
  const printed = await run(3);
  await run(4);
  await click(cell(4), "+50");
  await expectText(cell(4), printed);
});
