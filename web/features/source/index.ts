import { readDraft } from "../../sources/typed.ts";
import { feature } from "../../ui/feature.ts";
import { sourceNote } from "../../ui/models.ts";
import {
  draftError,
  editTable,
  returnToOwnTable,
  shownDraft,
} from "../../workspace/actions/tables.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type EditorProps, type SourceProps, sourceView } from "./view.ts";

function editorOf(workspace: Workspace): EditorProps | undefined {
  const { work, run } = workspace;
  const { table } = run.origin.source;
  if (!table && !work.isEditing) return undefined;
  const draft = shownDraft(work);
  return {
    text: draft.text,
    reading: draft.reading ?? table?.reading,
    error: draftError(work),
    notices: work.isEditing ? readDraft(draft).notices : [],
    onText(text, isPasted) {
      // A choice made with the switch lasts through small edits, but not into a pasted table.
      const reading = work.isEditing && !isPasted && text !== "" ? draft.reading : undefined;
      const burst = workspace.gestures.typed("table", shownDraft(workspace.work).text, text);
      editTable(workspace, { text, reading }, burst);
    },
    onReading: (reading) => editTable(workspace, { text: draft.text, reading }),
  };
}

export const source = feature(
  (host) => (): SourceProps => {
    const { workspace, t } = host;
    return {
      editor: editorOf(workspace),
      note: workspace.work.isEditing ? t("tableNote") : sourceNote(workspace.run.origin.source, t),
      isLocked: host.isLocked("source"),
      onType: () => returnToOwnTable(workspace),
      onFile: (file, kind) => host.openFile(file, kind),
    };
  },
  sourceView,
);
