// A figure or a quiz hides the fields where an author would see what became of the set-up.

import { readDraft } from "../../sources/typed.ts";
import type { Notice } from "../../ui/feature.ts";
import { inOwnWords } from "../../ui/own-words.ts";
import { attributeOf, FIELDS, slidersOf } from "../../workspace/controls.ts";
import type { Widget } from "./widget.ts";

export function remarksOn(widget: Widget): Notice[] {
  const { workspace, settings, figure, t } = widget;
  const { draft, isEditing, main } = workspace.work;
  const hasEditor = figure && widget.isOffered("source");
  const ofTable = isEditing && !hasEditor ? readDraft(draft).notices : [];
  const mayChangeMode =
    [settings.mode, settings.lanes, settings.beside].some(Boolean) ||
    figure?.some((name) => ["modes", "settings", "compare"].includes(name));
  const unused = FIELDS.filter(
    (field) =>
      field.slider && field.control in settings && !slidersOf(main.controls.mode).includes(field),
  );
  return [
    ...ofTable.map((text) => inOwnWords(text, t)),
    ...(mayChangeMode ? [] : unused).map(({ control }) =>
      t("needsMode", { attribute: attributeOf(control), mode: main.controls.mode }),
    ),
  ].map((text) => ({ text }));
}
