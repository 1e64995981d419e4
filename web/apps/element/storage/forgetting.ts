// Forgetting all the work that a browser holds for this site: on the device, in every tab, and on
// the screen.

import type { Notice } from "../../../ui/feature.ts";
import type { Translate } from "../../../ui/strings.ts";
import {
  clearDevice,
  type Item,
  isOfForgetting,
  isOfNewItem,
  lastForgotten,
  writeItem,
} from "./device.ts";
import { windowsInReach } from "./place.ts";
import { clearTab } from "./slot.ts";

/** Long enough to take back a slip, and too short for the next reader. */
const GRACE_MILLISECONDS = 15_000;
const SEEN = "tokenstep:forgotten";
const EVENT = "tokenstep-forgetting";

/** In turn: before it, after it, and when items may have been put back. */
export type Phase = "save" | "forget" | "recover";

const outermost = (): Window => windowsInReach().at(-1) ?? window;

function announce(phase: Phase): void {
  // Frames in reach hear of it at once, and other pages by a storage event.
  outermost().dispatchEvent(new CustomEvent(EVENT, { detail: phase }));
}

/** Clears the tab, if the device was cleared since it last looked. */
export function catchUp(): void {
  const last = lastForgotten();
  try {
    if (last === undefined || sessionStorage.getItem(SEEN) === last) return;
    clearTab();
    sessionStorage.setItem(SEEN, last);
  } catch {}
}

export function hearOfForgetting(signal: AbortSignal, act: (phase: Phase) => void): void {
  outermost().addEventListener(EVENT, (event) => act((event as CustomEvent).detail), { signal });
}

/** The last forgetting that the widgets of this page have done. */
let done = lastForgotten();
hearOfForgetting(new AbortController().signal, (phase) => {
  if (phase === "forget") done = lastForgotten();
});

function followOtherPage(): void {
  if ((lastForgotten() ?? done) === done) return;
  catchUp();
  announce("forget");
}

addEventListener("storage", (event) => {
  if (isOfForgetting(event)) followOtherPage();
  else if (isOfNewItem(event)) announce("recover");
});
// A page that comes back from the browser's cache has heard nothing meanwhile.
addEventListener("pageshow", ({ persisted }) => persisted && followOtherPage());

/** One widget's way to forget, and to take that back. */
export class Forgetting {
  #forgotten: Item[] | undefined;
  readonly #changed: () => void;
  readonly #takenBack: () => void;

  constructor(changed: () => void, takenBack: () => void) {
    this.#takenBack = takenBack;
    this.#changed = changed;
  }

  get isRecent(): boolean {
    return !!this.#forgotten;
  }

  forget(): void {
    announce("save");
    const items = clearDevice();
    clearTab();
    catchUp();
    this.#hold(items);
    announce("forget");
    setTimeout(() => this.#forgotten === items && this.#hold(undefined), GRACE_MILLISECONDS);
  }

  notice(t: Translate): Notice | undefined {
    const items = this.#forgotten;
    const take = (): void => {
      for (const item of items?.toReversed() ?? []) writeItem(item);
      announce("recover");
      this.#takenBack();
      this.#hold(undefined);
    };
    const offer = items?.length ? { offer: { label: t("unforget"), take } } : {};
    return items && { text: t("forgotten"), ...offer };
  }

  #hold(items: Item[] | undefined): void {
    this.#forgotten = items;
    this.#changed();
  }
}
