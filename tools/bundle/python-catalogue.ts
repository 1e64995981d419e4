// The descriptors and limits as a Python module, so that editors and mypy know every keyword.

import { attributesIn, entryOf } from "../../web/apps/element/attributes/table.ts";
import {
  MODES,
  PARAMETERS,
  type Parameter,
  parametersOf,
  RUNTIMES,
} from "../../web/engine/catalogue.ts";
import { DEFAULT_HUB, HUB_NAME, HUB_PAGE } from "../../web/engine/hub-name.ts";
import * as limits from "../../web/engine/limits.ts";
import { WORDS_MODEL } from "../../web/sources/words.ts";
import { ENGINE } from "../../web/strings/messages/engine.ts";
import { attributeOf, DEFAULT_CONTROLS, FIELDS } from "../../web/workspace/controls.ts";
import { ROOM } from "../../web/workspace/records/corpora.ts";
import { LARGEST_RECORD } from "../../web/workspace/records/format.ts";
import { MOST_STEPS } from "../../web/workspace/run.ts";
import { DEFAULT_PROMPT } from "../../web/workspace/work.ts";

const TYPES = {
  number: "float",
  bias: "Mapping[str, float] | Mapping[int, float]",
  names: "Sequence[str]",
  text: "str",
  texts: "str | Sequence[str]",
  tokens: "str | Sequence[str | int]",
};

/** Those that take more in Python than a text. */
const OF_ATTRIBUTES: Record<string, string> = {
  corpus: "str | PathLike[str]",
  smoothing: "float | str",
  training: "str | Mapping[str, int]",
};

const NUMBERS: Record<string, string> = { integer: "int", number: "float" };

type Entry = [name: string, type: string, help: string];

const snake = (name: string): string => attributeOf(name).replaceAll("-", "_");

function literal(value: unknown): string {
  if (value === null) return "None";
  if (value === Infinity) return 'float("inf")';
  if (typeof value === "boolean") return value ? "True" : "False";
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (typeof value !== "object") return JSON.stringify(value);
  const pairs = Object.entries(value).map(([key, each]) => `"${snake(key)}": ${literal(each)}`);
  return `{${pairs.join(", ")}}`;
}

const typeOf = ({ type, choices }: Parameter): string =>
  type === "choice" ? `Literal${literal(choices)}` : TYPES[type];

const typedDict = (name: string, entries: Entry[]): string =>
  `class ${name}(TypedDict, total=False):\n${entries
    .map(([key, type, help]) => `    ${snake(key)}: ${type} | None\n    ${JSON.stringify(help)}\n`)
    .join("")}`;

export function pythonCatalogue(): string {
  const named = PARAMETERS.flatMap((each) =>
    [each.key, each.alias].filter(Boolean).map((name) => [name, each] as const),
  );
  const others = attributesIn("python").flatMap((name): Entry[] => {
    const { turn, type, help } = entryOf(name);
    const own = OF_ATTRIBUTES[name] ?? NUMBERS[String(type)] ?? TYPES.texts;
    return turn === "controls" ? [] : [[name, own, help]];
  });
  const settings: Entry[] = [
    ["mode", "Mode", "The sampling method"],
    ["seed", "int | str", "From 0 to 2^64 - 1"],
    ["lang", "str", "Chooses a translation"],
    ...FIELDS.map((each): Entry => [each.control, `${typeOf(each)} | str`, each.help]),
    ...others,
  ];
  const params = named.map(([name, each]): Entry => [name, typeOf(each), each.help]);
  const types = FIELDS.map(({ control, type }) => [control, type]);
  const ignored = MODES.map((mode) => {
    const idle = FIELDS.filter((each) => each.slider && !parametersOf(mode).includes(each));
    return `"${mode}": ${literal(idle.map(({ control }) => snake(control)))}`;
  });
  const runtimes = RUNTIMES.map(({ name, profile }) => `"${name}": ${literal(profile)}`);
  return `"""Written by the build, from the core's descriptors."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, Literal, TypedDict

${Object.entries(limits)
  .map(([name, value]) => `${name} = ${value}`)
  .join("\n")}
MOST_DRAWS = ${MOST_STEPS}
LARGEST_RECORD = ${LARGEST_RECORD}
WORDS_SHA256 = ${literal(WORDS_MODEL.sha256)}
ROOM_IN_RECORD = ${ROOM.record}
ROOM_IN_HOMEWORK = ${ROOM.link}
DEFAULT_HUB = ${literal(DEFAULT_HUB)}
HUB_NAME = ${literal(HUB_NAME.source)}
HUB_PAGE = ${literal(HUB_PAGE.source)}
DEFAULT_PROMPT = ${literal(DEFAULT_PROMPT)}
DEFAULT_MODE = ${literal(DEFAULT_CONTROLS.mode)}

Mode = Literal${literal(MODES)}

${typedDict("Params", params)}
${typedDict("Settings", settings)}
ATTRIBUTES = tuple(Settings.__annotations__)
CONTROLS = ${literal(Object.fromEntries(FIELDS.map(({ control, key }) => [control, snake(key)])))}
"The keyword of each setting that is a param."
TYPES = ${literal(Object.fromEntries(types))}
"The type of each of those."
NUMERIC = ${literal(others.filter(([, type]) => /^(int|float)/.test(type)).map(([name]) => snake(name)))}
"The other settings that take a number."
IN_RECORD = ${literal(
    attributesIn("python")
      .filter((name) => entryOf(name).read)
      .map(snake),
  )}
"The settings that a run record holds."
IGNORED = {${ignored.join(", ")}}
"The settings that each mode does not use."
RUNTIMES: dict[str, dict[str, Any]] = {${runtimes.join(", ")}}
MESSAGES = ${JSON.stringify(ENGINE)}
`;
}
