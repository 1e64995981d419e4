// For a panel that has nothing to show of the source in use: one click to the page's own model.

import { html, nothing } from "lit";
import { chooseSource } from "../../workspace/actions/sources.ts";
import type { Host } from "../host.ts";
import { lockedPrompt, sourceName } from "../text/source-names.ts";
import { button } from "./basics.ts";

export type ForWay = "author" | "panels";

export type WayToModel = { label: string; take(): void } | undefined;

/** Only where the reader could choose that model from the menu of sources. */
export function wayToModel(host: Host<ForWay>): WayToModel {
  const { workspace, author, panels, t } = host;
  const { defaultModel } = workspace.library;
  const isOffered = !author.figure && panels.isOffered("source") && !author.isLocked("source");
  const isInUse =
    defaultModel.engine === workspace.run.origin.source.engine &&
    workspace.run.origin.source.readsText;
  if (!isOffered || isInUse || defaultModel.problem) return undefined;
  return {
    label: t("useSource", { name: sourceName(defaultModel, t) }),
    take: () => chooseSource(workspace, "model", lockedPrompt(host)),
  };
}

export const wayView = (way: WayToModel): unknown =>
  way ? html`<div class="toolbar">${button(way.label, way.take)}</div>` : nothing;
