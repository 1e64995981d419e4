// What all widgets on a page have in common: engines, add-ons and labels.

import type { Engine } from "../../engine/api.ts";
import { checkKeys, refuse } from "../../engine/checks.ts";
import { load } from "../../engine/index.ts";
import { ENGLISH, type Strings, translator } from "../../ui/strings.ts";

export const STRINGS_CHANGED = "tokenstep-strings";
export const ADD_ON_ARRIVED = "tokenstep-recorded";

const engines = new Map<string, Promise<Engine>>();

/** One engine, and so one copy of the weights, for each model. The empty address is the built-in. */
export function sharedEngine(address = ""): Promise<Engine> {
  const engine = engines.get(address) ?? load(address ? { model: address } : {});
  engines.set(address, engine);
  engine.catch(() => engines.delete(address));
  return engine;
}

/** A script, unlike fetch, also works from file://. */
export function loadScript(address: string): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: address });
    script.addEventListener("load", resolve);
    script.addEventListener("error", reject);
    document.head.append(script);
  });
}

export const strings: Strings = { ...ENGLISH };
export const t = translator(strings);
/** Another object after each change of `strings`. */
export let labels: object = {};

export function setStrings(replacements: Partial<Strings>): void {
  for (const [key, text] of Object.entries(
    checkKeys("strings", replacements, Object.keys(ENGLISH)),
  )) {
    if (typeof text !== "string") refuse(`strings.${key}`, "a string", text);
  }
  Object.assign(strings, replacements);
  labels = {};
  dispatchEvent(new Event(STRINGS_CHANGED));
}
