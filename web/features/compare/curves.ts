// The model's probability of each token, as a line for each lane. Places are in percent of the frame.

import { laneName } from "../../workspace/records/replay.ts";
import type { Draw } from "../../workspace/run.ts";

/** In em. Closer points cannot be told apart. */
const POINT_WIDTH = 0.6;
/** Past so many tokens to a point, the line of the tokens themselves would be a smear. */
const MOST_IN_A_FAINT_LINE = 5;
const TICK_WIDTH = 6;

export interface Point {
  x: number;
  y: number;
}

export interface Curves {
  /** Of the longest lane. */
  length: number;
  /** The tokens in the frame: all, or one page of them. */
  first: number;
  count: number;
  /** How many tokens each point of a line is the mean of. */
  stride: number;
  /** Whether there are more tokens than the frame has room for. */
  canZoom: boolean;
  ticks: { token: number; x: number }[];
  /** `each` has every token, where `points` are means. */
  lines: { points: Point[]; each: Point[] }[];
}

/** Up to the first whose step has not been computed. */
export function probabilitiesOf(path: readonly Draw[]): number[] {
  const end = path.findIndex(({ stats }) => !stats);
  return path.slice(0, end < 0 ? undefined : end).map(({ stats }) => stats?.modelProbability ?? 0);
}

const meanOf = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

type Frame = Pick<Curves, "first" | "count">;

/** Each token has a slot, and stands in its middle. */
export const pointAt = ({ first, count }: Frame, index: number, probability = 0): Point => ({
  x: (100 * (index - first + 0.5)) / count,
  y: 100 * (1 - probability),
});

/** The token at a share of the frame's width. */
export const indexAt = ({ first, count, length }: Curves, share: number): number =>
  Math.min(length - 1, first + Math.max(0, Math.min(count - 1, Math.floor(share * count))));

function pointsOf(frame: Frame, probabilities: readonly number[], stride: number): Point[] {
  const seen = probabilities.slice(frame.first, frame.first + frame.count);
  return Array.from({ length: Math.ceil(seen.length / stride) }, (_, point) => {
    const some = seen.slice(point * stride, (point + 1) * stride);
    return pointAt(frame, frame.first + point * stride + (some.length - 1) / 2, meanOf(some));
  });
}

/** The first token, and then round numbers that keep clear of it. */
function ticksOf(frame: Frame, width: number): Curves["ticks"] {
  const { first, count } = frame;
  const least = Math.max(1, (count * TICK_WIDTH) / width);
  const power = 10 ** Math.floor(Math.log10(least));
  const gap = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const tokens = [first + 1];
  for (
    let token = gap * Math.ceil((first + 1 + 0.7 * least) / gap);
    token <= first + count;
    token += gap
  )
    tokens.push(token);
  return tokens.map((token) => ({ token, x: pointAt(frame, token - 1).x }));
}

/** How many tokens have a point each in a frame so many em wide. */
export const roomIn = (width: number): number =>
  10 * Math.max(2, Math.round(width / POINT_WIDTH / 10));

/** From a `start`, it shows only as many tokens as have room, and never runs past the last. */
export function curvesOf(
  lanes: readonly number[][],
  width: number,
  start: number | undefined,
): Curves {
  const length = Math.max(0, ...lanes.map((each) => each.length));
  const room = roomIn(width);
  const canZoom = length > room;
  const frame =
    canZoom && start !== undefined
      ? { first: Math.min(start, length - room), count: room }
      : { first: 0, count: Math.max(1, length) };
  // Means stand twice as far apart, since they are there to show the trend.
  const stride = frame.count > room ? Math.ceil((2 * frame.count) / room) : 1;
  const hasFaintLine = stride > 1 && stride <= MOST_IN_A_FAINT_LINE;
  const lines = lanes.map((each) => ({
    points: pointsOf(frame, each, stride),
    each: hasFaintLine ? pointsOf(frame, each, 1) : [],
  }));
  return { ...frame, length, stride, canZoom, ticks: ticksOf(frame, width), lines };
}

interface Mean {
  lane: string;
  mean: number;
}

/** The lanes whose tokens have the highest and the lowest probability on average. */
export function extremesOf(lanes: readonly number[][]): [Mean, Mean] | undefined {
  const means = lanes
    .flatMap((each, index) =>
      each.length > 0 ? { lane: laneName(index), mean: meanOf(each) } : [],
    )
    .sort((a, b) => b.mean - a.mean);
  const [highest, lowest] = [means[0], means.at(-1)];
  return highest && lowest && [highest, lowest];
}
