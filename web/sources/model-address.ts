// A model as an author names it, before anything is known of its files.

import type { Precision } from "../engine/api.ts";
import { describe } from "../engine/checks.ts";
import { isHubName, readHubName, titleOf } from "../engine/hub-name.ts";
import { failure } from "../strings/message.ts";
import { type ModelSpec, modelSpecOf, type Source } from "./source.ts";

export const PRECISIONS = ["published", "8-bit"] as const satisfies Precision[];

export interface ModelAddress {
  /** Of a GGUF file, or a name at the hub. */
  readonly address: string;
  readonly precision: Precision;
}

export const keyOf = ({ address, precision }: ModelAddress): string => `${precision} ${address}`;

export const precisionOf = (source: Source): Precision =>
  modelSpecOf(source)?.precision ?? "published";

/** What a hub model that is not loaded will be called. Undefined for any other. */
export function hubTitleOf({ name, repository }: ModelSpec): string | undefined {
  try {
    return repository ? name : isHubName(name) ? titleOf(readHubName(name)) : undefined;
  } catch {
    return undefined;
  }
}

export const precisionIn = (text = "published"): Precision | undefined =>
  PRECISIONS.find((each) => each === text.trim());

/** Throws if it is none. `field` is the attribute that holds it. */
export function readPrecision(text: string | undefined, field = "precision"): Precision {
  const precision = precisionIn(text);
  if (precision) return precision;
  const values = { attribute: "precision", list: PRECISIONS.join(", "), value: describe(text) };
  throw failure("takesOnly", values, field);
}
