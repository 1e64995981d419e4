import { html, nothing, type TemplateResult } from "lit";
import type { Report } from "../../grading/class.ts";
import type { Grade } from "../../grading/grade.ts";
import type { Message } from "../../strings/message.ts";
import type { Notice } from "../../ui/controls/notices.ts";
import { droppedFiles } from "../element/input/drops.ts";
import type { DropZone } from "./inputs.ts";
import { alertView, notesView, type OpenedFile, openedView, verdictView } from "./opened-view.ts";

/** `detail` is what its file holds, in words. */
type DropZoneProps = DropZone & { detail?: string | undefined };

export interface GradingProps {
  assignment: DropZoneProps;
  roster: DropZoneProps;
  uploads: DropZoneProps;
  /** Undefined while the built-in model will do. */
  model: DropZoneProps | undefined;
  lacksModel: boolean;
  /** The offer or the progress of its download. */
  fromHub: Notice | undefined;
  /** Undefined unless the assignment names a text that it does not hold. */
  corpus: DropZoneProps | undefined;
  /** Undefined unless its model can be trained again. */
  onTrain: (() => void) | undefined;
  isTraining: boolean;
  problem: Message | undefined;
  progress: number | undefined;
  results: (Report & { summary: string; onSave(): void }) | undefined;
  onExpected: (() => void) | undefined;
  opened: OpenedFile | undefined;
  /** Without a file, closes the one that is open. */
  onOpen(file?: string): void;
}

function chooser(label: string, { onFiles }: DropZone, kind?: "files" | "folder"): TemplateResult {
  const chosen = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    onFiles([...(input.files ?? [])]);
    // Else the same file, once mended, could not be chosen again.
    input.value = "";
  };
  return html`<label class="button">${label}<input type="file" ?multiple=${kind === "files"}
    ?webkitdirectory=${kind === "folder"} @change=${chosen}></label>`;
}

function dropZoneView(
  title: string,
  help: string,
  zone: DropZoneProps,
  choosers: unknown,
  filesIn = async ({ files }: DataTransfer): Promise<File[]> => [...files],
) {
  const held = [zone.name, zone.detail].filter(Boolean).join(": ");
  const dropped = ({ dataTransfer }: DragEvent): unknown =>
    dataTransfer && filesIn(dataTransfer).then(zone.onFiles);
  return html`<section class="drop-zone" aria-label=${title} @drop=${dropped}>
    <h2>${title}</h2><p class="help">${help}</p><div class="buttons">${choosers}</div>
    <p class="held" role="status">${held}</p>${alertView(zone.problem)}</section>`;
}

function modelZoneView(model: DropZoneProps, props: GradingProps): TemplateResult {
  const { lacksModel, fromHub, onTrain } = props;
  const help = lacksModel
    ? "The GGUF file or the folder that this assignment uses."
    : "The assignment’s model is loaded.";
  const { text = help, progress } = fromHub ?? {};
  const train = onTrain && { label: "Train it again", take: onTrain };
  const buttons = [fromHub?.download, fromHub?.offer, train].map(
    (each) => each && html`<button type="button" @click=${each.take}>${each.label}</button>`,
  );
  const choosers = progress
    ? html`<progress aria-label=${text} value=${progress.share ?? nothing}></progress>`
    : [
        fromHub ? nothing : chooser("Choose the model", model),
        chooser("Choose its folder", model, "folder"),
      ];
  return dropZoneView("4. Model", text, model, [choosers, buttons], droppedFiles);
}

function dropZonesView(props: GradingProps): TemplateResult {
  const { assignment, roster, uploads, model, corpus } = props;
  return html`<div class="drop-zones">
    ${dropZoneView("1. Assignment", "The file that you saved under Share → Assignment, or any run record.", assignment, chooser("Choose the assignment", assignment))}
    ${dropZoneView("2. Roster", "A CSV from Canvas or Moodle, or your own with a column headed “student”.", roster, chooser("Choose the roster", roster))}
    ${dropZoneView("3. Submissions", "The zip from Canvas or Moodle, or the students’ files.", uploads, [chooser("Choose a zip or files", uploads, "files"), chooser("Choose a folder", uploads, "folder")])}
    ${model ? modelZoneView(model, props) : nothing}
    ${corpus ? dropZoneView(`${model ? 5 : 4}. Text`, model ? "Without the model’s file: the text to train it on." : "The text that this assignment counts.", corpus, chooser("Choose the text", corpus)) : nothing}
  </div>`;
}

const openButton = (file: string, name: string, { onOpen }: GradingProps): TemplateResult =>
  html`<button type="button" aria-label="Open ${name}" title=${file} @click=${() => onOpen(file)}>Open</button>`;

function rowView(grade: Grade, props: GradingProps): TemplateResult {
  const { student, verdict, reason, notes, text, answers, file, otherFiles } = grade;
  const otherView = (other: string): TemplateResult =>
    html`<p><button type="button" class="link" @click=${() => props.onOpen(other)}>Open <bdi>${other}</bdi></button></p>`;
  const canOpen = file !== "" && verdict !== "unreadable";
  const work = html`<p class="text" dir="auto">${text}</p>${
    answers.length > 0
      ? html`<ol>${answers.map((answer) => html`<li dir="auto">${answer}</li>`)}</ol>`
      : nothing
  }`;
  return html`<tr><th scope="row"><bdi>${student}</bdi></th>
    <td>${verdictView(verdict)}</td>
    <td><p>${verdict === "unreadable" ? `${file}: ` : ""}${reason}</p>${notesView(notes)}${otherFiles.map(otherView)}</td>
    <td>${canOpen ? work : nothing}</td><td>${canOpen ? openButton(file, student, props) : nothing}</td></tr>`;
}

function resultsView(props: GradingProps): unknown {
  if (!props.results) return nothing;
  const { questions, grades, unmatched } = props.results;
  const list = html`<section class="unmatched" aria-labelledby="unmatched"><h2 id="unmatched">Files that match nobody</h2>
    <ul>${unmatched.map(({ file, reason }) => html`<li><span><b><bdi>${file}</bdi></b> ${reason.text}</span>${openButton(file, file, props)}</li>`)}</ul></section>`;
  return html`${unmatched.length > 0 ? list : nothing}
    ${questions.length > 0 ? html`<ol class="help" aria-label="Questions">${questions.map((each) => html`<li>${each}</li>`)}</ol>` : nothing}
    <table aria-label="Grades"><thead><tr>${["Student", "Verdict", "Reason", "Text and answers", "Run"].map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
      <tbody>${grades.map((grade) => rowView(grade, props))}</tbody></table>`;
}

export function gradingView(props: GradingProps): TemplateResult {
  const { progress, results, onExpected } = props;
  return html`${dropZonesView(props)}${alertView(props.problem)}
    <div class="buttons outcome"><p role="status">${props.isTraining ? "Training the model…" : results?.summary}</p>
      ${progress === undefined ? nothing : html`<progress aria-label=${props.isTraining ? "Training" : "Drawing the runs"} value=${progress}></progress>`}
      ${results ? html`<button type="button" class="primary" @click=${results.onSave}>Save grades as CSV</button>` : nothing}
      ${onExpected ? html`<button type="button" @click=${onExpected}>Save expected runs</button>` : nothing}</div>
    ${resultsView(props)}${props.opened ? openedView(props.opened, () => props.onOpen()) : nothing}`;
}
