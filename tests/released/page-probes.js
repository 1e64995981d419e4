// What is asked of a released page, and of today's. `open(fragment)` gives tokenstep.html.

import { REPETITIVE } from "./call-probes.js";

const PANELS =
  "source settings stages runtimes compare branches sweep beam maths draws nucleus share embed";

const widgetOf = (page) => page.locator("token-step");

export async function press(page, ...names) {
  for (const name of names) {
    await page.getByRole("button", { name }).first().click();
    await page.locator("progress").first().waitFor({ state: "detached" });
  }
}

export async function tab(page, name) {
  await page.getByRole("tab", { name }).click();
  await page.locator("progress").first().waitFor({ state: "detached" });
}

export const generate = (page, count) =>
  widgetOf(page).evaluate((widget, n) => widget.generate(n), count);
export const set = (page, values) =>
  widgetOf(page).evaluate((widget, all) => void Object.assign(widget, all), values);

export async function forceEarly(page) {
  await page.getByRole("group", { name: /^(Text|Draws) so far/ }).focus();
  for (const key of ["Home", "ArrowRight"]) await page.keyboard.press(key);
  // The released table listed the first ranks without a gap.
  const more = page.getByRole("button", { name: /^Show (all|more)/ });
  if (await more.isVisible()) await more.click();
  await press(page, /^Force a token/);
  await page
    .getByRole("button", { name: /^Choose / })
    .nth(3)
    .click();
}

/** What "Compare four methods" set up in release 0b3637c. */
const FOUR_LANES = [
  "mode=greedy",
  "mode=temperature temperature=0.7",
  "mode=top-k temperature=1 k=8",
  "mode=top-p temperature=1 p=0.9",
]
  .map((lane) => `${lane} bias="" frequency-penalty=0`)
  .join("; ");

async function branchAndCompare(page) {
  await generate(page, 30);
  await forceEarly(page);
  await set(page, { seed: "18446744073709551615", temperature: 1.4 });
  await generate(page, 20);
  await set(page, { lanes: FOUR_LANES });
  await tab(page, /^Compare/);
  await press(page, /^Advance 200/);
}

/** Each builds a piece of work as a person would. */
export const WORKS = {
  model: [{ prompt: "“Zoë” 😀 saw the ", bias: "q=ban, e=-1" }, branchAndCompare],
  "model-long": [
    { mode: "combined", runtime: "vllm", "presence-penalty": 0.3, "repetition-penalty": 1.125 },
    async (page) => {
      await generate(page, 400);
      await set(page, { runtime: "llama-cpp", typicalP: 0.8 });
      await generate(page, 400);
      await set(page, { runtime: "", order: "top-p temperature", noise: 0.1, topPRule: "exceeds" });
      await generate(page, 200);
    },
  ],
  // The first token drawn is the second half of the prompt's line break.
  "model-return": [
    { prompt: "The end.\r", bias: "↵=20" },
    async (page) => {
      await generate(page, 1);
      await set(page, { bias: "" });
      await generate(page, 60);
    },
  ],
  shakespeare: [{ model: "shakespeare.gguf", prompt: "ROMEO:" }, branchAndCompare],
  table: [
    { table: 'sun 2\n"light rain" 1.5\n雪 1\nfog 0.5\nfrogs -inf', "frequency-penalty": 0.05 },
    branchAndCompare,
  ],
  "table-long": [
    { source: "unsure", mode: "min-p", runtime: "ollama", "presence-penalty": 0.5 },
    async (page) => {
      await generate(page, 300);
      await set(page, { runtime: "vllm", frequencyPenalty: 0.01 });
      await generate(page, 300);
    },
  ],
  gpt2: [
    { source: "gpt2", prompt: "Can you bring me", "repetition-penalty": 1.3 },
    async (page) => {
      await generate(page, 12);
      await forceEarly(page);
      await generate(page, 5);
      await tab(page, /^Compare/);
      await press(page, /Set up two lanes/, /^Advance 1$/, /^Advance 1$/);
    },
  ],
  pattern: [
    { prompt: "Is the cat happy? ", pattern: "(yes|no), [a-z ]{9}\\." },
    async (page) => {
      await generate(page, 50);
      await set(page, { pattern: "", stopStrings: ["d ", "\n"] });
      await generate(page, 200);
      await set(page, { lanes: "pattern='[aeiou ]+'; mode=greedy stop=." });
      await tab(page, /^Compare/);
      await press(page, /^Advance 200/);
    },
  ],
  draft: [
    { open: "speculation", "repetition-penalty": 1.1 },
    async (page) => {
      await press(page, "Use this text");
      await generate(page, 10);
    },
  ],
  "optional-stages": [
    { mode: "combined", "no-repeat-ngram": 9, "dry-multiplier": 0.8, "dry-breakers": '".", " "' },
    async (page) => {
      await set(page, {
        topNSigma: 3,
        epsilonCutoff: 0.001,
        etaCutoff: 0.002,
        xtcProbability: 0.4,
      });
      await generate(page, 120);
      await set(page, { dryMultiplier: "off", topNSigma: "off", xtcProbability: "off" });
      await set(page, { runtime: "transformers" });
      await generate(page, 60);
    },
  ],
  // That release looked 64 tokens back, and had no default breakers.
  "dry-llama-cpp": [
    { prompt: REPETITIVE, mode: "combined", runtime: "llama-cpp", "dry-multiplier": 3 },
    async (page) => {
      await generate(page, 300);
      await set(page, { dryBreakers: '"e", "."', dryAllowedLength: 2, xtcProbability: 0.3 });
      await generate(page, 100);
      await set(page, { lanes: "seed=7; dry-breakers='' dry-base=2" });
      await tab(page, /^Compare/);
      await press(page, /^Advance 200/);
    },
  ],
};

