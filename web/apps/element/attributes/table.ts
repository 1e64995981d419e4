// The element's attributes. Each has a property of the same name in camel case. Links, the embed
// code, the declared types and the Python package's keywords all come from this table.

import { MODES, RUNTIMES } from "../../../engine/catalogue.ts";
import { type Counting, DEFAULT_COUNTING, UNITS } from "../../../sources/counting.ts";
import type { SourceLibrary } from "../../../sources/library.ts";
import { PRECISIONS } from "../../../sources/model-address.ts";
import { countsSpecOf } from "../../../sources/source.ts";
import { THINKING_VALUES, writeThinking } from "../../../sources/thinking.ts";
import { DETAILS } from "../../../ui/layout/figure.ts";
import { PANELS } from "../../../ui/layout/panels.ts";
import { setControls, setPrompt } from "../../../workspace/actions/controls.ts";
import { setOptions } from "../../../workspace/actions/options.ts";
import { choiceOf, shownTableInput } from "../../../workspace/actions/tables.ts";
import {
  attributeOf,
  CONTROLS,
  type Control,
  controlsInUse,
  DEFAULT_CONTROLS,
  FIELDS,
  type Field,
  readList,
} from "../../../workspace/controls.ts";
import { longestOf } from "../../../workspace/lane-growth.ts";
import { writeLaneList } from "../../../workspace/lane-list.ts";
import {
  OPTION_NAMES,
  OPTIONS,
  type OptionName,
  optionOf,
  optionText,
  type PanelOption,
  readOption,
} from "../../../workspace/options.ts";
import { defaultPromptOf, sourceOf, type Work } from "../../../workspace/work.ts";
import type { Workspace } from "../../../workspace/workspace.ts";
import { shareTarget } from "../links/share-url.ts";
import {
  applyBeside,
  applyHub,
  applyLanes,
  applyPrecision,
  applyReading,
  applyRows,
  applyShow,
  applySource,
  applyTable,
  applyThinking,
  type Target,
} from "./appliers.ts";
import { applyCorpus, applyTraining, countingApplier } from "./corpus-appliers.ts";

export interface Entry {
  /** What an editor shows. */
  help: string;
  /** Without one, it is any text. An integer's property reads as text, since it may be too long. */
  type?: "number" | "integer" | readonly string[] | undefined;
  /** The names that its list may hold. With any other, it is not applied. */
  takes?: readonly string[];
  /** Throws if the value is bad. One without it is only read where it is needed. */
  apply?(target: Target, value: string | undefined): unknown;
  /** When a starting widget applies it. Those without a turn come after the first. */
  turn?: "first" | "withSource" | "controls" | "last";
  /** What the widget holds now, where a reader can change that. */
  read?(work: Work, library: SourceLibrary): string | undefined;
  /** What a script sets later becomes part of the set-up that a reader can return to. */
  keepIn?(initialWork: Work, work: Work): Work;
  /** False where the embed code would give the same widget without it. */
  matters?(work: Work): boolean;
  notIn?: readonly ("link" | "embed" | "python")[];
}

const THEMES = ["light", "dark", "auto"];
const VIEWS = ["plain", "full"];
const LOCKABLE = [
  "all",
  "force",
  ...CONTROLS.map(attributeOf),
  "prompt",
  "source",
  "lanes",
  "training",
  ...OPTION_NAMES.map(attributeOf),
];

const withOrigin = (initialWork: Work, work: Work): Work => ({
  ...work,
  main: { ...work.main, controls: initialWork.main.controls },
  lanes: initialWork.lanes,
});

const typedTableOf = (work: Work) =>
  choiceOf(work) === "table" ? shownTableInput(work) : undefined;

const ofControl = (name: Control): Omit<Entry, "help"> => ({
  apply: ({ workspace }, value = DEFAULT_CONTROLS[name]) =>
    setControls(workspace, { [name]: value }),
  turn: "controls",
  read: ({ main }) => main.controls[name],
  keepIn: ({ main, ...others }, work) => ({
    ...others,
    main: { ...main, controls: { ...main.controls, [name]: work.main.controls[name] } },
  }),
});

function typeOf({ key, type, choices }: Field): Entry["type"] {
  if (key === "runtime") return RUNTIMES.map(({ name }) => name);
  if (type === "choice") return choices;
  return type === "number" ? type : undefined;
}

const ofField = (field: Field): Entry => ({
  ...ofControl(field.control),
  help: field.help,
  type: typeOf(field),
  matters: ({ main: { controls } }) =>
    controls[field.control] !== DEFAULT_CONTROLS[field.control] ||
    controlsInUse(controls).includes(field.control),
});

const ofCounting = (name: keyof Counting): Omit<Entry, "help"> => ({
  apply: countingApplier(name),
  turn: "first",
  read: ({ main }) => countsSpecOf(sourceOf(main))?.[name].toString(),
  keepIn: withOrigin,
  matters: ({ main }) => countsSpecOf(sourceOf(main))?.[name] !== DEFAULT_COUNTING[name],
});

function ofOption(name: OptionName): Entry {
  const { help, type, usual }: PanelOption = OPTIONS[name];
  return {
    help,
    type,
    apply({ workspace }, value) {
      readOption({ [name]: value }, name);
      setOptions(workspace, { [name]: value });
    },
    read: ({ options }) => optionText(options, name),
    keepIn: (initialWork, { options }) => ({
      ...initialWork,
      options: { ...initialWork.options, [name]: options[name] },
    }),
    matters: ({ options }) => optionText(options, name) !== usual,
  };
}

/** As far as the lanes have come, so that a tag gives the same texts. */
const laneLengthOf = ({ lanes, options }: Work): number =>
  longestOf(lanes) || optionOf(options, "laneLength");

