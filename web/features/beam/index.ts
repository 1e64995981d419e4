import type { BeamNode, BeamSearch } from "../../engine/api.ts";
import { feature, type Host } from "../../ui/feature.ts";
import { historyBar } from "../../ui/history-bar.ts";
import { fixed } from "../../ui/numbers.ts";
import { chains } from "../../ui/tree/chains.ts";
import { Offshoots } from "../../ui/tree/offshoots.ts";
import type { Tree } from "../../ui/tree/view.ts";
import type { Steps } from "../../workspace/jobs.ts";
import { hasEnded, tokensOf } from "../../workspace/run.ts";
import { type BeamProps, type BeamSettings, beamView } from "./view.ts";

interface Branch extends BeamNode {
  index: number;
  /** From the first token to its own. */
  ids: number[];
  /** Its place among the final beams, or -1. */
  rank: number;
  children: Branch[];
}

interface Made {
  /** A line is known by the index of its last node. */
  offshoots: Offshoots<number>;
  search: BeamSearch;
}

function rootsOf(search: BeamSearch, withRunnersUp: boolean): Branch[] {
  const [all, roots]: [Branch[], Branch[]] = [[], []];
  for (const [index, node] of search.nodes.entries()) {
    const parent = all[node.parent ?? -1];
    const rank = search.beams.findIndex((beam) => beam.node === index);
    const branch = { ...node, index, ids: [...(parent?.ids ?? []), node.id], rank, children: [] };
    all.push(branch);
    if (node.kept || withRunnersUp) (parent?.children ?? roots).push(branch);
  }
  return roots;
}

function present({ offshoots, search }: Made, withRunnersUp: boolean, host: Host): Tree {
  const { t } = host;
  const lines = chains(rootsOf(search, withRunnersUp), ({ children }) => children);
  const nodes = lines.map(({ nodes: chain, last, level, isLeaf }) => {
    const { rank, index, ids } = last;
    const place = rank === 0 ? t("best") : rank > 0 ? `#${rank + 1}` : isLeaf && t("pruned");
    return {
      level,
      isLeaf,
      weight: Math.exp((chain[0]?.score ?? 0) / 2),
      tokens: tokensOf(chain),
      title: search.beams[rank]?.text.replaceAll("\n", "↵"),
      note: [place, fixed(last.score)].filter(Boolean).join(" "),
      isPruned: isLeaf && rank < 0,
      isCurrent: index === offshoots.current,
      choose: host.isLocked("force") ? undefined : () => offshoots.open(index, { ids }),
    };
  });
  return offshoots.tree(nodes);
}

function presenter(host: Host): () => BeamProps {
  const { workspace } = host;
  let settings: BeamSettings = { width: 3, length: 12, runnersUp: false };
  let made: Made | undefined;
  let hasStarted = false;
  let searches = 0;
  function* steps(number: number): Steps {
    const { run, stepper } = workspace;
    const { width, length } = settings;
    yield* stepper.read(run.origin, run.tip);
    const slices = run.origin.source.beamSearch?.(
      stepper.idsTo(run.origin, run.tip).slice(),
      width,
      length,
    );
    // A later search, with other settings, takes this one's place.
    while (slices && number === searches) {
      const { done, value } = slices.next();
      if (done) {
        made = { offshoots: new Offshoots(host, run), search: value };
        return;
      }
      yield;
    }
  }
  const search = (): void => {
    const { run, jobs } = workspace;
    if (hasEnded(run)) return;
    const work = steps(++searches);
    try {
      // A character model is done at once, and need not wait for another job.
      if (run.origin.source.subwords) void jobs.add(work, settings.width * settings.length);
      else work.next();
    } catch (error) {
      workspace.report(error);
    }
    host.update();
  };
  return () => {
    const canSearch = workspace.run.origin.source.beamSearch !== undefined;
    if (canSearch && !hasStarted) {
      hasStarted = true;
      search();
    }
    return {
      canSearch,
      unit: workspace.run.origin.source.subwords ? "beamTokens" : "beamLength",
      isOver: hasEnded(workspace.run),
      settings,
      tree: made && present(made, settings.runnersUp, host),
      history: historyBar(host),
      onSearch: search,
      onSettings(changes) {
        settings = { ...settings, ...changes };
        if ("runnersUp" in changes) host.update();
        else search();
      },
    };
  };
}

export const beam = feature(presenter, beamView);
