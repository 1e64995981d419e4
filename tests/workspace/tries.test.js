// The tries, their tree and the variety plot, without a browser.

import Papa from "papaparse";
import { expect, test, vi } from "vitest";
import { nextTurn, resultOf } from "../../web/base/turns.ts";
import { sweep } from "../../web/features/sweep/index.ts";
import { MOST_LINES, treeOf } from "../../web/features/sweep/seeds.ts";
import { triesCsv } from "../../web/features/tries/csv.ts";
import { tries } from "../../web/features/tries/index.ts";
import { variety } from "../../web/features/variety/index.ts";
import { startExperiment } from "../../web/ui/tries/experiment.ts";
import { startMarking } from "../../web/ui/tries/marking.ts";
import { setControls, setPrompt } from "../../web/workspace/actions/controls.ts";
import { draw } from "../../web/workspace/actions/draws.ts";
import { setOptions } from "../../web/workspace/actions/options.ts";
import { undo } from "../../web/workspace/actions/travel.ts";
import { TryCache } from "../../web/workspace/tries/cache.ts";
import { markerOf } from "../../web/workspace/tries/marks.ts";
import { usualTries, variationsOf, variedField } from "../../web/workspace/tries/plan.ts";
import { NUMERIC_FIELDS, readValues } from "../../web/workspace/tries/values.ts";
import { restarted } from "../../web/workspace/work.ts";
import { engine, PROMPT } from "../support/engine.js";
import { markupOf, t, textIn } from "../support/panels.js";
import { drawnText, idle, newWorkspace, reloaded } from "../support/workspace.js";

const generated = (seed, length, params, prompt = PROMPT, mode = "top-p") =>
  engine.generate(prompt, mode, { temperature: 0.7, p: 0.9, ...params }, seed, length).text;
const from42 = (count) => Array.from({ length: count }, (_, i) => 42 + i);

/** The built-in model, as if it were too slow to run unasked. `asked` lists the seeds that it draws. */
function spied(workspace, isSlow) {
  const [asked, { source }] = [[], workspace.run.origin];
  const generateManyInSlices = (...call) => {
    asked.push(...call[3]);
    return engine.generateManyInSlices(...call);
  };
  const own = Object.create(engine, {
    generateManyInSlices: { value: generateManyInSlices },
  });
  const { prompt } = workspace.run.origin;
  workspace.replace(
    restarted(workspace.work, prompt, { ...source, engine: own, isLarge: !!isSlow }),
  );
  return asked;
}

function newHost(options, { workspace = newWorkspace(), kept = new Map(), locked = [] } = {}) {
  if (options) setOptions(workspace, options);
  const host = {
    workspace,
    t,
    update() {},
    onBatch() {},
    layout: { isConnected: true, hasBeenSeen: true, room: { width: 60, height: 40 } },
    author: { isLocked: (name) => locked.includes(name) },
    panels: { isOpen: () => true, reveal() {} },
    store: {
      get: async (key) => structuredClone(kept.get(key)),
      set: async (key, value) => !!kept.set(key, structuredClone(value)),
    },
  };
  host.tries = new TryCache(host, () => host.onBatch());
  host.now = startExperiment(host, "tries", {
    usual: ({ main }) => usualTries(main.run.origin.source),
    variations: variationsOf,
  });
  return host;
}

/** Renders until nothing is being drawn. */
async function settled({ now }) {
  do await nextTurn();
  while (now().toolbar.onStop);
  return now();
}

const textsIn = ({ rows }) => rows.map((row) => row.tries.map((each) => each?.text));

async function screenOf(feature, host) {
  const prepare = feature.start(host);
  let markup;
  do {
    await nextTurn();
    markup = markupOf(prepare()());
  } while (markup.includes("<progress"));
  return textIn(markup);
}

test("each try is what its seed generates, at each value and up to a stop", async () => {
  const host = newHost({ tries: "6", length: "16", vary: "temperature", varyValues: "0.5 1,5" });
  setControls(host.workspace, { stopStrings: '"."' });
  expect(textsIn(await settled(host))).toEqual(
    [0.5, 1.5].map((temperature) =>
      from42(6).map((seed) => generated(seed, 16, { temperature, stop: "." })),
    ),
  );
});