// A stored history is found by a digest of the attributes, so their names and order must stay.
const ENTRIES = {
  mode: { ...ofControl("mode"), help: "The sampling method.", type: MODES },
  seed: { ...ofControl("seed"), help: "From 0 to 2^64 - 1.", type: "integer" },
  ...Object.fromEntries(FIELDS.map((field) => [field.control, ofField(field)])),
  prompt: {
    help: "The text to go on from.",
    apply: ({ workspace }, value) =>
      setPrompt(workspace, value ?? defaultPromptOf(workspace.run.origin.source)),
    read: ({ main }) => main.run.origin.prompt,
    turn: "withSource",
    keepIn: withOrigin,
  },
  source: {
    help: "model, words, chat, counts, table, gpt2, or the name of an example table.",
    apply: applySource,
    read: choiceOf,
    keepIn: withOrigin,
    matters: (work) => choiceOf(work) !== "model",
  },
  table: {
    help: "The text of a typed table.",
    apply: applyTable,
    read: (work) => typedTableOf(work)?.text,
    turn: "withSource",
    keepIn: withOrigin,
  },
  reading: {
    help: "How the numbers of a typed table are read.",
    type: ["logits", "probabilities"],
    apply: applyReading,
    read: (work) => typedTableOf(work)?.reading,
    turn: "withSource",
    keepIn: withOrigin,
  },
  model: {
    help: "hf:OWNER/NAME for a model at the hub, or the address of a GGUF file.",
    apply: ({ models }) => models.useOwn(),
    turn: "first",
    keepIn: withOrigin,
    // There, `show` has an argument for it.
    notIn: ["python"],
  },
  models: { help: "Further models, for the source picker." },
  precision: {
    help: "Whether a model's weights are rounded as it loads, for speed.",
    type: PRECISIONS,
    apply: applyPrecision,
    keepIn: withOrigin,
    notIn: ["python"],
  },
  hub: {
    help: "The address of a mirror of the hub, or off.",
    apply: applyHub,
    // A link never chooses the host.
    notIn: ["link", "python"],
  },
  unit: { ...ofCounting("unit"), help: "What a count model's tokens are.", type: UNITS },
  context: {
    ...ofCounting("context"),
    help: "How many tokens it looks back: 0 to 8.",
    type: "integer",
  },
  smoothing: {
    ...ofCounting("smoothing"),
    help: "A number to add to each count, or interpolated.",
  },
  corpus: {
    help: "A text to count or train on: its address, or english, spanish, chinese or stories.",
    apply: applyCorpus,
    turn: "first",
    keepIn: withOrigin,
    // There, it is the text on screen.
    notIn: ["embed"],
  },
  training: { help: "How a model is trained, such as: steps=300 width=32", apply: applyTraining },
  lanes: {
    help: "Lanes to start with, such as: mode=greedy; mode=top-p p=0.5",
    apply: applyLanes,
    turn: "last",
    read: (work, library) => writeLaneList(work, library) || undefined,
    keepIn: (initialWork, { lanes }) => ({ ...initialWork, lanes }),
  },
  show: { help: "Only these pieces, as a figure.", apply: applyShow },
  rows: { help: "How many lines the table has.", type: "integer", apply: applyRows },
  beside: { help: "How a second table differs from the first.", apply: applyBeside, turn: "last" },
  panels: { help: "The panels on offer, or none.", takes: ["none", ...PANELS] },
  open: {
    help: "The panels that start open.",
    takes: PANELS,
    apply: ({ panels }, value = "") => panels.open(readList(value)),
  },
  locked: { help: "What a reader cannot change, or all.", takes: LOCKABLE },
  theme: { help: "By default it follows the page.", type: THEMES, takes: THEMES },
  // A link is someone else's text, so it never chooses where scripts or links point.
  addOns: { help: "The folder of the add-on scripts.", notIn: ["link", "embed", "python"] },
  shareUrl: {
    help: "The page that share links open.",
    apply: (_, value) => value && shareTarget(value),
    notIn: ["link", "embed"],
  },
  thinking: {
    help: "Whether a chat model with a switch for that thinks before it answers.",
    type: THINKING_VALUES,
    apply: applyThinking,
    turn: "first",
    read: ({ main }) => writeThinking(sourceOf(main)).thinking,
    keepIn: withOrigin,
  },
  view: {
    help: "The view that it opens in. The plain one is for a first lesson.",
    type: VIEWS,
    takes: VIEWS,
    apply({ panels }, value) {
      panels.wantsPlain = value?.trim() === "plain";
    },
  },
  hide: { help: "What to leave out: logits, perplexity.", takes: Object.keys(DETAILS) },
  ...Object.fromEntries(OPTION_NAMES.map((name) => [name, ofOption(name)])),
  laneLength: {
    ...ofOption("laneLength"),
    read: (work) => String(laneLengthOf(work)),
    matters: (work) => work.lanes.length > 0 && laneLengthOf(work) > 0,
  },
} satisfies Record<string, Entry>;

export type Attribute = Control | OptionName | keyof typeof ENTRIES;
export type Attributes = Partial<Record<Attribute, string>>;

export const ATTRIBUTES = Object.keys(ENTRIES) as readonly Attribute[];

export const entryOf = (attribute: Attribute): Entry =>
  (ENTRIES as Record<string, Entry>)[attribute] as Entry;

export const attributesIn = (place: NonNullable<Entry["notIn"]>[number]): Attribute[] =>
  ATTRIBUTES.filter((attribute) => !entryOf(attribute).notIn?.includes(place));

/** What the widget holds now, which the reader may have changed. */
export function readAttribute(attribute: Attribute, given: Attributes, workspace?: Workspace) {
  const { read } = entryOf(attribute);
  return workspace && read ? read(workspace.work, workspace.library) : given[attribute];
}
