import styles from "text:./styles.css";
import { memo } from "../../base/memo.ts";
import { isQuick } from "../../sources/source.ts";
import { decimal } from "../../strings/numerals.ts";
import type { Translate } from "../../strings/translate.ts";
import type { Action } from "../../ui/controls/basics.ts";
import { wayToModel } from "../../ui/controls/way-to-model.ts";
import { feature, stateOf } from "../../ui/feature.ts";
import { afterDrawsOf, holdingStart } from "../../ui/form/after-draws.ts";
import { optionChoice } from "../../ui/form/option-picker.ts";
import type { Host } from "../../ui/host.ts";
import { tailOf, textBefore } from "../../ui/text/drawn-text.ts";
import { fixed } from "../../ui/text/numbers.ts";
import { phraseOf } from "../../ui/text/settings-summary.ts";
import { type ForTree, openedLine, toolbarOf, treeFrom } from "../../ui/tree/continuations.ts";
import type { TreeNode } from "../../ui/tree/layout.ts";
import { openLine } from "../../workspace/actions/draws.ts";
import { controlsOf } from "../../workspace/controls.ts";
import { lengthOf, pathTo, tokensOf } from "../../workspace/run.ts";
import { ranked } from "./ranking.ts";
import { heededIn, type Result, Searches } from "./search.ts";
import { canDrawRunnersUp, chainsOf, type Detail, idsTo, nodeAt, usualDetail } from "./tree.ts";
import { type BeamProps, beamView, type Found } from "./view.ts";

const CHOICES = {
  beamWidth: [1, 2, 3, 4, 5, 6, 7, 8],
  beamLength: [4, 8, 12, 16, 24, 40, 60, 100],
  lengthPenalty: [0, 0.5, 1, 2],
};

/** A penalty makes scores small, and their gaps too. */
const scoreIn = ({ lengthPenalty }: Result, score: number): string =>
  fixed(score, lengthPenalty >= 1 ? 3 : 2);

/** Whether bias or penalties made a score differ from its log probability. */
const isAdjusted = ({ search }: Result): boolean =>
  search.nodes.some((node) => node.score !== node.logProbability);

function notesOn(result: Result, t: Translate): string {
  const { settings, lengthPenalty } = result;
  const applied = heededIn(settings).map((field) => phraseOf(field, controlsOf(settings), t));
  const sentences = [
    t("beamHint"),
    lengthPenalty !== 0 && t("beamPenalised", { power: decimal(lengthPenalty) }),
    isAdjusted(result) && t("beamBrackets"),
    applied.length > 0 && t("beamApplies", { settings: applied.join(t("comma")) }),
    t("beamIgnores"),
  ];
  return sentences.filter(Boolean).join(" ");
}

function sentenceOn(result: Result, t: Translate): string {
  const { search, narrowest, width } = result;
  const [best] = search.beams;
  const values = { width, score: scoreIn(result, best?.score ?? 0) };
  if (!narrowest) return t("beamFinds", values);
  if (String(narrowest.ids) === String(best?.ids)) return t("beamFindsSame", values);
  return t("beamFindsOther", { ...values, narrowest: scoreIn(result, narrowest.score) });
}

function foundPresenter(host: Host<ForTree>): (result: Result) => Found {
  const { workspace, t, author, layout } = host;
  const [chainsIn, rankedIn] = [memo(chainsOf), memo(ranked)];
  const [wanted, want] = stateOf<{ detail?: Detail }>(host, {});
  return (result) => {
    const { root, search, lengthPenalty } = result;
    const [{ isFresh }, start] = [result.basis, lengthOf(root)];
    const drawn = pathTo(workspace.run.tip, ({ depth }) => depth >= start).map(({ id }) => id);
    const current = isFresh ? nodeAt(search, drawn) : undefined;
    const hasBrackets = isAdjusted(result);
    const aloneOf = (logProbability: number): string | undefined =>
      hasBrackets ? `(${fixed(logProbability)})` : undefined;
    const opener = (index: number): Action =>
      author.isLocked("force") || !isFresh
        ? undefined
        : () =>
            openLine(workspace, start, {
              ids: idsTo(search, index),
              options: holdingStart(host, "beamAfter"),
            });

    const hasRunnersUp = canDrawRunnersUp(search);
    const asked = wanted.detail ?? usualDetail(search);
    const detail = asked === "runnersUp" && !hasRunnersUp ? "pruned" : asked;
    const texts = rankedIn(search.beams, root, layout.room);
    const rows = search.beams.map(({ node, score, logProbability, stopped }, rank) => ({
      ...(texts[rank] as (typeof texts)[number]),
      score: scoreIn(result, score),
      alone: aloneOf(logProbability),
      isFinished: stopped !== "count",
      isCurrent: node === current,
      onOpen: opener(node),
    }));
    const nodes = chainsIn(search, detail).map((chain): TreeNode => {
      const { last, level, isLeaf } = chain;
      const { rank, index, length } = last;
      // Pruned lines too, so that the column has one scale.
      const score = search.beams[rank]?.score ?? last.score / length ** lengthPenalty;
      const place = rank === 0 ? t("best") : rank > 0 ? `#${rank + 1}` : isLeaf && t("pruned");
      const notes = [place, scoreIn(result, score), aloneOf(last.logProbability)];
      return {
        level,
        isLeaf,
        weight: Math.exp((chain.nodes[0]?.logProbability ?? 0) / 2),
        tokens: tokensOf(chain.nodes),
        note: notes.filter(Boolean).join(" "),
        isPruned: isLeaf && rank < 0,
        isCurrent: index === current,
        choose: opener(index),
      };
    });
    return {
      start: tailOf(textBefore(root), 24),
      rows,
      tree: {
        ...treeFrom(host, root, nodes),
        pinsNotes: true,
        isStale: !isFresh,
        opened: current === undefined ? undefined : openedLine(host),
      },
      detail,
      hasRunnersUp,
      onDetail: (chosen) => want({ detail: chosen }),
      notes: notesOn(result, t),
      sentence: sentenceOn(result, t),
    };
  };
}

function presenter(host: Host<ForTree>): () => BeamProps {
  const { workspace, t } = host;
  const searches = new Searches(host);
  const present = foundPresenter(host);
  const choice = (name: keyof typeof CHOICES) =>
    optionChoice(host, name, CHOICES[name], () => searches.canRun && searches.start());
  return () => {
    searches.review();
    const { params } = workspace.work.main.lastGoodSettings;
    const { source } = workspace.run.origin;
    if (!source.beamSearch) return { toModel: wayToModel(host) };
    const { result, problem, isFollowing, canRun } = searches;
    const toolbar = toolbarOf(host, () => searches.start(), canRun);
    const lengthPenalty = choice("lengthPenalty");
    const canEnd = !!(params.stop || params.pattern || source.endIds.length);
    return {
      ...toolbar,
      problem: toolbar.problem ?? (problem && t(problem)),
      unit: source.presentation.unit === "character" ? "beamLength" : "beamTokens",
      isSlow: !isQuick(source),
      isSearching: isFollowing && !problem && !result?.basis.isFresh,
      afterDraws: afterDrawsOf(host, "beamAfter"),
      width: choice("beamWidth"),
      length: choice("beamLength"),
      lengthPenalty: canEnd || lengthPenalty.value !== 0 ? lengthPenalty : undefined,
      found: result && !problem ? present(result) : undefined,
    };
  };
}

export const beam = feature(presenter, beamView, styles);
