// The translations that ship, both by a language model, and how a language tag finds one.

import type { Translation } from "../translate.ts";
import SPANISH from "./es.json" with { type: "json" };
import CHINESE from "./zh.json" with { type: "json" };

export const TRANSLATIONS: Record<string, Translation> = { "es-Latn": SPANISH, "zh-Hans": CHINESE };

/** `name` has the script, and picks a translation. `locale` has the region, for the decimal point. */
export function readTag(tag: string): { name: string; locale: string } | undefined {
  try {
    // Some course platforms write es_MX.
    const locale = new Intl.Locale(tag.trim().replaceAll("_", "-"));
    const { language, script } = locale.maximize();
    return { name: `${language}-${script}`, locale: locale.baseName };
  } catch {
    return undefined;
  }
}

/** Where tokenstep.html looks for a language that does not ship. */
export function languageFile(tag: string): string | undefined {
  const language = readTag(tag)?.name.split("-")[0];
  return language && language !== "en" ? `tokenstep-${language}.js` : undefined;
}
