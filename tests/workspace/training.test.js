// A training's session, its picture, and what is said of it.

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { train } from "../../web/engine/train.ts";
import { plotOf, spread } from "../../web/features/training/plot.ts";
import {
  jumpBefore,
  milestones,
  rivalsIn,
  standingOf,
} from "../../web/features/training/standing.ts";
import { Pace } from "../../web/workspace/training/pace.ts";
import { TrainingSession } from "../../web/workspace/training/session.ts";
import { readText } from "../support/files.js";

test("a session that lags, lacks a file or finds a damaged state loses nothing", async () => {
  const text = readText("models/texts/english.txt");
  const settings = { steps: 30, seed: "1", width: 16, layers: 1, window: 8 };
  const [files, kept] = [new Map(), {}];
  const store = {
    progressOf: async () => kept.progress,
    stateOf: async () => kept.state,
    fileWith: async (sha256) => files.get(sha256),
    keepFile: async (sha256, file) => files.set(sha256, file),
    dropFile: async (sha256) => files.delete(sha256),
    keep: async (_, progress, state) =>
      !!Object.assign(kept, { progress, state: Buffer.concat([...state]) }),
  };
  const open = () => new TrainingSession({ corpus: { sha256: "a" }, settings }, store, () => {});
  async function expectModel(session, until) {
    expect(await session.run(until, async () => text)).toBe(true);
    expect(await session.fileAt(until)).toEqual((await train(text, { ...settings, until })).model);
  }
  const [behind, ahead] = [open(), open()];
  await expectModel(behind, 10);
  await expectModel(ahead, 30);
  await expectModel(behind, 15);
  files.clear();
  await expectModel(ahead, 20);
  expect([behind.step, ahead.step, kept.progress.curve.losses.length]).toEqual([30, 30, 30]);
  kept.state = kept.state.slice(1);
  await expectModel(open(), 60);
});

test("the time left is not thrown by a slow start, and follows a slow device", () => {
  const pace = new Pace({ width: 64, layers: 2, window: 64 });
  const before = pace.secondsFor(1000);
  // The baselines, cold code, and the checkpoints of steps 10 and 20.
  for (const seconds of [1.3, ...Array(16).fill(0.06), 0.4, 0.3]) pace.noteStep(seconds);
  expect(pace.secondsFor(1000)).toBe(before);
  for (let step = 0; step < 50; step++) pace.noteStep(0.2);
  expect(pace.secondsFor(1000)).toBeGreaterThanOrEqual(200);
  expect(pace.secondsFor(1000)).toBeLessThan(250);
});

test("labels keep their order, their distance and the frame, and stay put where they can", () => {
  const heights = fc.array(fc.double({ min: 0, max: 12, noNaN: true }), { maxLength: 8 });
  fc.assert(
    fc.property(heights, (given) => {
      const wanted = given.toSorted((a, b) => a - b);
      const places = spread(wanted, 1, 0, 12);
      const gaps = (all) => all.slice(1).map((place, i) => place - all[i]);
      expect(places).toHaveLength(wanted.length);
      expect(Math.min(...gaps(places))).toBeGreaterThan(0.999);
      expect(places.every((place) => place >= 0 && place < 12.001)).toBe(true);
      if (gaps(wanted).every((gap) => gap > 1.001)) expect(places).toEqual(wanted);
    }),
  );
});

test("a model is measured against counts up to the best, and not against worse ones after it", () => {
  const rivals = rivalsIn({ baselines: { counts: [4.8, 3.6, 2.9, 2.4, 2.3, 2.2, 2.5] } });
  expect(rivals.map(({ context }) => context)).toEqual([0, 1, 2, 3, 5]);
  const standing = (unseen) =>
    Object.values(standingOf(rivals, { unseen })).map((rival) => rival?.context);
  expect([6, 2.45, 2.25, 2.1].map(standing)).toEqual([
    [undefined, 0],
    [2, 3],
    [3, 5],
    [5, undefined],
  ]);
});

test("the table has five rows, with the first point, the last and the chosen one", () => {
  const steps = [0, 10, 20, 50, 100, 200, 400, 800, 1500];
  const checkpoints = steps.map((step) => ({ step }));
  const rowsFor = (chosen) => milestones(checkpoints, chosen).map(({ step }) => step);
  expect(rowsFor(undefined)).toEqual([0, 20, 100, 400, 1500]);
  for (const chosen of steps) {
    expect(rowsFor(chosen)).toHaveLength(5);
    expect(rowsFor(chosen)).toEqual(expect.arrayContaining([0, chosen, 1500]));
  }
});

const curveOf = (points) => ({
  checkpoints: points.map(([step, unseen, seen]) => ({ step, unseen, seen })),
  losses: [],
  overfitsAfter: null,
});

test("a new round's jump is told until it is made up for", () => {
  const settings = { steps: 100 };
  const points = [
    [50, 2.4, 2.3],
    [100, 2.41, 2.1],
    [120, 2.6, 2.35],
    [140, 2.55, 2.05],
    [160, 2.4, 2],
    [200, 2.6, 1.9],
  ];
  const curve = curveOf(points);
  const jumps = curve.checkpoints.map((point) => jumpBefore(curve, point, settings));
  expect(jumps).toEqual([undefined, undefined, 100, 100, undefined, undefined]);
  const byHeart = curveOf([points[1], [120, 2.6, 2]]);
  expect(jumpBefore(byHeart, byHeart.checkpoints[1], settings)).toBeUndefined();
});

test("a tenth of a bit beside the best count model is over half an em, and ticks are true", () => {
  const curve = curveOf([
    [0, 6.3, 6.3],
    [500, 3, 2.9],
    [1000, 2.5, 2.3],
    [1500, 2.4, 2.15],
  ]);
  const lines = [{ bits: 6 }, { bits: 2.4 }];
  const { unseen, baselines, yTicks } = plotOf(curve, lines, 1500, { width: 50, labelWidth: 8 });
  expect(baselines[1].y - unseen[2].y).toBeGreaterThan(0.5);
  const tick = (bits) => yTicks.find((each) => each.bits === bits).y;
  expect([tick(6), tick(3), tick(2.5)]).toEqual([baselines[0].y, unseen[1].y, unseen[2].y]);
});
