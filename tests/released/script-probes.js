// Programs that drive the element through its methods and properties.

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
