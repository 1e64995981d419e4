// JSON as records spell it: indented, with each list of tokens or numbers on one line.

// JSON has no infinity.
const MINUS_INFINITY = "-Infinity";

export const revive = (value: unknown): unknown => (value === MINUS_INFINITY ? -Infinity : value);

export function writeJson(value: unknown, indent = ""): string {
  if (typeof value !== "object" || value === null) {
    return JSON.stringify(value === -Infinity ? MINUS_INFINITY : value);
  }
  const inner = `${indent} `;
  const isList = Array.isArray(value);
  const items = isList
    ? value.map((item) => writeJson(item, inner))
    : Object.entries(value)
        .filter(([, item]) => item !== undefined)
        .map(([key, item]) => `${JSON.stringify(key)}: ${writeJson(item, inner)}`);
  const [open, close] = isList ? "[]" : "{}";
  if (items.length === 0) return `${open}${close}`;
  const gap = isList && typeof value[0] !== "object" ? " " : `\n${inner}`;
  return `${open}${gap}${items.join(`,${gap}`)}\n${indent}${close}`;
}
