// The place that the reader points at, which the plot and every lane's text share.

/** A slider says its own value to a screen reader, and a text does not. */
export type Input = "pointer" | "sliderKeys" | "textKeys";

export interface Pointing {
  /** Of a token, in every lane. */
  index: number | undefined;
  by: Input | undefined;
  onPoint(index: number, by: Input): void;
  /** For a pointer that leaves, and for the focus. A finger that is lifted leaves its place in sight. */
  onLeave(event: Event): void;
}

const ALONG: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  Home: -Infinity,
  End: Infinity,
};
/** In a text these keys scroll. */
const OF_SLIDER: Record<string, number> = { ArrowDown: -1, ArrowUp: 1, PageDown: -10, PageUp: 10 };

/** A listener for keys, over so many tokens. */
export const movedBy =
  ({ index, onPoint }: Pointing, length: number, isSlider: boolean) =>
  (event: KeyboardEvent): void => {
    const move = ALONG[event.key] ?? (isSlider ? OF_SLIDER[event.key] : 0);
    if (!move || length === 0 || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    onPoint(
      Math.max(0, Math.min(length - 1, (index ?? -1) + move)),
      isSlider ? "sliderKeys" : "textKeys",
    );
  };
