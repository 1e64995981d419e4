// dist/index.html: marks the lesson's exercises, and keeps a copy of it for use offline.

import type { Engine, Mode } from "../../engine/api.ts";

declare const Tokenstep: { engine(): Promise<Engine> };

/** The answer comes from the same sampler as every table on the page. */
async function mark(exercise: HTMLElement): Promise<void> {
  const engine = await Tokenstep.engine();
  const boxes = [...exercise.querySelectorAll("input")];
  const logits = engine.logitsFromProbabilities(boxes.map((box) => Number(box.dataset.percent)));
  const { mode, params = "{}" } = exercise.dataset;
  const { removedBy } = engine.sample(logits, mode as Mode, JSON.parse(params), 0);
  const survivors = boxes.filter((_, id) => removedBy[id] === 0);
  const isRight = boxes.every((box) => box.checked === survivors.includes(box));
  const names = new Intl.ListFormat("en-GB").format(survivors.map((box) => box.value));
  const output = exercise.querySelector("output") as HTMLElement;
  output.textContent = `${isRight ? "Right" : "Not quite"}: it keeps ${names}. ${exercise.dataset.why}`;
}

for (const exercise of document.querySelectorAll<HTMLElement>(".exercise")) {
  exercise.querySelector("button")?.addEventListener("click", () => mark(exercise));
}

/** Chromium's downloads go around the service worker. A fetch goes through it, and works offline. */
async function downloadFromCache(event: Event): Promise<void> {
  if (!navigator.serviceWorker?.controller) return;
  event.preventDefault();
  const response = await fetch("tokenstep.html");
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: "tokenstep.html" }).click();
}

document.querySelector("a[download]")?.addEventListener("click", downloadFromCache);

try {
  if (location.protocol !== "file:")
    navigator.serviceWorker?.register("offline.js").catch(() => {});
} catch {
  // A sandboxed frame throws on the mere look. The lesson then needs the network, and no more.
}
