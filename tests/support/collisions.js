// Measures where text is painted, to find words that run into each other or out of the widget.

/** Runs in the page. */
function collisionsOf(widget) {
  const boxOf = (element) => element.getBoundingClientRect();
  const shared = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const isSeen = ({ left, right, top, bottom }) => right - left > 1.5 && bottom - top > 1.5;

  /** Each line of a text, less its leading and what the boxes around it hide. */
  function linesOf(node) {
    const range = new Range();
    range.selectNodeContents(node);
    let lines = Array.from(range.getClientRects(), ({ left, right, top, bottom, height }) => ({
      left,
      right,
      top: top + height / 6,
      bottom: bottom - height / 6,
    }));
    for (let box = node.parentElement; box; box = box.parentElement) {
      const isClipped = getComputedStyle(box).overflow !== "visible" && box !== widget;
      if (isClipped) lines = lines.map((line) => shared(line, boxOf(box)));
    }
    return lines.filter(isSeen).map((line) => ({ ...line, node, name: node.data.trim() }));
  }

  const root = widget.shadowRoot ?? widget;
  const texts = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    // The bar of buttons floats over what scrolls under it.
    const isFloating = node.parentElement?.closest(".step-bar, textarea");
    if (node.data.trim() && node.parentElement?.checkVisibility() && !isFloating)
      texts.push(...linesOf(node));
  }
  const shapes = Array.from(root.querySelectorAll(".segment, [part~=bar]"), (node) => ({
    ...shared(boxOf(node), boxOf(node)),
    node,
    name: node.className,
  }));
  const { left, right } = boxOf(widget);
  return texts.flatMap((text, index) => [
    ...(text.left < left || text.right > right ? [`${text.name} leaves the widget`] : []),
    ...[...texts.slice(index + 1), ...shapes]
      .filter((other) => !other.node.contains(text.node) && isSeen(shared(text, other)))
      .map((other) => `${text.name} runs into ${other.name}`),
  ]);
}

/** `locator` finds a widget, a quiz or an SVG. */
export const collisionsIn = (locator) => locator.evaluate(collisionsOf);
