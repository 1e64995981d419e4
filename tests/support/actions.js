// What a reader can do to a workspace, for tests that do it at random. `n` picks among the ways.

import { reset, setControls, setPrompt } from "../../web/workspace/actions/controls.ts";
import { draw, force, goTo } from "../../web/workspace/actions/draws.ts";
import * as lanes from "../../web/workspace/actions/lanes.ts";
import { chooseSource } from "../../web/workspace/actions/sources.ts";
import { editTable, useTable } from "../../web/workspace/actions/tables.ts";
import { pathTo, walk } from "../../web/workspace/run.ts";
import { readText } from "./files.js";
import { opened } from "./workspace.js";

new Function(readText("dist/tokenstep-gpt2.js"))();

export const at = (list, n) => list[n % list.length];
const CONTROLS = [
  { mode: "greedy" },
  { mode: "top-k", k: "3" },
  { mode: "combined", temperature: "2" },
  { seed: "7" },
  { seed: "x" },
  { runtime: "vllm", presencePenalty: "1" },
  { runtime: "" },
  { bias: "a=ban" },
  { bias: "" },
];
const KINDS = [
  { beams: "2", typedText: undefined },
  { beams: undefined, typedText: "mat." },
  { beams: undefined, typedText: "map" },
  { beams: undefined, typedText: undefined },
];
const LONG = "word 1\nother 2\nanother 3\nyet-another 4\n";
const TABLES = [`${LONG}a 1`, `${LONG}a 2\n😀 0`, "Plain prose, not a table", "a 0.6\nb 0.4", ""];
const RECORDS = ["run-v1.json", "release-0b3637c/table.json"].map((name) =>
  readText(`tests/fixtures/${name}`),
);
const hasLanes = (w, least = 1) => w.work.lanes.length >= least;

// Each makes one entry at most.
export const ACTIONS = {
  draw: (w) => draw(w, 1),
  reset,
  set: (w, n) => setControls(w, at(CONTROLS, n)),
  drag(w, n) {
    for (const p of [0.1, 0.2, n / 100])
      setControls(w, { p: String(p) }, 0, w.gestures.dragged("p"));
    w.gestures.end();
  },
  prompt: (w, n) => setPrompt(w, at(["", "Tom’s 😀", "Once upon a", `${LONG}1`, `${LONG}2`], n)),
  inspect: (w, n) => w.inspect(at(pathTo(w.run.tip), n)),
  force: (w, n) => w.shown().step && force(w, n % w.run.origin.source.vocabulary.length),
  goTo: (w, n) => w.run.newest && goTo(w, at([...walk(w.run)], n)),
  source: (w, n) => chooseSource(w, at(["model", "model", "bring", "table", "gpt2"], n)),
  editTable: (w, n) => editTable(w, { text: at(TABLES, n), reading: at([undefined, "logits"], n) }),
  openTable: (w, n) => useTable(w, { text: at(TABLES, n) }),
  openRecord: (w, n) => opened(at(RECORDS, n), w),
  lanes: (w, n) => lanes.startLanes(w, [{}, at(CONTROLS, n)], n % 4),
  advance: (w) => lanes.advanceLanes(w, 2),
  setLane: (w, n) => hasLanes(w) && setControls(w, at(CONTROLS, n), 1),
  setKind: (w, n) => hasLanes(w) && setControls(w, at(KINDS, n), 1),
  addLane: (w) => hasLanes(w) && !hasLanes(w, 4) && lanes.addLane(w),
  removeLane: (w, n) => hasLanes(w, 3) && lanes.removeLane(w, n % 3),
  restartLanes: (w) => lanes.restartLanes(w),
  restoreLanes: (w) => w.work.earlierLanes.length > 0 && lanes.restoreLanes(w),
};
