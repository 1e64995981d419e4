// Checks of JavaScript types and sizes. The C++ core checks params, and the ranges of other values.

import leven from "leven";
import { failure, type Message, message } from "../strings/message.ts";
import type { Prompt } from "./api.ts";
import { LARGEST_SEED, LONGEST_PROMPT, MOST_LOGITS } from "./limits.ts";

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

const shown = (value: unknown): number | string =>
  typeof value === "number" ? value : describe(value);

/** What is at fault: an argument's name, or a message about a part of one. */
type Setting = string | Message;

export function refuse(
  setting: Setting,
  allowed: Message,
  value: unknown,
  field = typeof setting === "string" ? setting : setting.field,
): never {
  throw failure("mustBe", { setting, allowed, value: shown(value) }, field);
}

// Tags, unlike instanceof, also work for values from another frame.
export function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return tagOf(value) === "Object";
}

export function checkPrompt(prompt: unknown, vocabulary: number): Prompt {
  if (Array.isArray(prompt) || ArrayBuffer.isView(prompt)) {
    return checkIds("prompt", prompt, vocabulary);
  }
  if (typeof prompt !== "string") {
    throw failure("notPrompt", { setting: "prompt", value: shown(prompt) }, "prompt");
  }
  if (prompt.length > LONGEST_PROMPT) {
    refuse("prompt", message("atMostCharacters", { limit: LONGEST_PROMPT }), prompt.length);
  }
  return prompt;
}

export function checkNumber(argument: string, value: unknown): number {
  return typeof value === "number" ? value : refuse(argument, message("anyNumber"), value);
}

const isIndex = (value: unknown, most: number): value is number =>
  Number.isInteger(value) && (value as number) >= 0 && (value as number) <= most;

export function checkIndex(setting: Setting, value: unknown, most: number): number {
  if (isIndex(value, most)) return value;
  return refuse(setting, message("wholeFromTo", { least: 0, most }), value);
}

export function checkSeed(seed: unknown): bigint {
  const isInteger =
    typeof seed === "bigint" ||
    Number.isSafeInteger(seed) ||
    (typeof seed === "string" && /^\d{1,40}$/.test(seed));
  const value = isInteger ? BigInt(seed as bigint | number | string) : -1n;
  if (value >= 0n && value <= LARGEST_SEED) return value;
  const allowed = message("wholeFromTo", { least: 0, most: String(LARGEST_SEED) });
  const isRounded = typeof seed === "number" && seed >= 2 ** 53;
  return refuse("seed", isRounded ? message("asBigint", { allowed }) : allowed, seed);
}

/** An array or a typed array, each of whose items passes `check`. */
export function checkList<Item>(
  argument: string,
  value: unknown,
  most: number,
  check: (item: unknown) => Item,
): Item[] {
  const isTyped = ArrayBuffer.isView(value) && "length" in value;
  if (!isTyped && !Array.isArray(value)) refuse(argument, message("anyList"), value);
  const items = value as ArrayLike<unknown>;
  if (items.length > most) {
    const allowed = message("wholeFromTo", { least: 0, most });
    refuse(message("lengthOf", { setting: argument }, argument), allowed, items.length);
  }
  return Array.from(items, check);
}

export function checkNumbers(
  argument: string,
  value: unknown,
  limit = MOST_LOGITS,
): ArrayLike<number> {
  const isTyped = ArrayBuffer.isView(value) && /^(Float|Int|Uint)/.test(tagOf(value));
  if (!isTyped && !Array.isArray(value)) refuse(argument, message("numberArray"), value);
  const numbers = value as ArrayLike<number>;
  if (numbers.length > limit) refuse(argument, message("atMostNumbers", { limit }), numbers.length);
  for (let i = 0; !isTyped && i < numbers.length; i++) {
    if (typeof numbers[i] === "number") continue;
    refuse(`${argument}[${i}]`, message("anyNumber"), numbers[i], argument);
  }
  return numbers;
}

export function checkIndices(
  each: "eachId" | "eachOf",
  setting: string,
  numbers: ArrayLike<number>,
  most: number,
): ArrayLike<number> {
  // Any other array could change on its way into the core's 32 bits. The core checks these itself.
  if (numbers instanceof Uint32Array) return numbers;
  for (let i = 0; i < numbers.length; i++) {
    if (!isIndex(numbers[i], most))
      checkIndex(message(each, { setting }, setting), numbers[i], most);
  }
  return numbers;
}

export const checkIds = (argument: string, value: unknown, vocabulary: number): ArrayLike<number> =>
  checkIndices("eachId", argument, checkNumbers(argument, value, LONGEST_PROMPT), vocabulary - 1);

export function checkTokens(tokens: unknown): string[] {
  if (!Array.isArray(tokens)) refuse("tokens", message("stringArray"), tokens);
  if (tokens.length > MOST_LOGITS) refuse("tokens", message("muchShorter"), tokens.length);
  for (const token of tokens) {
    if (typeof token === "string") continue;
    refuse(message("eachOf", { setting: "tokens" }, "tokens"), message("anyString"), token);
  }
  return tokens;
}

/** The core has hints for params. These are for options, which may come before it has started. */
function nearestKey(key: string, known: readonly string[]): string | undefined {
  const plain = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, "");
  const typed = plain(key.slice(0, LONGEST_NAME));
  const distance = (name: string): number =>
    typed.length > 3 && plain(name).startsWith(typed) && plain(name) !== typed
      ? 1
      : leven(typed, plain(name));
  const [nearest] = [...known].sort((a, b) => distance(a) - distance(b));
  return nearest && distance(nearest) <= typed.length / 2.5 ? nearest : undefined;
}

/** Refuses anything but an object with known keys. Undefined counts as an empty object. */
export function checkKeys(
  name: string,
  value: unknown,
  known: readonly string[],
): Record<string, unknown> {
  if (value === undefined) return {};
  if (!isPlainObject(value)) refuse(name, message("anyObject"), value);
  const unknown = Object.keys(value).find((key) => !known.includes(key));
  if (unknown === undefined) return value;
  const [key, nearest] = [describe(unknown), nearestKey(unknown, known)];
  throw nearest
    ? failure("mistypedKey", { name, key, nearest: describe(nearest) }, name)
    : failure("unknownKey", { name, key, list: known.join(", ") }, name);
}

/** The options of what starts an instance: these keys, and three that all have. */
export function checkOptions(options: unknown, keys: readonly string[]): Record<string, unknown> {
  const given = checkKeys("options", options, [...keys, "simd", "signal", "onProgress"]);
  const { simd = true, signal, onProgress } = given;
  if (typeof simd !== "boolean")
    refuse("simd", message("eitherOf", { first: "true", second: "false" }), simd);
  if (signal !== undefined && tagOf(signal) !== "AbortSignal")
    refuse("signal", message("anySignal"), signal);
  if (onProgress !== undefined && typeof onProgress !== "function")
    refuse("onProgress", message("anyFunction"), onProgress);
  return given;
}
