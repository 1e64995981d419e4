export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const short = (value) => String(Number(value.toPrecision(3)));
export const spread = (values) =>
  `${short(median(values))} (${short(Math.min(...values))}–${short(Math.max(...values))})`;
export const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
export const header = (...cells) =>
  console.log(`\n| ${cells.join(" | ")} |\n|${"---|".repeat(cells.length)}`);

export const targetsHeader = () => header("", "Measured", "Target", "Met");
export const atLeast = (name, value, target, unit) =>
  row(name, short(value) + unit, `at least ${target}${unit}`, value >= target ? "yes" : "**no**");
export const atMost = (name, value, target, unit) =>
  row(name, short(value) + unit, `at most ${target}${unit}`, value <= target ? "yes" : "**no**");
