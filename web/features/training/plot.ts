// Where each part of the curve's picture goes. Lengths are in em.

import type { Checkpoint, Curve } from "../../engine/api.ts";

const FRAME = { left: 2.3, top: 0.7, bottom: 12.7 };
const HEIGHT = 14.5;
const LABEL_HEIGHT = 1.1;
/** Ticks lie at least so far apart. */
const TICK_GAP = { x: 4.2, y: 1.2 };
/** In bits, under the lowest line. */
const MARGIN = 0.15;
const LOSSES_AN_EM = 20;

export interface Point {
  x: number;
  y: number;
}

export interface Baseline {
  label: string;
  bits: number;
}

export interface Plot {
  width: number;
  height: number;
  frame: typeof FRAME & { right: number };
  xTicks: { step: number; x: number }[];
  yTicks: { bits: number; y: number }[];
  /** A label leaves its line's height where another would be in its way. */
  baselines: (Baseline & { y: number; labelY: number })[];
  losses: Point[];
  seen: Point[];
  unseen: (Point & { step: number })[];
}

/** The least of 1, 2, 5, 10, 20, … that is no less than `least`. */
function roundStride(least: number): number {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(least)));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

function multiplesIn(low: number, high: number, stride: number): number[] {
  const first = Math.ceil(low / stride);
  const length = Math.floor(high / stride) - first + 1;
  return Array.from({ length }, (_, index) => (first + index) * stride);
}

/**
 * The height of so many bits. The scale is logarithmic, and bends so as to give the most room
 * about `best`, the lowest dashed line, which a long training creeps past. It straightens where a
 * line falls far below that, as on a text learned by heart, so that the other's rise still shows.
 */
function scaleOf(low: number, best: number, high: number): (bits: number) => number {
  const depth = Math.max(MARGIN, best - low);
  const rise = (bits: number): number => Math.log1p((bits - low) / (depth + depth ** 3));
  return (bits) =>
    FRAME.bottom -
    ((FRAME.bottom - FRAME.top) * rise(Math.max(low, Math.min(bits, high)))) / rise(high);
}

/** Whole bits, wherever there is room, and halves where those lie far apart. */
function bitTicks(low: number, high: number, y: (bits: number) => number): Plot["yTicks"] {
  const ticks: Plot["yTicks"] = [];
  const halves = multiplesIn(low, high, 0.5).filter(
    (bits) => y(bits - 0.5) - y(bits + 0.5) >= 3 * TICK_GAP.y,
  );
  for (const bits of [...multiplesIn(low, high, 1), ...halves])
    if (ticks.every((tick) => Math.abs(tick.y - y(bits)) >= TICK_GAP.y))
      ticks.push({ bits, y: y(bits) });
  return ticks;
}

/** Moves rising places at least `gap` apart, each crowd about its own middle, and none past the ends. */
export function spread(places: number[], gap: number, low: number, high: number): number[] {
  const crowds: { wanted: number[]; start: number }[] = [];
  for (const place of places) {
    for (let wanted = [place]; ; ) {
      const length = gap * (wanted.length - 1);
      const middle = wanted.reduce((sum, each) => sum + each) / wanted.length;
      const start = Math.max(low, Math.min(middle - length / 2, high - length));
      const last = crowds.at(-1);
      if (!last || last.start + gap * last.wanted.length <= start) {
        crowds.push({ wanted, start });
        break;
      }
      wanted = [...last.wanted, ...wanted];
      crowds.pop();
    }
  }
  return crowds.flatMap(({ wanted, start }) => wanted.map((_, index) => start + gap * index));
}

/** `end` is the axis's last step, and `baselines` fall. */
export function plotOf(
  { checkpoints, losses }: Curve,
  baselines: Baseline[],
  end: number,
  { width, labelWidth }: { width: number; labelWidth: number },
): Plot {
  const frame = { ...FRAME, right: width - labelWidth };
  const { left, right, top, bottom } = frame;
  const all = [
    ...checkpoints.flatMap(({ seen, unseen }) => [seen, unseen]),
    ...baselines.map(({ bits }) => bits),
  ].filter(Number.isFinite);
  const [low, high] = [Math.max(0, Math.min(...all) - MARGIN), Math.max(1, ...all)];
  const x = (step: number): number => left + ((right - left) * step) / end;
  const y = scaleOf(low, baselines.at(-1)?.bits ?? high, high);
  const lineOf = (key: keyof Pick<Checkpoint, "seen" | "unseen">) =>
    checkpoints.map((point) => ({ step: point.step, x: x(point.step), y: y(point[key]) }));
  const heights = baselines.map(({ bits }) => y(bits));
  const labelYs = spread(heights, LABEL_HEIGHT, top, bottom);
  const lossStride = Math.ceil(end / (LOSSES_AN_EM * (right - left)));
  return {
    width,
    height: HEIGHT,
    frame,
    xTicks: multiplesIn(0, end, roundStride((TICK_GAP.x * end) / (right - left))).map((step) => ({
      step,
      x: x(step),
    })),
    yTicks: bitTicks(low, high, y),
    baselines: baselines.map((each, i) => ({ ...each, y: y(each.bits), labelY: labelYs[i] ?? 0 })),
    losses: multiplesIn(1, losses.length, lossStride).map((step) => ({
      x: x(step),
      y: y(losses[step - 1] ?? 0),
    })),
    seen: lineOf("seen"),
    unseen: lineOf("unseen"),
  };
}

/** The step of the checkpoint that lies nearest. */
export function stepNear({ unseen }: Plot, { x, y }: Point): number {
  const distance = (point: Point): number => Math.hypot(point.x - x, (point.y - y) / 2);
  return unseen.reduce((best, each) => (distance(each) < distance(best) ? each : best)).step;
}
