import { memo } from "../../base/memo.ts";
import type { Translate } from "../../strings/translate.ts";
import { historyBar } from "../../ui/controls/history-bar.ts";
import { feature } from "../../ui/feature.ts";
import type { Host } from "../../ui/host.ts";
import { percent, significant } from "../../ui/text/numbers.ts";
import { type Chain, chains } from "../../ui/tree/chains.ts";
import { type ForTree, openedLine, treeFrom } from "../../ui/tree/continuations.ts";
import type { TreeNode } from "../../ui/tree/layout.ts";
import { force, goTo } from "../../workspace/actions/draws.ts";
import { childrenIn, type Draw, type Run, tokensOf } from "../../workspace/run.ts";
import { type BranchesProps, branchesView } from "./view.ts";

const LINK_WEIGHT = 0.15;
const MOST_FIRST_TOKENS = 8;

function noteOn(draws: Draw[], isCurrent: boolean, t: Translate): string {
  const margins = draws.flatMap(({ forced, stats }) => (forced ? [] : (stats?.margin ?? [])));
  const margin = Math.min(1, ...margins);
  const notes = [
    draws.some(({ forced }) => forced) && t("forced"),
    margin < 1 && t("smallestMargin", { margin: significant(margin) }),
    isCurrent && t("current"),
  ];
  return notes.filter(Boolean).join(" · ");
}

function chainsIn({ newest, tip }: Run): Chain<Draw>[] {
  const childrenOf = childrenIn(newest);
  return chains(childrenOf(), childrenOf, (draw) => draw === tip);
}

/** Before any draw: the branches that the first one could take. */
function firstBranches({ workspace, author }: Host<"author">): TreeNode[] {
  const { step, origin } = workspace.shown();
  if (!step) return [];
  const kept = step.order.filter((id) => step.removedBy[id] === 0);
  return Array.from(kept.subarray(0, MOST_FIRST_TOKENS), (id) => {
    const chance = step.probabilities[id] ?? 0;
    return {
      level: 1,
      isLeaf: true,
      weight: chance,
      note: percent(chance),
      tokens: [origin.source.vocabulary[id] ?? ""],
      choose: author.isLocked("force") ? undefined : () => force(workspace, id),
    };
  });
}

function presenter(host: Host<ForTree>): () => BranchesProps {
  const { workspace, t } = host;
  const chainsOf = memo(chainsIn);
  return () => {
    const { run, inspected } = workspace;
    const nodes = chainsOf(run).map(({ nodes: draws, last, level, isLeaf }) => ({
      level,
      isLeaf,
      weight: LINK_WEIGHT,
      isCurrent: last === run.tip,
      note: noteOn(draws, last === run.tip, t),
      tokens: tokensOf(draws),
      choose: () => goTo(workspace, last),
    }));
    return {
      tree: {
        ...treeFrom(host, { origin: run.origin }, run.newest ? nodes : firstBranches(host)),
        opened: run.tip && openedLine(host),
      },
      hasDraws: !!run.newest,
      margin: inspected && workspace.shown().step?.margin,
      history: historyBar(host),
    };
  };
}

export const branches = feature(presenter, branchesView);
