// The grading page's state: what has been picked, and what came of it.

import { nextTurn } from "../../base/turns.ts";
import type { Engine, Precision, TrainProgress } from "../../engine/api.ts";
import { load } from "../../engine/index.ts";
import { gradeClass, type Report, type RunSteps } from "../../grading/class.ts";
import { type Exercise, exerciseIn, sourceSpecOf } from "../../grading/exercise.ts";
import { csvFile, expectedCsv, expectedRuns, gradesCsv, summaryOf } from "../../grading/report.ts";
import { readRosterFile, type Student } from "../../grading/roster.ts";
import type { Corpus } from "../../sources/corpus.ts";
import { SourceLibrary } from "../../sources/library.ts";
import { precisionOf } from "../../sources/model-address.ts";
import type { ModelSpec, Source } from "../../sources/source.ts";
import { errorOf, inEnglish, type Message, message, messageOf } from "../../strings/message.ts";
import { download } from "../../ui/export/download.ts";
import { MOST_QUESTIONS, type RunRecord } from "../../workspace/records/format.ts";
import { trainAgain } from "../../workspace/records/trained.ts";
import { isModelFolder } from "../element/input/drops.ts";
import type { ManagedStep } from "../element/managed-step.ts";
import { builtInEngine } from "../element/models/built-in.ts";
import { MODEL_CHANGED } from "../element/models/loadable.ts";
import { lackOf, readCorpusFor } from "./assignment-source.ts";
import { hubOffer } from "./hub-offer.ts";
import {
  type DropZone,
  dropZone,
  readAssignment,
  readUploads,
  recordIn,
  uploadOf,
} from "./inputs.ts";
import type { OpenedFile } from "./opened-view.ts";
import type { GradingProps } from "./view.ts";

const SLICE_MILLISECONDS = 30;

interface Job {
  done: number;
  total: number;
}

const counted = (count: number, what: string): string =>
  `${count} ${what}${count === 1 ? "" : "s"}`;

const save = (file: string, csv: string): void => download(file, "text/csv", csvFile(csv));

/** Each under the question that the student saw. */
function answersIn({ assignment, answers = [] }: RunRecord, asked: string[] = []) {
  const questions = assignment?.questions ?? asked;
  const length = Math.min(Math.max(questions.length, answers.length), MOST_QUESTIONS);
  return Array.from({ length }, (_, i) => ({
    question: questions[i] ?? "",
    answer: answers[i] ?? "",
  }));
}

export class GradingSession {
  readonly #changed: () => void;
  readonly #library = builtInEngine().then((engine) => new SourceLibrary(engine));
  readonly #onRead = ({ problem }: DropZone) => (problem ? this.#changed() : this.#grade());
  readonly #assignment = dropZone(([file]) => readAssignment(file, this.#library), this.#onRead);
  readonly #roster = dropZone(([file]) => readRosterFile(uploadOf(file)), this.#onRead);
  readonly #uploads = dropZone(readUploads, this.#onRead);
  readonly #model = dropZone((files) => {
    const model = isModelFolder(files) ? files : files[0];
    return load({ model, precision: this.#assignedPrecision });
  }, this.#onRead);
  readonly #corpus = dropZone(([file]) => readCorpusFor(this.#source?.corpus, file), this.#onRead);
  #exercise: Exercise | undefined;
  /** The assignment's source, its text if that is at hand, and what names the model that it lacks. */
  #source: Source | undefined;
  #text: Corpus | undefined;
  #missedModel: ModelSpec | undefined;
  #report: Report | undefined;
  #problem: Message | undefined;
  #job: Job | undefined;
  #training: Job | undefined;
  #opened: OpenedFile | undefined;

  constructor(changed: () => void) {
    this.#changed = changed;
    addEventListener(MODEL_CHANGED, changed);
  }

  get #assignedPrecision(): Precision {
    return this.#source ? precisionOf(this.#source) : "published";
  }