test("a setting that the mode ignores is varied on top of the others", async () => {
  const host = newHost({ tries: "4", length: "8", vary: "k", varyValues: "2" });
  expect(textsIn(await settled(host))).toEqual([
    from42(4).map((seed) => generated(seed, 8, { k: 2 }, PROMPT, "combined")),
  ]);
});

test("every numeric setting has values to start from", () => {
  const host = newHost();
  host.layout.isConnected = false;
  setControls(host.workspace, { mode: "combined", dryMultiplier: "1", xtcProbability: "1" });
  for (const { control } of NUMERIC_FIELDS) {
    setOptions(host.workspace, { vary: control.replace(/[A-Z]/g, "-$&").toLowerCase() });
    const { toolbar, rows } = host.now();
    expect([control, toolbar.problem, rows.length > 2]).toEqual([control, undefined, true]);
  }
});

test("only what is new is drawn, whichever view asks", async () => {
  const host = newHost({ tries: "3", length: "4", vary: "temperature", varyValues: "1" });
  const asked = spied(host.workspace);
  const drawnFor = async (options) => {
    setOptions(host.workspace, options);
    for (const view of [tries, sweep, variety]) await screenOf(view, host);
    return asked.splice(0).join(" ");
  };
  expect(await drawnFor({})).toBe("42 43 44");
  expect(await drawnFor({ expect: "a", among: "2", groupBy: "." })).toBe("");
  expect(await drawnFor({ tries: "5" })).toBe("45 46");
  expect(await drawnFor({ varyValues: "2 1", tries: "2" })).toBe("42 43");
  setPrompt(host.workspace, "Tom ");
  expect(await drawnFor({})).toBe("42 43 42 43");
});

test("a slow model waits to be asked, stops fairly, and loses nothing in a reload", async () => {
  const kept = new Map();
  const options = { tries: "20", length: "3", vary: "temperature", varyValues: "0.5 1 2" };
  const host = newHost(options, { kept });
  const asked = spied(host.workspace, true);
  expect((await settled(host)).toolbar.count).toBe(0);
  host.onBatch = () => asked.length === 32 && host.now().toolbar.onStop();
  host.now().toolbar.onRun();
  const stopped = textsIn(await settled(host));
  expect(stopped.map((texts) => texts.filter(Boolean).length)).toEqual([16, 8, 8]);

  const later = newHost(undefined, { kept, workspace: await reloaded(host.workspace) });
  // Even a quick model stays stopped.
  const askedLater = spied(later.workspace);
  later.now();
  expect(textsIn(await settled(later))).toEqual(stopped);
  later.now().toolbar.onRun();
  const whole = textsIn(await settled(later));
  expect(askedLater).toHaveLength(60 - 32);
  expect(whole[2]).toEqual(from42(20).map((seed) => generated(seed, 3, { temperature: 2 })));
});

test("a long experiment waits to be seen, ends with its panel, and cancels nothing", async () => {
  const host = newHost({ tries: "100" });
  const asked = spied(host.workspace);
  host.layout.hasBeenSeen = false;
  await settled(host);
  expect(asked).toEqual([]);
  host.layout.hasBeenSeen = true;
  host.onBatch = () => vi.spyOn(host.panels, "isOpen").mockReturnValue(false);
  const drawing = draw(host.workspace, 60);
  await settled(host);
  expect(await drawing).toBe(true);
  expect(drawnText(host.workspace)).toBe(generated(42, 60));
  expect(asked).toHaveLength(20);
});

