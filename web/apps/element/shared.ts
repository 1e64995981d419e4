// What all widgets on a page have in common: engines and add-ons.

import type { Engine } from "../../engine/api.ts";
import { load } from "../../engine/index.ts";

export const ADD_ON_ARRIVED = "tokenstep-recorded";

const engines = new Map<string, Promise<Engine>>();

/** One engine, and so one copy of the weights, for each model. The empty address is the built-in. */
export function sharedEngine(address = ""): Promise<Engine> {
  const engine = engines.get(address) ?? load(address ? { model: address } : {});
  engines.set(address, engine);
  engine.catch(() => engines.delete(address));
  return engine;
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