  present(): GradingProps {
    const [exercise, students, uploads] = [this.#exercise, this.#roster.value, this.#uploads.value];
    const [job, report] = [this.#training ?? this.#job, this.#report];
    const ofTask = exercise && [
      counted(exercise.steps, "step"),
      counted(exercise.questions.length, "question"),
    ];
    const [text, missed] = [this.#text, this.#missedModel];
    const fromHub = hubOffer(missed, (loading) => void this.#download(loading));
    const lacksText = !!this.#source?.problem && !!this.#source.corpus && !text;
    return {
      assignment: { ...this.#assignment, detail: ofTask?.join(", ") },
      roster: { ...this.#roster, detail: students && counted(students.length, "student") },
      uploads: { ...this.#uploads, detail: uploads && counted(uploads.length, "file") },
      model: missed || this.#model.value ? this.#model : undefined,
      lacksModel: !!missed,
      fromHub,
      corpus: lacksText || this.#corpus.value ? this.#corpus : undefined,
      onTrain: text && missed?.trained && !job ? () => this.#train(text, missed) : undefined,
      // The model's own zone says more.
      problem: this.#training || fromHub ? undefined : this.#problem,
      isTraining: !!this.#training,
      progress: job && job.done / Math.max(1, job.total),
      results: report && {
        ...report,
        summary: summaryOf(report),
        onSave: () => save("grades.csv", gradesCsv(report)),
      },
      onExpected:
        exercise && students && !job ? () => this.#saveExpected(exercise, students) : undefined,
      opened: this.#opened,
      onOpen: (file) => this.#open(file),
    };
  }

  async #grade(): Promise<void> {
    this.#report = this.#exercise = this.#opened = undefined;
    const record = this.#assignment.value;
    const [students, uploads] = [this.#roster.value, this.#uploads.value];
    await this.#work(uploads?.length ?? 0, async (runSteps, job) => {
      if (!record) return;
      const library = await this.#library;
      if (this.#model.value) library.add(this.#model.value);
      if (this.#corpus.value) library.corpora.add(this.#corpus.value);
      // Only the assignment is ever counted or trained, and no submission.
      const source = await library.prepare(sourceSpecOf(record));
      if (job !== this.#job) return;
      [this.#source, this.#missedModel] = [source, library.modelMissedBy(source)];
      this.#text = source.corpus && library.corpora.get(source.corpus.sha256);
      const lack = lackOf(source);
      if (lack) throw errorOf(lack);
      this.#exercise = exerciseIn(record, library);
      if (!students || !uploads) return;
      const report = await gradeClass(this.#exercise, students, uploads, library, runSteps);
      if (job === this.#job) this.#report = report;
    });
  }

  async #download(loading: Promise<Engine | undefined>): Promise<void> {
    this.#model.problem = undefined;
    try {
      const value = await loading;
      if (!value) return;
      Object.assign(this.#model, { value, name: value.model.name });
      await this.#grade();
    } catch (error) {
      this.#model.problem = messageOf(error);
      this.#changed();
    }
  }

  /** Another file that is chosen meanwhile does not stop it, unless that makes it needless. */
  async #train(text: Corpus, { trained, sha256 }: ModelSpec): Promise<void> {
    if (!trained) return;
    const stop = new AbortController();
    const training = { done: 0, total: trained.step };
    const onProgress = ({ step }: TrainProgress): void => {
      if (this.#missedModel?.sha256 !== sha256) stop.abort();
      training.done = step;
      this.#changed();
    };
    [this.#training, this.#problem] = [training, undefined];
    this.#changed();
    try {
      const value = await trainAgain(text, trained, sha256, { signal: stop.signal, onProgress });
      Object.assign(this.#model, { value, name: "Trained again", problem: undefined });
      void this.#grade();
    } catch (error) {
      if (!stop.signal.aborted) this.#problem = messageOf(error);
    }
    this.#training = undefined;
    this.#changed();
  }

  #saveExpected(exercise: Exercise, students: Student[]): Promise<void> {
    return this.#work(students.length, async (runSteps) =>
      save("expected-runs.csv", expectedCsv(await expectedRuns(exercise, students, runSteps))),
    );
  }

  /** `act` makes about `total` runs. Later work stops it. */
  async #work(total: number, act: (runSteps: RunSteps, job: Job) => Promise<void>): Promise<void> {
    const job = { done: 0, total };
    let sliceEnd = 0;
    const runSteps: RunSteps = async (steps) => {
      for (;;) {
        if (performance.now() > sliceEnd) {
          this.#changed();
          await nextTurn();
          sliceEnd = performance.now() + SLICE_MILLISECONDS;
        }
        if (job !== this.#job) throw new Error("Stopped.");
        const step = steps.next();
        if (!step.done) continue;
        job.done++;
        return step.value;
      }
    };
    [this.#job, this.#problem] = [job, undefined];
    const problem = await act(runSteps, job).catch(messageOf);
    if (job !== this.#job) return;
    [this.#job, this.#problem] = [undefined, problem ?? undefined];
    this.#changed();
  }

  /** A new widget each time, so that Undo never leads to another student's work. */
  async #open(file: string | undefined): Promise<void> {
    const upload = this.#uploads.value?.find(({ path }) => path === file);
    if (!upload) {
      this.#opened = undefined;
      this.#changed();
      return;
    }
    const widget = document.createElement("token-step") as ManagedStep;
    widget.setAttribute("add-ons", "./");
    const [assignment, report] = [this.#assignment.value?.assignment, this.#report];
    const isIt = (each: { file: string }): boolean => each.file === file;
    const [submission, unmatched] = [report?.submissions.find(isIt), report?.unmatched.find(isIt)];
    const judgement = submission ?? unmatched?.judgements[0];
    const whose =
      unmatched?.fitting[0] && message("takenAsTheirs", { name: unmatched.fitting[0].name });
    const opened: OpenedFile = {
      file: upload.path,
      student: submission?.student.name,
      verdict: judgement?.verdict,
      reason: (judgement ?? unmatched)?.reason,
      notes: whose
        ? [unmatched.reason.text, whose.text]
        : (report?.grades.find(isIt)?.notes ?? submission?.notes.map(inEnglish) ?? []),
      task: assignment?.task ?? "",
      answers: [],
      widget,
    };
    this.#opened = opened;
    this.#changed();
    try {
      const record = await recordIn(upload);
      opened.answers = answersIn(record, assignment?.questions);
      this.#changed();
      await widget.ready;
      if (this.#model.value) widget.addModel(this.#model.value);
      if (this.#text) widget.addCorpus(this.#text);
      await widget.showRuns(record, judgement?.verdict === "pass" ? undefined : (judgement ?? {}));
    } catch (error) {
      opened.problem = messageOf(error);
      this.#changed();
    }
  }
}
