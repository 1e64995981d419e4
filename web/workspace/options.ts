// What the panels are set to. Each option is declared once here, which gives it an attribute, a
// property, a lock, and its place in links, the embed code and Python.

import { checkSeed, refuse } from "../engine/checks.ts";
import { readNumber } from "../sources/spelling.ts";
import { readWhole } from "../sources/whole-numbers.ts";
import { type Message, message, messageOf } from "../strings/message.ts";
import type { StringKey } from "../strings/translate.ts";
import { attributeOf } from "./controls.ts";
import { MOST_STEPS } from "./run.ts";
import { NUMERIC_FIELDS, readValues } from "./tries/values.ts";

export interface PanelOption<Value = unknown> {
  /** What an editor shows. */
  help: string;
  /** What a lock or an Undo calls it. */
  label: StringKey;
  /** Its text until someone sets it. */
  usual: string;
  /** Without one, it is any text. */
  type?: "integer" | "number" | readonly string[];
  /** It only chooses what to look at, so `locked="all"` leaves it to the reader. */
  isViewpoint?: boolean;
  /** Throws a message that names `attribute` and its limits. */
  read(text: string, attribute: string): Value;
}

type Range = { least: number; most: number };

const wholeIn = (range: Range) => ({
  ...range,
  type: "integer" as const,
  read: (text: string, attribute: string): number => readWhole(attribute, text, range),
});

const numberIn = (range: Range) => ({
  ...range,
  type: "number" as const,
  read(text: string, attribute: string): number {
    const value = readNumber(text) ?? Number.NaN;
    const isInRange = value >= range.least && value <= range.most;
    return isInRange ? value : refuse(attribute, message("fromTo", range), text);
  },
});

/** Blank leaves the number to the panel, which knows the source. */
const wholeOrBlank = (range: Range) => ({
  ...wholeIn(range),
  usual: "",
  read: (text: string, attribute: string): number | undefined =>
    text.trim() === "" ? undefined : readWhole(attribute, text, range),
});

/** The first is the usual one. */
const oneOf = (...names: [string, ...string[]]) => ({
  usual: names[0],
  type: names.filter(Boolean),
  read: (text: string, attribute: string): string =>
    names.includes(text)
      ? text
      : refuse(attribute, message("oneOf", { list: names.filter(Boolean).join(", ") }), text),
});

const LONGEST_TEXT = 500;

const ANY_TEXT = {
  usual: "",
  read: (text: string, attribute: string): string =>
    text.length <= LONGEST_TEXT
      ? text
      : refuse(attribute, message("atMostCharacters", { limit: LONGEST_TEXT }), text.length),
};

