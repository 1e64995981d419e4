export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const short = (value) => String(Number(value.toPrecision(3)));
export const spread = (values) =>
  `${short(median(values))} (${short(Math.min(...values))}–${short(Math.max(...values))})`;
export const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
export const header = (...cells) =>
  console.log(`\n| ${cells.join(" | ")} |\n|${"---|".repeat(cells.length)}`);
