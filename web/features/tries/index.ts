import styles from "text:./styles.css";
import { decimal } from "../../strings/numerals.ts";
import { Exporter } from "../../ui/export/exporter.ts";
import { feature, stateOf } from "../../ui/feature.ts";
import type { Host } from "../../ui/host.ts";
import { hasTable, shows } from "../../ui/layout/figure.ts";
import {
  chooseValue,
  chosenIn,
  type DrawnRow,
  type ForTries,
  nameOf,
  startExperiment,
} from "../../ui/tries/experiment.ts";
import { startMarking } from "../../ui/tries/marking.ts";
import { optionField, withLabel } from "../../ui/tries/option-field.ts";
import { optionOf, optionProblem } from "../../workspace/options.ts";
import { passAtK } from "../../workspace/tries/choosing.ts";
import { usualTries, variationsOf, variedField } from "../../workspace/tries/plan.ts";
import { sourceOf } from "../../workspace/work.ts";
import { type Marked, type Tally, tallyOf, waysKeeper } from "./answers.ts";
import type { AnswerLine, Answers } from "./answers-view.ts";
import { triesCsv } from "./csv.ts";
import { groupingOf, labelOf, questionOf } from "./question.ts";
import type { Square } from "./squares-view.ts";
import { type TriesProps, triesView } from "./view.ts";

const FIRST_LINES = 5;
const MORE_LINES = 50;
/** Past so many squares in all, the rows that are not chosen show only their first. */
const SQUARES = { most: 1200, first: 100 };
/** More squares to a row are too small for a sign, and are only filled or hollow. */
const MOST_WITH_SIGNS = 100;
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** Where nothing counts as right, a letter stands for each answer that came more than once. */
const lettersOf = ({ answers }: Tally): Map<string, string | undefined> =>
  new Map(
    answers.filter(({ length }) => length > 1).map(([{ answer }], i) => [answer, LETTERS[i]]),
  );

function signOf(tally: Tally, hasExpect: boolean): (each: Marked) => Square["sign"] {
  const letters = lettersOf(tally);
  return ({ isRight, answer }) => {
    if (hasExpect) return isRight ? { kind: "yes", text: "✓" } : { kind: "no", text: "✗" };
    const text = letters.get(answer) ?? "";
    return { kind: text === "A" ? "yes" : text ? "repeated" : "no", text };
  };
}

/** The part that makes it right stands out, unless only its answer is shown. */
function wordsOf({ made, found, answer }: Marked, isPart: boolean): AnswerLine["words"] {
  if (isPart) return [answer, "", ""];
  const { start, end } = found ?? { start: 0, end: 0 };
  return [made.text.slice(0, start), made.text.slice(start, end), made.text.slice(end)];
}

function presenter(host: Host<ForTries>): () => TriesProps {
  const { workspace, author, t } = host;
  const experimentNow = startExperiment(host, "tries", {
    usual: ({ main }) => usualTries(sourceOf(main)),
    variations: variationsOf,
  });
  const marksNow = startMarking(host);
  const waysOf = waysKeeper();
  const exporter = new Exporter(host);
  const [state, change] = stateOf(host, { lines: FIRST_LINES });
  let drawnInAll = 0;

  return () => {
    const { work } = workspace;
    const { plan, rows, toolbar, opener, openLength } = experimentNow();
    drawnInAll = toolbar.count;
    const marks = marksNow();
    const { hasExpect, problems } = marks;
    const varied = variedField(work);
    const k = Math.min(optionOf(work.options, "among"), toolbar.seedCount);
    const tallied = rows.map((row) => ({ ...row, tally: tallyOf(row.tries, marks) }));
    const chosen = chosenIn(tallied, work);
    const canStep = hasTable(author.figure) || shows(author.figure, "text");
    const open = (row: DrawnRow, { made }: Marked) =>
      canStep ? opener(row, made, made.ids.length, () => host.panels.reveal()) : undefined;

    function answersOf(row: DrawnRow, tally: Tally): Answers {
      const [all, sign] = [tally.answers, signOf(tally, hasExpect)];
      const isPart = !problems.groupBy && optionOf(work.options, "groupBy") !== "";
      const shown = all.slice(0, state.lines).map((tries) => {
        const right = tries.filter(({ isRight }) => isRight);
        return {
          sign: sign(right[0] ?? tries[0]),
          words: wordsOf(tries[0], isPart),
          count: tries.length,
          right: right.length > 0 && right.length < tries.length ? right.length : undefined,
          share: tries.length / tally.all.length,
          isOpen: tries.some(({ made }) => openLength(made) !== undefined),
          // Under a lock, the seed in use is the only one to be had.
          onOpen: [...right, ...tries].reduce<AnswerLine["onOpen"]>(
            (can, each) => can ?? open(row, each),
            undefined,
          ),
        };
      });
      const onMore = (): void => change({ lines: state.lines + MORE_LINES });
      return { shown, others: all.length - shown.length, onMore };
    }

    const drawn = chosen?.tally.all.length ?? 0;
    const amongProblem = optionProblem(work.options, "among");
    const save = (): unknown =>
      exporter.saveInSlices(
        "tries.csv",
        () => triesCsv(rows, marks, varied),
        toolbar.count,
        () => [drawnInAll],
      );
    return {
      toolbar,
      question: questionOf(host, marks),
      problems: [problems.expect, problems.groupBy, amongProblem && withLabel(amongProblem, t)],
      hasExpect,
      hasSigns: toolbar.seedCount <= MOST_WITH_SIGNS,
      k,
      varied: varied && labelOf(varied, host),
      rows: tallied.map((row) => {
        const { all, right, answers, bySeed } = row.tally;
        const value = varied && row.controls[varied.control];
        const sign = signOf(row.tally, hasExpect);
        const isCut = row !== chosen && toolbar.total > SQUARES.most;
        return {
          value: value && decimal(value),
          name: varied && nameOf(row, varied, host),
          isChosen: row === chosen,
          choose: () => row === chosen || chooseValue(host, value),
          isCut,
          squares: (isCut ? bySeed.slice(0, SQUARES.first) : bySeed).map(
            (each) => each && { seed: each.made.seed, text: each.made.text, sign: sign(each) },
          ),
          opener: canStep ? (index) => bySeed[index] && open(row, bySeed[index]) : undefined,
          drawn: all.length,
          right,
          passAtK: all.length >= k ? passAtK(all.length, right, k) : undefined,
          different: answers.length,
          commonest: answers[0]?.length ?? 0,
        };
      }),
      answers: chosen && drawn > 0 ? answersOf(chosen, chosen.tally) : undefined,
      grouping: groupingOf(host, marks),
      among: optionField(host, "among"),
      ways:
        chosen && hasExpect && drawn >= k
          ? waysOf(chosen.tally, k, [chosen.tries, marks.now])
          : undefined,
      seeds: t("squareForEach", { seed: plan?.seeds[0] ?? "" }),
      onSave: toolbar.count > 0 ? save : undefined,
      output: exporter.last,
    };
  };
}

export const tries = feature(presenter, triesView, styles);
