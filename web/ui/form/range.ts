import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { holdsBack, watchTouch } from "./touch.ts";

export interface Range {
  label: string;
  /** For a screen reader, where the number would say nothing. */
  valueText?: string;
  min: number;
  max: number;
  step: number;
  value: number;
  isDisabled: boolean;
  onDrag(text: string): void;
  /** Ends one move, which is one entry of the history. */
  onRelease(): void;
}

type OnSlider = Event & { target: HTMLInputElement };

// An arrow key sends a change for each notch, but a row of presses is one move like a drag.
const heldByKey = new WeakSet<EventTarget>();

/** A slider that a finger can scroll the page over. */
export function rangeInput(range: Range): TemplateResult {
  const { min, max, value } = range;
  const moved = (event: OnSlider): void => {
    if (holdsBack(event.target)) {
      event.target.value = String(value);
      event.stopPropagation();
    } else range.onDrag(event.target.value);
  };
  const pressed = (down: PointerEvent & OnSlider): void => {
    if (heldByKey.delete(down.target)) range.onRelease();
    watchTouch(down);
  };
  return html`<input type="range" min=${min} max=${max} step=${range.step} .value=${live(String(value))}
    .style=${`--filled:${(value - min) / (max - min)}`}
    aria-label=${range.label} aria-valuetext=${range.valueText ?? nothing} ?disabled=${range.isDisabled}
    @input=${moved}
    @keydown=${({ target }: OnSlider) => heldByKey.add(target)}
    @pointerdown=${pressed}
    @change=${({ target }: OnSlider) => heldByKey.has(target) || range.onRelease()}>`;
}
