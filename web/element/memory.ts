// Keeps a widget's work in the tab's storage, so that a reload loses nothing.

import * as v from "valibot";
import { parseRecord, writeRecord } from "../records/format.ts";
import { CONTROLS } from "../runs/controls.ts";
import type { SourceEditor } from "../state/source-editor.ts";
import type { Workspace } from "../state/workspace.ts";

const controls = v.object(v.entriesFromList(CONTROLS, v.string()));

// Beside the record is what a record leaves out: text as it was typed, good or bad.
const saved = v.object({
  record: v.string(),
  controls: v.array(controls),
  draft: v.optional(
    v.object({ text: v.string(), reading: v.optional(v.picklist(["logits", "probabilities"])) }),
  ),
});

export function remember(key: string, workspace: Workspace, editor: SourceEditor): void {
  try {
    const state: v.InferInput<typeof saved> = {
      record: writeRecord(workspace.toRecord()),
      controls: [workspace.main, ...workspace.lanes].map((track) => track.controls),
      draft: editor.isEditing ? editor.draft : undefined,
    };
    sessionStorage.setItem(key, JSON.stringify(state));
  } catch {
    // A sandbox forbids storage, and storage can be full. The widget works without it.
  }
}

/** False if nothing usable was stored. */
export function recall(key: string, workspace: Workspace, editor: SourceEditor): boolean {
  try {
    const state = v.parse(saved, JSON.parse(sessionStorage.getItem(key) ?? "null"));
    void workspace.open(parseRecord(state.record), true);
    [workspace.main, ...workspace.lanes].forEach((track, i) => {
      workspace.setControls(state.controls[i] ?? {}, track);
    });
    if (state.draft) editor.edit(state.draft);
    workspace.inspect(workspace.run.tip);
    return true;
  } catch {
    return false;
  }
}
