// Forgetting all the work that a browser holds for this site: on the device, in every tab, and on
// the screen.

import * as device from "./device.ts";
import { clearLargeStore } from "./large-store.ts";
import { outermostWindow } from "./place.ts";
import { clearTab } from "./tab-storage.ts";

const SEEN = "tokenstep:forgotten";
const EVENT = "tokenstep-forgetting";

/** In turn: before it, after it, and when items may have been put back. */
type Phase = "save" | "forget" | "recover";

/** Frames in reach hear of it at once, and other pages by a storage event. */
const announce = (phase: Phase): unknown =>
  outermostWindow().dispatchEvent(new CustomEvent(EVENT, { detail: phase }));

/** Clears the tab, if the device was cleared since it last looked. */
export function catchUp(): void {
  const last = String(device.lastForgotten());
  try {
    if (last === "0" || sessionStorage.getItem(SEEN) === last) return;
    clearTab();
    sessionStorage.setItem(SEEN, last);
  } catch {}
}

export function hearOfForgetting(act: (phase: Phase) => void, signal?: AbortSignal): void {
  const hear = (event: Event): void => act((event as CustomEvent).detail);
  outermostWindow().addEventListener(EVENT, hear, { signal });
}

hearOfForgetting((phase) => phase === "forget" && device.noteForgetting());

function followOtherPage(): void {
  if (!device.hasMissedForgetting()) return;
  catchUp();
  announce("forget");
  device.allItems(); // This removes what it saved before it heard.
}

addEventListener("storage", (event) => {
  if (device.isOfForgetting(event)) followOtherPage();
  // Reading it removes one that should have been forgotten.
  else if (device.itemWrittenIn(event)) announce("recover");
});
// A page that comes back from the browser's cache has heard nothing meanwhile.
addEventListener("pageshow", ({ persisted }) => persisted && followOtherPage());

/** All that was forgotten. It stays in memory only for as long as this is held. */
export interface Forgotten {
  items: device.Item[];
  putBack(): void;
}

/** `hold` gets what there was, before any widget hears that it is gone. */
export function forgetEverything(hold: (forgotten: Forgotten) => void): void {
  announce("save");
  const [items, putBackLarge] = [device.clearDevice(), clearLargeStore()];
  clearTab();
  catchUp();
  const putBack = (): void => {
    putBackLarge();
    for (const item of items.toReversed()) device.writeItem(item);
    announce("recover");
  };
  hold({ items, putBack });
  announce("forget");
}
