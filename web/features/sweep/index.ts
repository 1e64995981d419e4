import { tokensFor } from "../../sources/source.ts";
import { visible } from "../../sources/spelling.ts";
import { feature, stateOf } from "../../ui/feature.ts";
import type { Host } from "../../ui/host.ts";
import { Continuations, type ForTree, settingsOf, toolbarOf } from "../../ui/tree/continuations.ts";
import type { Tree } from "../../ui/tree/view.ts";
import type { Steps } from "../../workspace/jobs.ts";
import { rollouts, seedsFrom } from "../../workspace/rollout.ts";
import { textOf, tokensOf } from "../../workspace/run.ts";
import { validSettings } from "../../workspace/work.ts";
import { chainsOf, LENGTH, SEEDS, type SeedLine, wordBegun } from "./seeds.ts";
import { type SweepProps, sweepView } from "./view.ts";

interface Sweep {
  /** A line is known by its first seed and its length. */
  continuations: Continuations<string>;
  lines: SeedLine[];
}

function present({ continuations, lines }: Sweep, isWhole: boolean, host: Host<"author">): Tree {
  const { workspace, t } = host;
  const seedInUse = workspace.work.main.lastGoodSettings.seed;
  const { source } = continuations.root.origin;
  // Only a character is likely to go on with the word before it.
  const begun =
    source.presentation.unit !== "character" ? "" : wordBegun(textOf(continuations.root));
  const nodes = chainsOf(lines, isWhole).map(({ nodes: chain, last, level, isLeaf }) => {
    const { seeds, length } = last;
    // The seed in use keeps its line, and under a lock it is the only one to be had.
    const seed = seeds.find((each) => each === seedInUse) ?? seeds[0] ?? "";
    const key = `${seeds[0]} ${length}`;
    const text = lines.find((line) => line.seed === seed)?.tokens.slice(0, length) ?? [];
    const canOpen = !host.author.isLocked("seed") || seed === seedInUse;
    return {
      level,
      isLeaf,
      weight: Math.sqrt((seeds.length - 1) / (SEEDS - 1)),
      tokens: tokensOf(chain),
      title:
        source.readsText && !isWhole
          ? visible((begun + source.textsOf(text).join("")).trim()).replaceAll("␣", " ")
          : undefined,
      note: seeds.length > 1 ? t("seedCount", { count: seeds.length }) : t("oneSeed", { seed }),
      isCurrent: key === continuations.current,
      choose: canOpen
        ? () => continuations.open(key, { controls: { seed }, count: length })
        : undefined,
    };
  });
  return continuations.tree(nodes);
}

function presenter(host: Host<ForTree>): () => SweepProps {
  const { workspace } = host;
  let made: Sweep | undefined;
  let hasStarted = false;
  const [state, change] = stateOf(host, { isWhole: false });
  // A fixed table's later draws do not follow from its first.
  const length = (): number => {
    const { source } = workspace.run.origin;
    return source.readsText ? tokensFor(source, LENGTH) : 1;
  };
  function* steps(): Steps {
    const { work, run, stepper } = workspace;
    const continuations = new Continuations<string>(host, () => [settingsOf(host)]);
    const settings = validSettings(work, work.main);
    const extent = { seeds: seedsFrom(settings.seed, SEEDS), length: length() };
    const lines = yield* rollouts(run, settings, extent, stepper);
    made = { continuations, lines };
  }
  const onSweep = (): unknown => workspace.jobs.add(steps(), SEEDS * length());
  return () => {
    const toolbar = toolbarOf(host, onSweep);
    if (toolbar.onRun && !hasStarted) {
      hasStarted = true;
      onSweep();
    }
    const { isWhole } = state;
    return {
      ...toolbar,
      tree: made && present(made, isWhole, host),
      isWhole,
      length: length(),
      onWhole: () => change({ isWhole: !isWhole }),
    };
  };
}

export const sweep = feature(presenter, sweepView);
