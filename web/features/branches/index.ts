import { memo } from "../../base/memo.ts";
import { type Chain, chains } from "../../ui/chains.ts";
import { feature, type Host } from "../../ui/feature.ts";
import { significant } from "../../ui/numbers.ts";
import type { Translate } from "../../ui/strings.ts";
import { goTo } from "../../workspace/actions/draws.ts";
import { childrenIn, type Draw, type Run, tokensOf } from "../../workspace/run.ts";
import { type BranchesProps, branchesView } from "./view.ts";

function noteOn(draws: Draw[], isCurrent: boolean, t: Translate): string {
  const margin = Math.min(
    1,
    ...draws.flatMap(({ forced, figures }) => (forced ? [] : (figures?.margin ?? []))),
  );
  return [
    draws.some(({ forced }) => forced) && t("forced"),
    margin < 1 && t("smallestMargin", { margin: significant(margin) }),
    isCurrent && t("current"),
  ]
    .filter(Boolean)
    .join(" · ");
}

function chainsIn({ newest, tip }: Run): Chain<Draw>[] {
  const childrenOf = childrenIn(newest);
  return chains(childrenOf(), childrenOf, (draw) => draw === tip);
}

function presenter({ workspace, t }: Host): () => BranchesProps {
  const chainsOf = memo(chainsIn);
  return () => {
    const { run, inspected } = workspace;
    const rows = chainsOf(run).map(({ nodes, last, level, isLeaf }) => ({
      level,
      isLeaf,
      isCurrent: last === run.tip,
      note: noteOn(nodes, last === run.tip, t),
      tokens: tokensOf(nodes),
      choose: () => goTo(workspace, last),
    }));
    const tree = { rows, joiner: run.origin.source.look.joiner };
    return { tree, margin: inspected && workspace.shown().step?.margin };
  };
}

export const branches = feature(presenter, branchesView);