test("an opened try is the text, in one Undo, and the tries stay until the seed is set", async () => {
  const host = newHost({ tries: "4", length: "8", vary: "temperature", varyValues: "2" });
  const { workspace } = host;
  const before = await settled(host);
  const [row] = before.rows;
  before.opener(row, row.tries[2])();
  await idle(workspace);
  expect(drawnText(workspace)).toBe(generated(44, 8, { temperature: 2 }));
  expect(workspace.work.main.controls).toMatchObject({ seed: "44", temperature: "2" });
  const later = newHost(undefined, { workspace: await reloaded(workspace) });
  expect(textsIn(await settled(later))).toEqual(textsIn(before));
  setControls(later.workspace, { seed: "43" });
  expect(later.now().plan.seeds).toEqual(["43", "44", "45", "46"]);
  undo(workspace);
  expect([drawnText(workspace), workspace.work.main.controls.seed]).toEqual(["", "42"]);
});

test("under a lock, only a try with the locked value opens", async () => {
  const options = { tries: "2", length: "2", vary: "temperature", varyValues: "0.7 1" };
  const { rows, opener } = await settled(newHost(options, { locked: ["seed", "temperature"] }));
  const opening = rows.flatMap((row) => row.tries.map((made) => !!opener(row, made)));
  expect(opening).toEqual([true, false, false, false]);
});

test("tries start from the prompt, or on request from the drawn text", async () => {
  const host = newHost({ tries: "2", length: "6" });
  await draw(host.workspace, 3);
  expect(textsIn(await settled(host))).toEqual([from42(2).map((seed) => generated(seed, 6))]);
  host.now().toolbar.afterDraws.flip();
  const text = PROMPT + generated(42, 3);
  expect(textsIn(await settled(host))).toEqual([
    from42(2).map((seed) => generated(seed, 6, {}, text)),
  ]);
});

test("the panel ends in its own numbers, with or without something to expect", async () => {
  const texts = from42(20).map((seed) => generated(seed, 5));
  const right = texts.filter((text) => text.includes("slide")).length;
  const host = newHost({ length: "5", expect: "SLIDE", among: "2" });
  const pass = 100 * (1 - ((20 - right) * (19 - right)) / (20 * 19));
  expect(await screenOf(tries, host)).toMatch(
    new RegExp(`Right in ${right} of 20 tries .* at least one ${pass.toFixed(1)}%`),
  );
  setOptions(host.workspace, { expect: "cat sat" });
  expect(await screenOf(tries, host)).toContain("Right in 0 of 20 tries");
  setOptions(host.workspace, { expect: "", groupBy: "." });
  const letters = new Set(texts.map(([first]) => first));
  expect(await screenOf(tries, host)).toContain(`Different answers: ${letters.size} in 20 tries`);
});

test("an answer has one line, even if only some of its tries are right", async () => {
  const texts = from42(20).map((seed) => generated(seed, 5));
  const count = texts.filter((text) => text.startsWith("s")).length;
  const right = texts.filter((text) => text === "slide").length;
  const screen = await screenOf(tries, newHost({ length: "5", expect: "slide", groupBy: "." }));
  expect(screen.match(/[✓✗◐] s .*?(?= [✓✗◐])/g)).toEqual([
    `◐ s right in ${right} of ${count} ${count}`,
  ]);
});

test("the chosen row is part of the work", async () => {
  const options = { tries: "2", length: "2", vary: "temperature", varyValues: "0.5 1.5" };
  const workspace = await reloaded(newHost({ ...options, varyChosen: "1.50" }).workspace);
  const screen = await screenOf(tries, newHost(undefined, { workspace }));
  expect(screen).toMatch(/Undo .* What it said at Temperature 1\.5/);
});

test("the plot of the tries counts those that differ, and labels its points", async () => {
  const host = newHost({ tries: "10", length: "4", vary: "temperature", varyValues: "0 1.5" });
  expect(await screenOf(variety, host)).toMatch(/Different texts among the tries .* 0 1\.5 /);
  const different = new Set(
    from42(10).map((seed) => generated(seed, 4, { temperature: 1.5 }).trim()),
  );
  const shares = (await screenOf(variety, host)).match(/(?<=among the tries )[\d.]+(?=%)/g);
  expect(shares.slice(0, 2).map(Number)).toEqual([10, 10 * different.size]);
});

