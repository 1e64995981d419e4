// What all widgets on a page have in common: the built-in model and add-ons.

import type { Engine } from "../../engine/api.ts";
import { load } from "../../engine/index.ts";

export const ADD_ON_ARRIVED = "tokenstep-recorded";

let builtIn: Promise<Engine> | undefined;

/** The built-in model's one engine. */
export function sharedEngine(): Promise<Engine> {
  builtIn ??= load().catch((error) => {
    builtIn = undefined;
    throw error;
  });
  return builtIn;
}

const scripts = new Map<string, Promise<unknown>>();

/** A script, unlike fetch, also works from file://. Widgets that ask at once share one download. */
export function loadScript(address: string): Promise<unknown> {
  const loading =
    scripts.get(address) ??
    new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement("script"), { src: address });
      script.addEventListener("load", resolve);
      script.addEventListener("error", reject);
      document.head.append(script);
    }).finally(() => scripts.delete(address));
  scripts.set(address, loading);
  return loading;
}