export const OPTIONS = {
  beamWidth: {
    help: "How many texts a beam search keeps: 1 to 8.",
    label: "beamWidth",
    usual: "3",
    ...wholeIn({ least: 1, most: 8 }),
  },
  beamLength: {
    help: "How many tokens a beam search adds: 1 to 200.",
    label: "beamTokens",
    usual: "12",
    ...wholeIn({ least: 1, most: 200 }),
  },
  lengthPenalty: {
    help: "A beam's score is divided by its length to this power: -10 to 10.",
    label: "lengthPenalty",
    usual: "0",
    ...numberIn({ least: -10, most: 10 }),
  },
  beamAfter: {
    help: "How many of the drawn tokens a beam search goes on from, where there are so many.",
    label: "beamAfter",
    usual: "0",
    ...wholeIn({ least: 0, most: MOST_STEPS }),
  },
  lookahead: {
    help: "How many tokens a draft guesses in each round of speculation: 1 to 16.",
    label: "lookahead",
    usual: "4",
    ...wholeIn({ least: 1, most: 16 }),
  },
  attentionLayer: {
    help: "The layer whose attention is shown, from 1. With 0, it is the mean of all.",
    label: "layer",
    usual: "0",
    isViewpoint: true,
    ...wholeIn({ least: 0, most: 1000 }),
  },
  attentionHead: {
    help: "The head whose attention is shown, from 1. With 0, it is the mean of all.",
    label: "head",
    usual: "0",
    isViewpoint: true,
    ...wholeIn({ least: 0, most: 1000 }),
  },
  tries: {
    help: "How many runs to try, from the seed and those after it: 1 to 1000.",
    label: "tries",
    ...wholeOrBlank({ least: 1, most: 1000 }),
  },
  length: {
    help: "The most tokens of each try: 1 to 500.",
    label: "tryLength",
    ...wholeOrBlank({ least: 1, most: 500 }),
  },
  expect: {
    help: "A try is right if it contains this, in any case.",
    label: "expectAs",
    ...ANY_TEXT,
  },
  expectAs: {
    help: "Whether expect is a text, or a pattern that some part of a try must match.",
    label: "expectAs",
    ...oneOf("text", "pattern"),
  },
  groupBy: {
    help: "A pattern whose first match is a try's answer. Without one, that is its whole text.",
    label: "groupBy",
    isViewpoint: true,
    ...ANY_TEXT,
  },
  among: {
    help: "How many tries to choose among, which is the k of pass@k: 1 to 100.",
    label: "among",
    isViewpoint: true,
    usual: "5",
    ...wholeIn({ least: 1, most: 100 }),
  },
  vary: {
    help: "A numeric setting to try at several values.",
    label: "vary",
    ...oneOf("", ...NUMERIC_FIELDS.map(({ control }) => attributeOf(control))),
  },
  varyValues: {
    help: "Up to 8 values of that setting, with spaces between them.",
    label: "varyValues",
    usual: "",
    read: readValues,
  },
  varyChosen: {
    help: "The value whose answers are shown. Without one, it is the nearest to the widget's own.",
    label: "varyChosen",
    usual: "",
    isViewpoint: true,
    read: (text: string, attribute: string): number | undefined => readValues(text, attribute)[0],
  },
  swept: {
    help: "What the variety plot varies: temperature, each method's own setting, or what the tries do.",
    label: "swept",
    isViewpoint: true,
    ...oneOf("", "temperature", "own", "tries"),
  },
  firstSeed: {
    help: "The tries start from this seed while the widget's own is among them. Opening a try sets it.",
    label: "firstSeed",
    usual: "",
    read(text: string): string | undefined {
      if (text !== "") checkSeed(text);
      return text || undefined;
    },
  },
  triesAfter: {
    help: "How many of the drawn tokens the tries go on from, where there are so many.",
    label: "triesAfter",
    usual: "0",
    ...wholeIn({ least: 0, most: MOST_STEPS }),
  },
  laneLength: {
    help: "How many tokens the lanes start with. With 0, they show a preview.",
    label: "laneLength",
    usual: "0",
    ...wholeIn({ least: 0, most: MOST_STEPS }),
  },
} satisfies Record<string, PanelOption>;

export type OptionName = keyof typeof OPTIONS;
type ValueOf<Name extends OptionName> = ReturnType<(typeof OPTIONS)[Name]["read"]>;
export type NumberOption = {
  [Name in OptionName]: ValueOf<Name> extends number ? Name : never;
}[OptionName];

/** Those that someone has set, as they were typed, so a bad one stays to be corrected. */
export type Options = Readonly<Partial<Record<OptionName, string | undefined>>>;

export const OPTION_NAMES = Object.keys(OPTIONS) as readonly OptionName[];

export const isOption = (name: string): name is OptionName => name in OPTIONS;

export const isViewpoint = (name: string): boolean =>
  isOption(name) && (OPTIONS[name] as PanelOption).isViewpoint === true;

export const optionText = (options: Options, name: OptionName): string =>
  options[name] ?? OPTIONS[name].usual;

/** Throws if its text is bad. */
export const readOption = <Name extends OptionName>(options: Options, name: Name): ValueOf<Name> =>
  OPTIONS[name].read(optionText(options, name), attributeOf(name)) as ValueOf<Name>;

export function optionProblem(options: Options, name: OptionName): Message | undefined {
  try {
    readOption(options, name);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** Its usual value while its text is bad. */
export const optionOf = <Name extends OptionName>(options: Options, name: Name): ValueOf<Name> =>
  readOption(optionProblem(options, name) ? {} : options, name);

export const differingOptions = (a: Options, b: Options): OptionName[] =>
  a === b ? [] : OPTION_NAMES.filter((name) => optionText(a, name) !== optionText(b, name));