test.each([
  [{ tries: "1001" }, "Tries must be a whole number from 1 to 1000"],
  [{ length: "0" }, "Tokens in each must be a whole number from 1 to 500"],
  [{ among: "101" }, "Tries to choose among must be a whole number from 1 to 100"],
  [{ vary: "p", varyValues: "0.5 1.5" }, "p must be"],
  [{ vary: "k", varyValues: "1 2 3 4 5 6 7 8 9" }, "at most 8 numbers"],
  [{ vary: "k", varyValues: "x" }, "Values must be"],
  [{ vary: "dry-base" }, "DRY base cannot be varied until its stage is added"],
  [{ expect: "(a", expectAs: "pattern" }, "Right if it matches"],
  [{ groupBy: "a{2,1}" }, "Pattern of an answer"],
])("%j is refused", async (options, words) => {
  const markup = markupOf(tries.start(newHost({ tries: "1", ...options }))()());
  expect(textIn(/role="alert">.*?<\/p>/s.exec(markup)[0])).toContain(words);
});

test.each([
  ["0.3,0.7,1", [0.3, 0.7, 1]],
  ["0,3 0,7; 1", [0.3, 0.7, 1]],
  [" 1, 2, 2 ", [1, 2]],
  ["1,2,5", [1, 2, 5]],
  ["０．５，１", [0.5, 1]],
])("the values %j are read", (text, values) => {
  expect(readValues(text, "vary-values")).toEqual(values);
});

test.each([
  [{ expect: "é (A+" }, "CafÉ (a+b)", "É (a+", "CafÉ (a+b)"],
  [{ expect: "a.c" }, " abc ", undefined, "abc"],
  [{ expect: "^ ?(yes|no)", isPattern: true }, " no, yes", " no", "no, yes"],
  [{ expect: "(a*)*b", isPattern: true, groupBy: "a" }, "a".repeat(2000), undefined, "a"],
  [{ groupBy: "\\d+" }, "😀 is 42, not 7", undefined, "42"],
  [{ groupBy: "\\d+" }, "no idea", undefined, "no idea"],
])("a try is marked under %j", (marking, text, part, answer) => {
  const mark = markerOf(engine, { expect: "", groupBy: "", ...marking })(text);
  expect(mark.found ? text.slice(mark.found.start, mark.found.end) : undefined).toBe(part);
  expect(mark.answer).toBe(answer);
});

test("a table's tries are its draws, and their CSV keeps a formula as text", async () => {
  const host = newHost({ tries: "8", expect: "sum", vary: "temperature", varyValues: "1 9" });
  const { workspace } = host;
  const table = workspace.library.table({ text: "=SUM(A1)\t1\nplain\t0", reading: "logits" });
  workspace.replace(restarted(workspace.work, "", table));
  const { rows } = await settled(host);
  const csv = resultOf(triesCsv(rows, startMarking(host)(), variedField(workspace.work)));
  const { data } = Papa.parse(csv, { header: true, dynamicTyping: true, skipEmptyLines: true });
  const expected = [1, 9].flatMap((temperature) =>
    from42(8).map((seed) => {
      const { id } = engine.sample([1, 0], "top-p", { temperature, p: 0.9 }, seed);
      const log_probability = expect.closeTo(1 - id - Math.log(1 + Math.E), 12);
      const [text, right] = id ? ["plain", "no"] : ["'=SUM(A1)", "yes"];
      return { temperature, seed, text, right, tokens: 1, log_probability };
    }),
  );
  expect(data).toMatchObject(expected);
});

test("a tree of many lines keeps the most travelled, and counts the rest", () => {
  const rare = Array.from({ length: 100 }, (_, i) => ({ tokens: [`${i}`, "."] }));
  const { roots, leftOut } = treeOf([...rare, { tokens: ["a", "b"] }, { tokens: ["a", "b"] }]);
  expect([roots.length, leftOut]).toEqual([MOST_LINES, 101 - MOST_LINES]);
  expect(roots[0]).toMatchObject({ token: "a", children: [{ token: "b", lines: { length: 2 } }] });
});
