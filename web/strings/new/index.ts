import coreEs from "./core.es.json" with { type: "json" };
import * as core from "./core.ts";
import coreZh from "./core.zh.json" with { type: "json" };
import countsEs from "./counts.es.json" with { type: "json" };
import * as counts from "./counts.ts";
import countsZh from "./counts.zh.json" with { type: "json" };
import insideEs from "./inside.es.json" with { type: "json" };
import * as inside from "./inside.ts";
import insideZh from "./inside.zh.json" with { type: "json" };
import lessonEs from "./lesson.es.json" with { type: "json" };
import * as lesson from "./lesson.ts";
import lessonZh from "./lesson.zh.json" with { type: "json" };
import recordsEs from "./records.es.json" with { type: "json" };
import * as records from "./records.ts";
import recordsZh from "./records.zh.json" with { type: "json" };
import sourcesEs from "./sources.es.json" with { type: "json" };
import * as sources from "./sources.ts";
import sourcesZh from "./sources.zh.json" with { type: "json" };
import trainingEs from "./training.es.json" with { type: "json" };
import * as training from "./training.ts";
import trainingZh from "./training.zh.json" with { type: "json" };

export const NEW_LABELS = {
  ...core.LABELS,
  ...sources.LABELS,
  ...records.LABELS,
  ...inside.LABELS,
  ...counts.LABELS,
  ...training.LABELS,
  ...lesson.LABELS,
} as const;

export const NEW_MESSAGES = {
  ...core.MESSAGES,
  ...sources.MESSAGES,
  ...records.MESSAGES,
  ...inside.MESSAGES,
  ...counts.MESSAGES,
  ...training.MESSAGES,
  ...lesson.MESSAGES,
} as const;

export const NEW_ES = {
  ...coreEs,
  ...sourcesEs,
  ...recordsEs,
  ...insideEs,
  ...countsEs,
  ...trainingEs,
  ...lessonEs,
} as const;

export const NEW_ZH = {
  ...coreZh,
  ...sourcesZh,
  ...recordsZh,
  ...insideZh,
  ...countsZh,
  ...trainingZh,
  ...lessonZh,
} as const;
