import { memo, memoFor } from "../../base/memo.ts";
import { visible } from "../../sources/spelling.ts";
import { feature, stateOf } from "../../ui/feature.ts";
import type { Host } from "../../ui/host.ts";
import { chains } from "../../ui/tree/chains.ts";
import { openedLine, treeFrom } from "../../ui/tree/continuations.ts";
import {
  chooseValue,
  chosenIn,
  type ForTries,
  nameOf,
  startExperiment,
} from "../../ui/tries/experiment.ts";
import { startMarking } from "../../ui/tries/marking.ts";
import { textOf, tokensOf } from "../../workspace/run.ts";
import type { Try } from "../../workspace/tries/cache.ts";
import { usualTries, variationsOf, variedField } from "../../workspace/tries/plan.ts";
import { sourceOf } from "../../workspace/work.ts";
import { toFirstWord, treeOf, wordBegun } from "./seeds.ts";
import { type SweepProps, sweepView } from "./view.ts";

const linesIn = memoFor((vocabulary: readonly string[]) =>
  memoFor((made: Try) => ({ made, tokens: Array.from(made.ids, (id) => vocabulary[id] ?? "") })),
);

function presenter(host: Host<ForTries>): () => SweepProps {
  const { workspace, t } = host;
  const experimentNow = startExperiment(host, "sweep", {
    usual: ({ main }) => usualTries(sourceOf(main)),
    variations: variationsOf,
  });
  const marksNow = startMarking(host);
  const [state, change] = stateOf<{ isWhole?: boolean }>(host, {});
  const grow = memo(
    (tries: readonly (Try | undefined)[], vocabulary: readonly string[], isWhole: boolean) => {
      const lines = tries.filter((each) => !!each).map(linesIn(vocabulary));
      const { roots, leftOut } = treeOf(isWhole ? lines : toFirstWord(lines));
      return { all: chains(roots, ({ children }) => children), leftOut, count: lines.length };
    },
  );

  return () => {
    const { work, run } = workspace;
    const { source } = run.origin;
    const { plan, rows, toolbar, opener, openLength } = experimentNow();
    const marks = marksNow();
    const varied = variedField(work);
    const row = chosenIn(rows, work);
    const isOfLetters = source.presentation.unit === "character";
    // A word of letters is a tree in itself. In word pieces it is a single fork.
    const isWhole = state.isWhole ?? (!isOfLetters || !!work.options.length);
    const props = {
      toolbar,
      isWhole,
      onWhole: plan?.length === 1 ? undefined : (whole: boolean) => change({ isWhole: whole }),
      values: varied && {
        entries: rows.map((each): [string | undefined, string] => [
          each.controls[varied.control],
          nameOf(each, varied, host),
        ]),
        chosen: row?.controls[varied.control],
        choose: (value: string | undefined) => chooseValue(host, value),
      },
    };
    if (!plan || !row || source.problem) return props;

    const { all, leftOut, count } = grow(row.tries, source.vocabulary, isWhole);
    const seedInUse = work.main.lastGoodSettings.seed;
    // Only a character is likely to go on with the word before it.
    const begun = isOfLetters ? wordBegun(textOf(plan.root)) : "";
    const nodes = all.map(({ nodes: chain, last: { lines, length }, level, isLeaf }) => {
      // The seed in use keeps its line, and under a lock it is the only one to be had.
      const { made, tokens } = lines.find((line) => line.made.seed === seedInUse) ?? lines[0];
      const word = (): string => (begun + source.textsOf(tokens.slice(0, length)).join("")).trim();
      const seeds =
        lines.length > 1
          ? t("seedCount", { count: lines.length })
          : t("oneSeed", { seed: made.seed });
      const mark = marks.hasExpect && length === made.ids.length ? marks.of(made) : undefined;
      return {
        level,
        isLeaf,
        weight: Math.sqrt((lines.length - 1) / Math.max(1, count - 1)),
        tokens: tokensOf(chain),
        title: source.readsText && !isWhole ? visible(word()).replaceAll("␣", " ") : undefined,
        note: mark ? `${mark.found ? "✓" : "✗"} ${seeds}` : seeds,
        isCurrent: openLength(made) === length,
        choose: opener(row, made, length),
      };
    });
    const opened = nodes.some(({ isCurrent }) => isCurrent) ? openedLine(host) : undefined;
    const tree = { ...treeFrom(host, plan.root, nodes), opened };
    return { ...props, tree: nodes.length > 0 ? tree : undefined, leftOut };
  };
}

export const sweep = feature(presenter, sweepView);
