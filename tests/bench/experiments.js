// Runs in the browser: how long a view takes to fill by itself. Times are in milliseconds.

import { longestBlock, newWidget, nextFrame } from "./timing.js";

/** A view that has not changed for so long is full. */
const QUIET = 1500;

/** `part` is what the full view must show. */
export async function filling(source, attributes, part) {
  const widget = await newWidget({ source, "add-ons": "/dist/", prompt: "One day", show: "text" });
  await nextFrame();
  const start = performance.now();
  let changed = start;
  new MutationObserver(() => {
    changed = performance.now();
  }).observe(widget.shadowRoot, { childList: true, characterData: true, subtree: true });
  const block = await longestBlock(async () => {
    for (const [name, value] of Object.entries(attributes)) widget.setAttribute(name, value);
    while (performance.now() < changed + QUIET || widget.shadowRoot.querySelector("progress"))
      await nextFrame();
  });
  if (!widget.shadowRoot.querySelector(`[part~="${part}"]`))
    throw new Error(`The view shows no ${part}: ${widget.shadowRoot.textContent.slice(-300)}`);
  return { time: changed - start, block };
}
