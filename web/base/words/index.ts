import * as core from "./core.ts";
import * as derived from "./derived.ts";
import * as grading from "./grading.ts";
import * as lead from "./lead.ts";
import * as models from "./models.ts";
import * as python from "./python.ts";
import * as tables from "./tables.ts";
import * as views from "./views.ts";

export const MESSAGES = {
  ...tables.MESSAGES,
  ...grading.MESSAGES,
  ...core.MESSAGES,
  ...python.MESSAGES,
  ...models.MESSAGES,
  ...views.MESSAGES,
  ...derived.MESSAGES,
  ...lead.MESSAGES,
};
export const LABELS = {
  ...tables.LABELS,
  ...grading.LABELS,
  ...core.LABELS,
  ...python.LABELS,
  ...models.LABELS,
  ...views.LABELS,
  ...derived.LABELS,
  ...lead.LABELS,
};
export const SPANISH = {
  ...tables.SPANISH,
  ...grading.SPANISH,
  ...core.SPANISH,
  ...python.SPANISH,
  ...models.SPANISH,
  ...views.SPANISH,
  ...derived.SPANISH,
  ...lead.SPANISH,
};
export const CHINESE = {
  ...tables.CHINESE,
  ...grading.CHINESE,
  ...core.CHINESE,
  ...python.CHINESE,
  ...models.CHINESE,
  ...views.CHINESE,
  ...derived.CHINESE,
  ...lead.CHINESE,
};