export async function doWork(open, name) {
  const [fragment, act] = WORKS[name];
  const page = await open(fragment);
  await widgetOf(page).evaluate((widget) => widget.ready);
  await act(page);
  return page;
}

function namesOf() {
  const Element = customElements.get("token-step");
  const widget = document.querySelector("token-step");
  const styles = widget.shadowRoot.adoptedStyleSheets.flatMap((sheet) => [...sheet.cssRules]);
  const css = styles.map((rule) => rule.cssText).join();
  const ours = [];
  let litBase = Element.prototype;
  // Lit's own class is the one that makes the render root.
  for (; !Object.hasOwn(litBase, "createRenderRoot"); litBase = Object.getPrototypeOf(litBase))
    ours.push(...Object.getOwnPropertyNames(litBase));
  return Tokenstep.engine().then((engine) => ({
    attributes: Element.observedAttributes,
    members: ours.filter((name) => !(name in litBase)),
    globals: Object.keys(Tokenstep),
    engineMembers: Object.keys(engine),
    cssProperties: [...new Set(css.match(/--tokenstep-[\w-]+/g))],
    // With the names in braces that each one is given.
    stringKeys: Object.entries(Tokenstep.strings).flatMap(([key, text]) => [
      key,
      ...(text.match(/\{\w+\}/g) ?? []).map((name) => key + name),
    ]),
  }));
}

/** Marks each label with its key, and notes every part, label and event from then on. */
function watch() {
  const widget = document.querySelector("token-step");
  const seen = { parts: new Set(), stringsShown: new Set(), events: new Set() };
  const marked = Object.entries(Tokenstep.strings).map(([key, text], i) => [key, `${text}⟦${i}⟧`]);
  const keys = Object.keys(Tokenstep.strings);
  const look = () => {
    for (const { part } of widget.shadowRoot.querySelectorAll("[part]"))
      for (const name of part) seen.parts.add(name);
    for (const [, i] of widget.shadowRoot.innerHTML.matchAll(/⟦(\d+)⟧/g))
      seen.stringsShown.add(keys[i]);
  };
  for (const name of ["step", "change", "error"]) {
    addEventListener(`tokenstep-${name}`, ({ type, detail }) =>
      seen.events.add(`${type}: ${Object.keys(detail)[0]}`),
    );
  }
  Tokenstep.setStrings(Object.fromEntries(marked));
  window.lookAround = async () => {
    await widget.updateComplete;
    look();
    return Object.fromEntries(Object.entries(seen).map(([kind, all]) => [kind, [...all]]));
  };
}

/** The names that a program can rely on, as far as a tour of every panel meets them. */
export async function surfaceOf(open) {
  const page = await open({ open: PANELS, mode: "combined", prompt: "😀 The ", bias: "e=1" });
  await widgetOf(page).evaluate((widget) => widget.ready);
  const names = await page.evaluate(namesOf);
  await page.evaluate(watch);
  let seen;
  const look = async () => {
    seen = await page.evaluate("lookAround()");
  };
  const pressUnder = async (name, ...buttons) => {
    await tab(page, name);
    for (const each of buttons) {
      await press(page, each);
      await look();
    }
  };
  const stops = [
    () => {},
    () => pressUnder(/^Sample/, /^New seed/).then(() => set(page, { seed: "42" })),
    () => pressUnder(/^Sample/, /^\+50/, /^Key/),
    () => pressUnder(/^Compare/, /^Compare four/, /^Why lane/, /^A Greedy/),
    () => pressUnder(/^Tree/, /^Draw 20 seeds/, /^Search/),
    () => pressUnder(/^Share/, /^Copy as Python/).then(() => page.getByLabel(/^Copied/).waitFor()),
    () => pressUnder(/^Share/, /^Table as CSV/),
    () => pressUnder(/^Sample/, /^Force a token/, /^Force a token/),
    () => forceEarly(page),
    () => pressUnder(/^Compare/, /^Add tiny noise/),
    () => pressUnder(/^Sample/, /^Show fewer/),
    () => set(page, { lanes: "mode=temperature temperature=1; mode=temperature temperature=2" }),
    () => pressUnder(/^Compare/, /^Advance 200/, /^Why lane/),
    () => set(page, { bias: "␣=20, ↵=20" }),
    () => pressUnder(/^Sample/, /^Force a token/, /^Force a token/),
    () => set(page, { bias: "", mode: "greedy" }),
    () => set(page, { bias: "e=1", runtime: "vllm", presencePenalty: 1, noise: 1 }),
    () => set(page, { runtime: "", order: "top-p top-k", renormalize: "uniform", source: "bring" }),
    () => set(page, { mode: "combined", typicalP: 0.5, prompt: "Once upon a", source: "gpt2" }),
    () => page.getByText(/recorded from GPT-2/).waitFor(),
    () => page.setViewportSize({ width: 360, height: 740 }),
    () => pressUnder(/^Sample/, /^Top-p/),
    () => set(page, { seed: "x", theme: "pink" }),
  ];
  for (const stop of stops) {
    await stop();
    await look();
    for (const name of [/^Compare/, /^Tree/, /^Maths/, /^Settings/, /^Share/, /^Sample/]) {
      await tab(page, name);
      await look();
    }
  }
  const sorted = ([kind, all]) => [kind, all.toSorted()];
  return Object.fromEntries(Object.entries({ ...names, ...seen }).map(sorted));
}
