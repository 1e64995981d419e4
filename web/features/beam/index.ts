import type { BeamNode, BeamSearch } from "../../engine/api.ts";
import { chains } from "../../ui/chains.ts";
import { feature, type Host } from "../../ui/feature.ts";
import { fixed } from "../../ui/numbers.ts";
import type { Translate } from "../../ui/strings.ts";
import type { TreeRow } from "../../ui/tree.ts";
import { hasSameText, type Run, tokensOf } from "../../workspace/run.ts";
import { type BeamProps, type BeamSettings, beamView } from "./view.ts";

interface Branch extends BeamNode {
  /** Its place among the final beams, or -1. */
  rank: number;
  children: Branch[];
}

function rootsOf(search: BeamSearch, withRunnersUp: boolean): Branch[] {
  const nodes = search.nodes.map((node, index): Branch => {
    return { ...node, rank: search.beams.findIndex((beam) => beam.node === index), children: [] };
  });
  const roots: Branch[] = [];
  for (const node of nodes) {
    if (node.kept || withRunnersUp) (nodes[node.parent ?? -1]?.children ?? roots).push(node);
  }
  return roots;
}

function rowsOf(search: BeamSearch, withRunnersUp: boolean, t: Translate): TreeRow[] {
  const lines = chains(rootsOf(search, withRunnersUp), ({ children }) => children);
  return lines.map(({ nodes, last, level, isLeaf }) => {
    const isPruned = isLeaf && last.rank < 0;
    const text = search.beams[last.rank]?.text.replaceAll("\n", "↵");
    const place = text && `${last.rank === 0 ? t("best") : `#${last.rank + 1}`}: “${text}”`;
    const note = [fixed(last.score), isPruned && t("pruned"), place].filter(Boolean).join(" · ");
    return { level, isLeaf, isPruned, note, tokens: tokensOf(nodes), isCurrent: last.rank === 0 };
  });
}

function presenter(host: Host): () => BeamProps {
  const { workspace, t } = host;
  let settings: BeamSettings = { width: 3, length: 12, runnersUp: false };
  let made: { basis: Run; search: BeamSearch } | undefined;
  const onSearch = (changes: Partial<BeamSettings>): void => {
    const { run, stepper } = workspace;
    settings = { ...settings, ...changes };
    try {
      const ids = stepper.idsTo(run.origin, run.tip);
      const search = run.origin.source.beamSearch?.(ids, settings.width, settings.length);
      made = search && { basis: run, search };
    } catch (error) {
      workspace.report(error);
    }
    host.update();
  };
  return () => ({
    canSearch: workspace.run.origin.source.beamSearch !== undefined,
    settings,
    tree: made && {
      rows: rowsOf(made.search, settings.runnersUp, t),
      joiner: made.basis.origin.source.look.joiner,
      isStale: !hasSameText(made.basis, workspace.run),
    },
    onSearch,
  });
}

export const beam = feature(presenter, beamView);
