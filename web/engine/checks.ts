// Checks of JavaScript types and sizes. The C++ core checks the ranges of the sampler's values.

import type { Prompt } from "./api.ts";
import { LARGEST_SEED, LONGEST_PROMPT } from "./limits.ts";

const LONGEST_NAME = 40;

export function describe(value: unknown): string {
  if (typeof value === "string") {
    return JSON.stringify(value.length > LONGEST_NAME ? `${value.slice(0, LONGEST_NAME)}…` : value);
  }
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value).slice(0, LONGEST_NAME);
  if (Array.isArray(value)) return "an array";
  return isPlainObject(value) ? "an object" : `a ${tagOf(value)}`;
}

export function refuse(argument: string, allowed: string, value: unknown): never {
  throw new Error(`${argument} must be ${allowed}; got ${describe(value)}.`);
}

// Tags, unlike instanceof, also work for values from another frame.
export function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return tagOf(value) === "Object";
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

export function checkPrompt(prompt: unknown, vocabulary: number): Prompt {
  if (Array.isArray(prompt) || ArrayBuffer.isView(prompt)) {
    return checkIds("prompt", prompt, vocabulary);
  }
  if (typeof prompt !== "string") {
    throw new Error(`prompt must be a string; got ${describe(prompt)}. An array of ids works too.`);
  }
  if (prompt.length > LONGEST_PROMPT) {
    refuse("prompt", `at most ${LONGEST_PROMPT} characters long`, prompt.length);
  }
  return prompt;
}

export function checkIds(argument: string, value: unknown, vocabulary: number): ArrayLike<number> {
  const ids = checkNumbers(argument, value, LONGEST_PROMPT);
  // Any other array could change on its way into the core's 32 bits. The core checks these itself.
  if (ids instanceof Uint32Array) return ids;
  const each = `Each id in ${argument}`;
  for (let i = 0; i < ids.length; i++) checkIndex(each, ids[i], vocabulary - 1);
  return ids;
}

/** The core knows which names are allowed, and lists them when it refuses one. */
export function checkName(argument: string, name: unknown): string {
  return typeof name === "string"
    ? name.slice(0, LONGEST_NAME)
    : `<${argument}: ${describe(name)}>`;
}

export function checkNumber(argument: string, value: unknown): number {
  return typeof value === "number" ? value : refuse(argument, "a number", value);
}

/** The core has its own, lower limits. This one bounds what is copied into it. */
const LONGEST_TEXT = 100_000;

export function checkText(argument: string, value: unknown): string {
  if (typeof value !== "string") refuse(argument, "a string", value);
  if (value.length > LONGEST_TEXT) refuse(argument, "much shorter", value.length);
  // Half of a surrogate pair has no UTF-8.
  if (/\p{Cs}/u.test(value)) throw new Error(`${argument} is not well-formed text.`);
  return value;
}

export function checkIndex(argument: string, value: unknown, largest: number): number {
  const isValid = typeof value === "number" && Number.isInteger(value) && value >= 0;
  if (isValid && value <= largest) return value;
  return refuse(argument, `a whole number from 0 to ${largest}`, value);
}

export function checkSeed(seed: unknown): bigint {
  const isInteger =
    typeof seed === "bigint" ||
    Number.isSafeInteger(seed) ||
    (typeof seed === "string" && /^\d{1,40}$/.test(seed));
  const value = isInteger ? BigInt(seed as bigint | number | string) : -1n;
  if (value >= 0n && value <= LARGEST_SEED) return value;
  const hint =
    Number(typeof seed === "number" && seed) >= 2 ** 53 ? ", as a bigint or a string" : "";
  return refuse("seed", `a whole number from 0 to ${LARGEST_SEED}${hint}`, seed);
}

export function checkNumbers(argument: string, value: unknown, most: number): ArrayLike<number> {
  const isTyped = ArrayBuffer.isView(value) && /^(Float|Int|Uint)/.test(tagOf(value));
  if (!isTyped && !Array.isArray(value)) refuse(argument, "an array of numbers", value);
  const numbers = value as ArrayLike<number>;
  if (numbers.length > most) refuse(argument, `at most ${most} numbers long`, numbers.length);
  for (let i = 0; !isTyped && i < numbers.length; i++) {
    if (typeof numbers[i] !== "number") refuse(`${argument}[${i}]`, "a number", numbers[i]);
  }
  return numbers;
}

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (const [i, letter] of [...a].entries()) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const replace = (row[j] ?? 0) + (letter === b[j] ? 0 : 1);
      next.push(Math.min(replace, (row[j + 1] ?? 0) + 1, (next[j] ?? 0) + 1));
    }
    row = next;
  }
  return row[b.length] ?? 0;
}

function nearestKey(key: string, known: readonly string[]): string | undefined {
  const plain = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, "");
  const typed = plain(key.slice(0, LONGEST_NAME));
  const distance = (name: string): number =>
    typed.length > 3 && plain(name).startsWith(typed) && plain(name) !== typed
      ? 1
      : editDistance(typed, plain(name));
  const [nearest] = [...known].sort((a, b) => distance(a) - distance(b));
  return nearest && distance(nearest) <= typed.length / 2.5 ? nearest : undefined;
}

/** Refuses anything but an object with known keys. Undefined counts as an empty object. */
export function checkKeys(
  argument: string,
  value: unknown,
  known: readonly string[],
): Record<string, unknown> {
  if (value === undefined) return {};
  if (!isPlainObject(value)) refuse(argument, "an object", value);
  const unknown = Object.keys(value).find((key) => !known.includes(key));
  if (unknown === undefined) return value;
  const nearest = nearestKey(unknown, known);
  const help = nearest ? `Did you mean "${nearest}"?` : `The keys are ${known.join(", ")}.`;
  throw new Error(`${argument} has an unknown key ${describe(unknown)}. ${help}`);
}
