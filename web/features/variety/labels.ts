// Finds room for a label beside each point of a plot. Lengths are in the units of its viewBox.

/** By its middle. */
interface Label {
  x: number;
  y: number;
  text: string;
}

type Frame = Record<"left" | "right" | "top" | "bottom", number>;

const [LETTER, HEIGHT, MARK] = [6, 10, 9];
const SIDES = [
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
] as const;

const halfOf = ({ text }: Label): number => (text ? LETTER * text.length : MARK) / 2;

/** One that would cover a point or another label, on every side, is left out. */
export function placeLabels(points: Label[], frame: Frame): Label[] {
  const taken = points.map((point) => ({ ...point, text: "" }));
  const isFree = (label: Label): boolean =>
    label.x - halfOf(label) >= frame.left &&
    label.x + halfOf(label) <= frame.right &&
    label.y - HEIGHT / 2 >= frame.top &&
    label.y + HEIGHT / 2 <= frame.bottom &&
    taken.every(
      (other) =>
        Math.abs(other.y - label.y) > HEIGHT ||
        Math.abs(other.x - label.x) > halfOf(other) + halfOf(label) + 1,
    );
  for (const point of points.filter(({ text }) => text)) {
    const label = SIDES.map(([across, down]) => ({
      ...point,
      x: point.x + across * (halfOf(point) + MARK / 2 + 2),
      y: point.y + down * (HEIGHT + 1),
    })).find(isFree);
    if (label) taken.push(label);
  }
  return taken.slice(points.length);
}
