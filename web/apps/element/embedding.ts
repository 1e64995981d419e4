// The attributes that would set up a widget like this one, and what they cannot say.

import { addOnFile } from "../../sources/add-ons.ts";
import { CHOICES, writeTable } from "../../sources/tables/table.ts";
import type { Embedding } from "../../ui/feature.ts";
import { sourceName } from "../../ui/models.ts";
import { choiceOf } from "../../workspace/actions/tables.ts";
import { attributeOf, controlsInUse, DEFAULT_CONTROLS } from "../../workspace/controls.ts";
import { laneName } from "../../workspace/records/replay.ts";
import { hasDraws, tracksOf } from "../../workspace/work.ts";
import { readSetting } from "./attributes.ts";
import { isControl, SETTINGS, type Setting } from "./settings.ts";
import type { Widget } from "./widget.ts";

function attributesOf(widget: Widget): Record<string, string> {
  const { work, run } = widget.workspace;
  const { controls } = work.main;
  const inUse: string[] = ["mode", "seed", ...controlsInUse(controls)];
  const matters = (setting: Setting): boolean => {
    if (isControl(setting))
      return inUse.includes(setting) || controls[setting] !== DEFAULT_CONTROLS[setting];
    if (setting === "source") return choiceOf(work) !== "model";
    return setting !== "shareUrl" && setting !== "addOns";
  };
  const entries = ["prompt" as const, ...SETTINGS]
    .filter(matters)
    .map((setting) => [attributeOf(setting), readSetting(widget, setting)]);
  // No attribute picks a column or a position, so the tag gets the table that they gave.
  const { table, draft } = run.origin.source;
  const hasPicks = CHOICES.some((choice) => choice !== "reading" && draft?.[choice] !== undefined);
  return {
    ...Object.fromEntries(entries.filter(([, value]) => value !== undefined)),
    ...(table && hasPicks && { table: writeTable(table), reading: table.reading }),
    ...(run.origin.source.addOn && { "add-ons": "./" }),
  };
}

function omissionsOf({ workspace, settings, t }: Widget): string[] {
  const { work, run, library } = workspace;
  const { source } = run.origin;
  const isFromDisk = source.isLive && source !== library.defaultModel;
  const ofLanes = work.lanes.map(({ run: { origin } }, index) => {
    const values = { lane: laneName(index), name: sourceName(origin.source, t) };
    return origin.source.isLive && origin.source !== source && t("omitsLaneModel", values);
  });
  return [
    isFromDisk && t("omitsModel", { name: sourceName(source, t) }),
    ...ofLanes,
    settings.model !== undefined && t("needsModel", { file: settings.model }),
    source.addOn && t("needsAddOn", { file: addOnFile(source.addOn) }),
    hasDraws(tracksOf(work)) && t("omitsText"),
  ].filter((text) => typeof text === "string");
}

export function embeddingOf(widget: Widget, lang = "en"): Embedding {
  const page = widget.settings.shareUrl?.replace(/#.*/s, "") ?? "";
  const framePage = /^https?:/.test(page) ? page : "tokenstep.html";
  const attributes = { ...attributesOf(widget), ...(lang !== "en" && { lang }) };
  return { attributes, framePage, omissions: omissionsOf(widget) };
}
