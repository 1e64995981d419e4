import type { Translate } from "../../strings/translate.ts";
import { whole } from "./numbers.ts";

/** Roughly, since it is a guess. */
export function duration(seconds: number, t: Translate): string {
  if (seconds < 50) return t("aboutSeconds", { count: 5 * Math.max(1, Math.round(seconds / 5)) });
  if (seconds < 90) return t("aboutAMinute");
  if (seconds < 5400) return t("aboutMinutes", { count: Math.round(seconds / 60) });
  return t("aboutHours", { count: whole(Math.round(seconds / 3600)) });
}
