// Programs that drive the element through its methods and properties.

export const SCRIPTS = [
  "step temperature=3 undo step",
  "step step seed=7 mode=top-k k=30 undo undo step step",
  "temperature=2 step temperature=3 step temperature=4 step undo undo undo step",
  "step step reset seed=9 undo step",
  "step step prompt=One prompt=Two temperature=3 undo step",
  "step reset temperature=2 step temperature=3 undo undo step",
  "step temperature=3 reset undo undo step",
  "step step source=bring seed=3 step p=0.5 undo step undo undo step",
];

/** The text and settings after each word of `script`. */
export const playScript = (page, script) =>
  page.locator("token-step").evaluate(async (widget, words) => {
    await widget.ready;
    const seen = [];
    for (const word of words) {
      const [name, value] = word.split("=");
      if (value === undefined) widget[name]();
      else widget[name] = value;
      await widget.updateComplete;
      const { text, source, mode, seed, temperature, k, p } = widget;
      seen.push([text, source, mode, seed, temperature, k, p].join("|"));
    }
    return seen;
  }, script.split(" "));
