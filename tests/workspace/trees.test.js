// The list of beams, and how much of its text a tree shows.

import { expect, test, vi } from "vitest";
import { beam } from "../../web/features/beam/index.ts";
import { ranked } from "../../web/features/beam/ranking.ts";
import { branches } from "../../web/features/branches/index.ts";
import { layOut } from "../../web/ui/tree/layout.ts";
import { setControls, setPrompt } from "../../web/workspace/actions/controls.ts";
import { draw, openLine } from "../../web/workspace/actions/draws.ts";
import { setOptions } from "../../web/workspace/actions/options.ts";
import { undo } from "../../web/workspace/actions/travel.ts";
import { engine, PROMPT } from "../support/engine.js";
import { markupOf, t, textIn } from "../support/panels.js";
import { idle, newWorkspace, reloaded } from "../support/workspace.js";

const ROOM = { width: 56, height: 50 };

/** Gives a function that reads the panel, once it has no search under way. */
function started(feature, workspace) {
  const author = { isLocked: () => false, initialWork: workspace.work };
  const services = { author, layout: { room: ROOM }, panels: {}, update() {} };
  const prepare = feature.start({ workspace, t, ...services });
  const now = () => textIn(markupOf(prepare()()));
  const settled = (expected) =>
    vi.waitFor(() => expect(now()).toContain(expected), { timeout: 20_000, interval: 5 });
  return { now, settled };
}

const scoreOf = (...call) =>
  engine
    .beamSearch(...call)
    .beams[0].score.toFixed(2)
    .replace("-", "−");
const sentence = (prompt, width, length) =>
  `A width of ${width} finds a text that scores ${scoreOf(prompt, width, length)}, against ${scoreOf(prompt, 1, length)} for a width of 1.`;

test("a quick model's search follows the work in slices, and is no job or entry of the reader's", async () => {
  const workspace = newWorkspace();
  const { now, settled } = started(beam, workspace);
  await settled(sentence(PROMPT, 3, 12));
  expect(workspace.history.canUndo).toBe(false);
  const searches = vi.spyOn(workspace.run.origin.source, "beamSearch");
  setControls(workspace, { p: "0.5", temperature: "2", seed: "7" });
  expect([now(), searches.mock.calls]).toEqual([expect.not.stringContaining("Searching"), []]);
  setOptions(workspace, { beamWidth: "8", beamLength: "24" });
  // With a clock that runs fast, a slice is one pass.
  let time = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => (time += 20));
  expect([now(), workspace.jobs.progress]).toEqual([
    expect.stringContaining("Searching…"),
    undefined,
  ]);
  clock.mockRestore();
  await settled(sentence(PROMPT, 8, 24));
  // Its many pruned lines would hide the beams.
  expect(now()).not.toContain("pruned −");
  undo(workspace);
  setPrompt(workspace, "Once upon a tim");
  await settled("A width of 3 finds the same text as a width of 1");
});

test("a search starts where the work says, so an opened line and a reload do not move it", async () => {
  const first = newWorkspace();
  const { beams } = engine.beamSearch(PROMPT, 3, 12);
  openLine(first, 0, { ids: [...beams[1].ids] });
  await idle(first);
  const workspace = await reloaded(first);
  const { now, settled } = started(beam, workspace);
  await settled(sentence(PROMPT, 3, 12));
  expect(now()).toContain(t("lineOpened"));
  setOptions(workspace, { beamAfter: "4" });
  await started(beam, await reloaded(workspace)).settled(
    sentence(PROMPT + beams[1].text.slice(0, 4), 3, 12).slice(0, 45),
  );
});

test("a text that has ended is searched from its prompt, and a search that fails says why", async () => {
  const workspace = newWorkspace();
  setControls(workspace, { stopStrings: "." });
  await draw(workspace, 200);
  const { now, settled } = started(beam, workspace);
  await settled("1 table. (ended) −3.57");
  setControls(workspace, { pattern: "x", bias: "x=ban" });
  await settled("bans every token");
  expect(now()).not.toMatch(/table\.|Searching/);
});

const idsOf = (text) => engine.tokenize(text).ids;
const rowsOf = (texts, room) =>
  ranked(
    texts.map((text) => ({ ids: idsOf(text) })),
    newWorkspace().run,
    room,
  );

test("a beam sets apart what it shares with any better one", () => {
  expect(rowsOf(["table.", "sofa", "soft", "table "], ROOM)).toEqual([
    { shared: "", own: "table." },
    { shared: "", own: "sofa" },
    { shared: "sof", own: "t" },
    { shared: "table", own: "␣" },
  ]);
});

test("where long texts would push scores off the screen, a shared start names its beam", () => {
  const start = "a very long start that goes on and on, and then on and on again, until the ";
  const texts = ["mat", `${start}end`, `${start}night`];
  expect(rowsOf(texts, ROOM)[2]).toEqual({ shared: start, own: "night" });
  expect(rowsOf(texts, { width: 24, height: 28 }).slice(1)).toEqual([
    { shared: "", own: `${start}end` },
    { shared: "…the ", own: "night", like: 2 },
  ]);
});

test("before any draw, Branches has the tokens that could come first", () => {
  const { order, probabilities } = engine.step(PROMPT, "top-p", { p: 0.9, temperature: 0.7 }, 42);
  const lines = Array.from(
    order.slice(0, 3),
    (id) => `${engine.vocabulary[id]} ${(100 * probabilities[id]).toFixed(1)}%`,
  );
  expect(started(branches, newWorkspace()).now()).toContain(lines.join(" "));
});

/** Each of `lines` is a level and a text. */
function laidOut(lines, room) {
  const nodes = lines.map(([level, text], index) => ({
    level,
    tokens: [text],
    isLeaf: (lines[index + 1]?.[0] ?? 0) <= level,
    weight: 0,
  }));
  const { placed } = layOut({ start: "…", nodes, spell: String }, room, () => 0);
  return {
    labels: placed.map(({ label }) => label),
    right: Math.max(...placed.map(({ x, width }) => x + width)),
  };
}

const LONG = "wore a hat made of straw and a coat made of old sacks";

test("a label is whole wherever its own lines have room, whatever the others need", () => {
  expect(laidOut([[1, LONG]], 40).labels).toEqual([LONG]);
  const { labels, right } = laidOut(
    [
      [1, "the"],
      [2, LONG],
      [3, LONG],
      [3, "a word"],
      [1, LONG],
    ],
    40,
  );
  expect(labels.map((label) => label.includes("…"))).toEqual([false, true, true, false, false]);
  // Whole words stay, and as many as fit.
  expect(labels[1]).toBe("wore a hat made of…sacks");
  expect(right).toBeLessThanOrEqual(40.001);
});

test("a tree that must scroll anyway cuts no words", () => {
  const lines = Array.from({ length: 30 }, (_, index) => [index + 1, " world full of wonders"]);
  expect(new Set(laidOut(lines, 40).labels)).toEqual(new Set(["␣world full of wonders"]));
});

test("a label of wide characters is cut by its width, and never within one", () => {
  const { labels, right } = laidOut([[1, "猫😀".repeat(40)]], 20);
  expect(labels[0]).toMatch(/^[猫😀]+…[猫😀]+$/u);
  expect(right).toBeLessThanOrEqual(20.001);
});
