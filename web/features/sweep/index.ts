import { type Chain, chains } from "../../ui/chains.ts";
import { feature, type Host } from "../../ui/feature.ts";
import type { Tree } from "../../ui/tree.ts";
import { setControls } from "../../workspace/actions/settings.ts";
import { CONTROLS } from "../../workspace/controls.ts";
import { hasSameText, tokensOf } from "../../workspace/run.ts";
import { checked, type Track, validSetup } from "../../workspace/work.ts";
import { SWEEP_STEPS, type SweepNode, sweepSeeds } from "./seeds.ts";
import { type SweepProps, sweepView } from "./view.ts";

interface Sweep {
  basis: Track;
  lines: Chain<SweepNode>[];
}

// Not the seed: picking one from the tree leaves the tree true.
const isTrueOf = ({ basis }: Sweep, { run, controls }: Track): boolean =>
  hasSameText(basis.run, run) &&
  CONTROLS.every((name) => name === "seed" || basis.controls[name] === controls[name]);

function treeOf(made: Sweep, host: Host): Tree {
  const { workspace, t } = host;
  const rows = made.lines.map(({ nodes, last: { seeds }, level, isLeaf }) => {
    const [seed = ""] = seeds;
    const note =
      seeds.length > 1 ? t("seedCount", { count: seeds.length }) : t("oneSeed", { seed });
    const choose = host.isLocked("seed") ? undefined : () => setControls(workspace, { seed });
    return { level, isLeaf, note, tokens: tokensOf(nodes), choose };
  });
  const { joiner } = made.basis.run.origin.source.look;
  return { rows, joiner, isStale: !isTrueOf(made, workspace.work.main) };
}

function presenter(host: Host): () => SweepProps {
  const { workspace } = host;
  let made: Sweep | undefined;
  function* steps(): Generator<void> {
    const { work, stepper } = workspace;
    const roots = yield* sweepSeeds(work.main.run, validSetup(work, work.main), stepper);
    made = { basis: work.main, lines: chains(roots, ({ children }) => children) };
  }
  return () => ({
    tree: made && treeOf(made, host),
    canSweep: checked(workspace.work, workspace.work.main).setup !== undefined,
    onSweep: () => workspace.jobs.add(steps(), SWEEP_STEPS),
  });
}

export const sweep = feature(presenter, sweepView);
