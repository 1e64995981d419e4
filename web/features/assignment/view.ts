import { html, nothing, type TemplateResult } from "lit";
import type { Translate } from "../../strings/translate.ts";
import { button, hint, proseField } from "../../ui/controls/basics.ts";
import { errorLine, noticeLine } from "../../ui/controls/notices.ts";
import { type CorpusNote, corpusNoteView } from "../../ui/export/corpus-note.ts";
import { type Output, outputView } from "../../ui/export/text-box.ts";
import type { Brief } from "../../workspace/work.ts";

export interface AssignmentProps {
  brief: Brief;
  /** The source and the settings, in words. */
  settings: string[];
  problem: string | undefined;
  corpora: CorpusNote | undefined;
  isOnDisk: boolean;
  output: Output | undefined;
  onType(field: keyof Brief, text: string): void;
  onSave(): void;
  onCopyLink(): void;
  onTry(): void;
}

export function assignmentView(props: AssignmentProps, t: Translate): TemplateResult {
  const { brief, problem } = props;
  const field = (name: keyof Brief, rows: number): TemplateResult =>
    proseField(name, t(`brief-${name}`), brief[name], rows, (text) => props.onType(name, text));
  return html`${hint(t("assignmentHint", { setUp: props.settings.join(t("comma")) }))}
    ${field("task", 3)}${field("questions", 4)}<div class="grid">${field("steps", 1)}</div>
    ${problem ? errorLine(problem) : nothing}${corpusNoteView(props.corpora, t)}
    <div class="buttons">${button(t("saveAssignment"), props.onSave, !!problem)}
      ${button(t("copyAssignment"), props.onCopyLink, !!problem)}
      ${button(t("tryAssignment"), props.onTry, !!problem)}</div>
    ${props.isOnDisk ? noticeLine(t("linkOnDisk")) : nothing}${outputView("assignment-output", props.output, 2, t)}${hint(t("gradingHint"))}`;
}
