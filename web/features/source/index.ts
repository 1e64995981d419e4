import styles from "text:./styles.css";
import { readDraft } from "../../sources/typed.ts";
import { feature, type Host } from "../../ui/feature.ts";
import { sourceNote } from "../../ui/models.ts";
import {
  chooseColumn,
  choosePosition,
  chooseReading,
  editText,
} from "../../workspace/actions/table-choices.ts";
import {
  choiceOf,
  draftError,
  returnToOwnTable,
  shownDraft,
} from "../../workspace/actions/tables.ts";
import { type EditorProps, type SourceProps, sourceView } from "./view.ts";

function editorOf(host: Host): EditorProps | undefined {
  const { workspace } = host;
  const { work, run } = workspace;
  const { table } = run.origin.source;
  if (!table && !work.isEditing) return undefined;
  const draft = shownDraft(work);
  const { layout, notices = [] } = choiceOf(work) === "table" ? readDraft(draft) : {};
  return {
    text: draft.text,
    reading: draft.reading ?? table?.reading,
    error: draftError(work),
    notices,
    grid:
      work.isEditing && layout?.rows.length
        ? {
            ...layout,
            onColumn: (kind, index) => chooseColumn(workspace, kind, index),
            onPosition: (position) => choosePosition(workspace, position, host.isLocked("prompt")),
          }
        : undefined,
    onText: (text) => editText(workspace, text),
    onReading: (reading) => chooseReading(workspace, reading),
  };
}

export const source = feature(
  (host) => (): SourceProps => {
    const { workspace, t } = host;
    return {
      editor: editorOf(host),
      note: workspace.work.isEditing ? t("tableNote") : sourceNote(workspace.run.origin.source, t),
      isLocked: host.isLocked("source"),
      onType: () => returnToOwnTable(workspace),
      onFile: (file, kind) => host.openFile(file, kind),
      copies: host.models.kept.map(({ address, label }) => ({
        name: label,
        onForget: () => host.models.forget(address),
      })),
    };
  },
  sourceView,
  styles,
);
