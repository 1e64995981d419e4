// The line between kept and removed tokens. It can be dragged, or moved with the arrow keys.

import { html, type TemplateResult } from "lit";
import type { Translate } from "../strings.ts";

export interface CutHandle {
  count: number;
  most: number;
  /** Asks for so many tokens to be kept. */
  onMove(count: number): void;
  onRelease(): void;
}

function drag(down: PointerEvent, { count, onMove, onRelease }: CutHandle): void {
  const rowHeight = (down.target as Element).closest("tr")?.getBoundingClientRect().height ?? 1;
  const ended = new AbortController();
  const { signal } = ended;
  // On the window, since the handle is taken out and put back as it passes a row.
  const move = ({ clientY }: PointerEvent): void =>
    onMove(count + Math.round((clientY - down.clientY) / rowHeight));
  addEventListener("pointermove", move, { signal });
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, () => ended.abort(), { signal });
  }
  signal.addEventListener("abort", onRelease);
}

export function cutView(
  label: string,
  handle: CutHandle | undefined,
  t: Translate,
): TemplateResult {
  if (!handle) return html`<span class="pill">${label}</span>`;
  const { count, most } = handle;
  const pressed = (event: KeyboardEvent): void => {
    const [fewer, more] = [count - 1, count + 1];
    const to = { ArrowUp: fewer, ArrowLeft: fewer, ArrowDown: more, ArrowRight: more, Home: 1 }[
      event.key
    ];
    if (to === undefined) return;
    event.preventDefault();
    handle.onMove(to);
  };
  return html`<span class="pill handle" role="slider" tabindex="0" aria-label=${t("tokensKept")}
    aria-orientation="vertical" aria-valuemin="1" aria-valuemax=${most} aria-valuenow=${count}
    aria-valuetext=${label} @keydown=${pressed}
    @pointerdown=${(event: PointerEvent) => drag(event, handle)}>${label}</span>`;
}
