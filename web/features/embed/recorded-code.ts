// The embed code, once saved logits stand in for the model.

import type { Recording } from "../../sources/add-ons.ts";
import type { Translate } from "../../strings/translate.ts";
import type { Embedding } from "../../ui/host.ts";
import { attributeOf, CONTROLS } from "../../workspace/controls.ts";
import { readLaneList } from "../../workspace/lane-list.ts";
import { readDifference } from "../../workspace/second-table.ts";

const READING_TEXT = ["pattern", "stop"];
const SETTINGS: string[] = CONTROLS.filter((name) => !READING_TEXT.includes(attributeOf(name)));
const OF_LOOKS = ["show", "rows", "panels", "open", "locked", "theme", "lang"];

/** Whether it does something that only a live model can. */
function needsModel([name, value]: [string, string]): boolean {
  if (name !== "lanes" && name !== "beside") return READING_TEXT.includes(name) && value !== "";
  try {
    const lists = name === "lanes" ? readLaneList(value) : [readDifference(value) ?? {}];
    return lists.flatMap(Object.keys).some((key) => !SETTINGS.includes(key));
  } catch {
    return true; // The widget says what is wrong with it.
  }
}

const CARRIED = [...SETTINGS.map(attributeOf), ...OF_LOOKS, "lanes", "beside"];

export function onRecording(live: Embedding, { id, tables }: Recording, t: Translate): Embedding {
  const entries = Object.entries(live.attributes);
  const kept = entries.filter((entry) => CARRIED.includes(entry[0]) && !needsModel(entry));
  const lost = entries.filter(needsModel).map(([name]) => name);
  return {
    attributes: { source: id, prompt: tables[0]?.prompt ?? "", ...Object.fromEntries(kept) },
    ofCorpus: undefined,
    framePage: live.framePage,
    omissions: lost.length > 0 ? [t("omitsLiveOnly", { list: lost.join(t("comma")) })] : [],
  };
}
