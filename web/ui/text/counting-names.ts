// What the ways of counting are called, and which are on offer.

import { type Counting, UNITS } from "../../sources/counting.ts";
import type { Translate } from "../../strings/translate.ts";
import type { Option } from "../controls/basics.ts";
import { exact } from "./numbers.ts";

type Smoothing = Counting["smoothing"];

const USUAL_ADDED = [0, 0.01, 0.1, 0.5, 1];

export const unitOptions = (t: Translate): Option<Counting["unit"]>[] =>
  UNITS.map((unit) => [unit, t(`unit-${unit}`)]);

export function smoothingName(smoothing: Smoothing, t: Translate): string {
  if (smoothing === "interpolated") return t("interpolated");
  return smoothing === 0 ? t("noSmoothing") : t("addK", { k: exact(smoothing) });
}

/** An author may have `chosen` one that is not usual. */
export function smoothingOptions(chosen: Smoothing, t: Translate): Option<Smoothing>[] {
  const added = new Set(chosen === "interpolated" ? USUAL_ADDED : [...USUAL_ADDED, chosen]);
  const all: Smoothing[] = [...[...added].sort((a, b) => a - b), "interpolated"];
  return all.map((each) => [each, smoothingName(each, t)]);
}
