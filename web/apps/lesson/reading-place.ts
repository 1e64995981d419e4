// Keeps the reader's place while the figures grow to their size. A browser's own guess is in pixels
// from the top, which it applies while they are still empty.

interface Place {
  /** Among the blocks. */
  index: number;
  /** Of that block in the window, in pixels. */
  top: number;
}

const KEY = `tokenstep-reading-place ${location.pathname}`;
const root = document.documentElement;
const blocks = [...document.querySelectorAll("header, main > *, footer")];

function placeInView(): Place {
  const index = blocks.findIndex((block) => block.getBoundingClientRect().bottom > 0);
  return { index, top: blocks[index]?.getBoundingClientRect().top ?? 0 };
}

/** Where the reader was before a reload or Back, or else the section that the address names. */
function placeWanted(): Place | undefined {
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (visit?.type === "navigate") {
    const index = blocks.findIndex(({ id }) => id && `#${id}` === location.hash);
    return index < 0 ? undefined : { index, top: 0 };
  }
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "null") ?? undefined;
  } catch {
    // A host that allows no storage leaves it to the browser.
    return undefined;
  }
}

/** Until the reader scrolls or does anything else. */
function hold({ index, top }: Place, onRelease: () => void): void {
  const released = new AbortController();
  const { signal } = released;
  let last = { y: scrollY, height: root.scrollHeight };
  const observer = new ResizeObserver(() => {
    scrollBy(0, (blocks[index]?.getBoundingClientRect().top ?? top) - top);
    last = { y: scrollY, height: root.scrollHeight };
  });
  observer.observe(document.body);
  const scrolled = (): void => {
    if (root.scrollHeight === last.height && scrollY !== last.y) released.abort();
  };
  addEventListener("scroll", scrolled, { signal });
  for (const type of ["pointerdown", "keydown", "wheel", "hashchange"])
    addEventListener(type, () => released.abort(), { signal, capture: true, passive: true });
  root.style.overflowAnchor = "none";
  signal.addEventListener("abort", () => {
    observer.disconnect();
    root.style.overflowAnchor = "";
    history.scrollRestoration = "auto";
    onRelease();
  });
}

export function keepReadingPlace(): void {
  let held = placeWanted();
  if (held) hold(held, () => (held = undefined));
  addEventListener("pagehide", ({ persisted }) => {
    try {
      sessionStorage.setItem(KEY, JSON.stringify(held ?? placeInView()));
      if (!persisted) history.scrollRestoration = "manual";
    } catch {
      // As above.
    }
  });
}
