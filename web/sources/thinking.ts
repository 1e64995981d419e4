// The switch for thinking that some chat templates have.

import type { AnyEngine } from "../engine/api.ts";
import { describe } from "../engine/checks.ts";
import { failure } from "../strings/message.ts";
import type { ModelSpec, Source } from "./source.ts";

/** Undefined leaves it to the model's template. */
export type Thinking = boolean | undefined;

export const THINKING_VALUES = ["on", "off"] as const;

export function readThinking(text: string | undefined, field = "thinking"): Thinking {
  if (text === undefined) return undefined;
  if (THINKING_VALUES.some((each) => each === text.trim())) return text.trim() === "on";
  const values = { attribute: "thinking", list: THINKING_VALUES.join(", "), value: describe(text) };
  throw failure("takesOnly", values, field);
}

export const thinkingOf = ({ spec }: Source): Thinking => (spec as ModelSpec).thinking;

/** As an attribute or a lane has it. */
export function writeThinking(source: Source): { thinking?: string } {
  const thinking = thinkingOf(source);
  return thinking === undefined ? {} : { thinking: thinking ? "on" : "off" };
}

/** Undefined if the model has no switch. */
export function thinksUnasked(engine: AnyEngine): boolean | undefined {
  if (!engine.subwords?.hasThinking) return undefined;
  return engine.chat("?").ids.join() === engine.chat("?", { thinking: true }).ids.join();
}
