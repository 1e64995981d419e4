// Three trees: the run's own branches, a sweep of seeds, and beam search.

import { html, nothing, type TemplateResult } from "lit";
import type { Draw } from "../../runs/run.ts";
import { isMissing, type Source } from "../../runs/sources.ts";
import { beamTree, chains, SWEEP_STEPS, sweepSeeds, type TreeRow } from "../../runs/trees.ts";
import { fixed, significant } from "../../tables/numbers.ts";
import { button, hint, options } from "../fields.ts";
import { treeView } from "../tree.ts";
import { type MadeTree, typedValue, type View } from "../view.ts";

const BEAM_WIDTHS = [1, 2, 3, 4, 5, 6, 7, 8];
const BEAM_LENGTHS = [4, 8, 12, 16, 24];

const tokensOf = (nodes: { token: string }[]): string[] => nodes.map(({ token }) => token);
const separatorOf = ({ kind }: Source): string => (kind === "table" ? "·" : "");

function branchNote(draws: Draw[], isCurrent: boolean, { t }: View): string {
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

export function branchesPanel(view: View): TemplateResult {
  const { workspace, t } = view;
  const { run, shown } = workspace;
  const rows = chains(run.roots, (draw) => draw === run.tip).map(
    ({ nodes, last, level, isLeaf }): TreeRow => {
      const isCurrent = last === run.tip;
      const note = branchNote(nodes, isCurrent, view);
      return {
        level,
        isLeaf,
        isCurrent,
        note,
        tokens: tokensOf(nodes),
        choose: () => workspace.goTo(last),
      };
    },
  );
  const margin = shown.draw && shown.step?.margin;
  return html`${hint(t("branchesHint"))}
    ${rows.length > 0 ? treeView(t("branches"), rows, separatorOf(run.source)) : hint(t("noBranches"))}
    ${margin === undefined ? nothing : hint(margin < 1 ? t("margin", { margin: significant(margin) }) : t("noMargin"))}`;
}

function madeTreeView(
  name: string,
  tree: MadeTree | undefined,
  basis: string,
  view: View,
): unknown {
  if (!tree) return nothing;
  const isCurrent = tree.basis === basis && tree.source === view.workspace.run.source;
  return html`${isCurrent ? nothing : html`<p class="notice" part="notice">${view.t("staleTree")}</p>`}
    ${treeView(name, tree.rows, separatorOf(tree.source))}`;
}

// Not the seed: picking one from the tree leaves the tree true.
function sweepBasis({ workspace: { run, main } }: View): string {
  return JSON.stringify([run.prompt, run.tokens, { ...main.controls, seed: "" }]);
}

const beamBasis = ({ workspace: { run } }: View): string => run.prompt + run.tokens.join("");

function* sweep(view: View): Generator<void> {
  const { workspace, screen, t } = view;
  const made = { source: workspace.run.source, basis: sweepBasis(view) };
  const roots = yield* sweepSeeds(workspace.run, workspace.main.validSetup());
  const rows = chains(roots).map(({ nodes, last: { seeds }, level, isLeaf }) => {
    const [seed = ""] = seeds;
    const note =
      seeds.length > 1 ? t("seedCount", { count: seeds.length }) : t("oneSeed", { seed });
    const choose = view.isLocked("seed") ? undefined : () => workspace.setControls({ seed });
    return { level, isLeaf, note, tokens: tokensOf(nodes), choose };
  });
  screen.sweep = { ...made, rows };
}

export function sweepPanel(view: View): TemplateResult {
  const { workspace, screen, t } = view;
  return html`${hint(t("sweepHint"))}
    <div>${button(t("runSweep"), () => workspace.jobs.add(sweep(view), SWEEP_STEPS), !workspace.main.setup)}</div>
    ${madeTreeView(t("sweep"), screen.sweep, sweepBasis(view), view)}`;
}

function search(view: View): void {
  const { workspace, screen, t } = view;
  const { source } = workspace.run;
  const basis = beamBasis(view);
  const { width, length, runnersUp } = screen.beam;
  try {
    const result = source.engine.beamSearch(basis, width, length);
    const rows = chains(beamTree(result, runnersUp)).map(({ nodes, last, level, isLeaf }) => {
      const isPruned = isLeaf && last.rank < 0;
      const beam = result.beams[last.rank];
      const place =
        beam &&
        `${last.rank === 0 ? t("best") : `#${last.rank + 1}`}: “${beam.text.replaceAll("\n", "↵")}”`;
      const note = [fixed(last.score), isPruned && t("pruned"), place].filter(Boolean).join(" · ");
      return { level, isLeaf, isPruned, note, tokens: tokensOf(nodes), isCurrent: last.rank === 0 };
    });
    screen.beam.tree = { rows, source, basis };
  } catch (error) {
    workspace.report(error);
  }
  view.update();
}

export function beamPanel(view: View): TemplateResult {
  const { workspace, screen, t } = view;
  const { source } = workspace.run;
  if (source.kind !== "model" || isMissing(source)) return hint(t("beamNeedsModel"));
  const change = (values: Partial<View["screen"]["beam"]>): void => {
    Object.assign(screen.beam, values);
    search(view);
  };
  const picker = (key: "width" | "length", label: string, values: number[]): TemplateResult =>
    html`<div class="field"><label for="beam-${key}">${label}</label>
      <select id="beam-${key}" @change=${(event: Event) => change({ [key]: Number(typedValue(event)) })}>
        ${options(
          values.map((value) => [String(value), String(value)]),
          String(screen.beam[key]),
        )}
      </select></div>`;
  return html`${hint(t("beamHint"))}
    <div class="buttons">
      ${picker("width", t("beamWidth"), BEAM_WIDTHS)}${picker("length", t("beamLength"), BEAM_LENGTHS)}
      ${button(t("runBeam"), () => search(view))}
      <label class="check"><input type="checkbox" .checked=${screen.beam.runnersUp}
        @change=${() => change({ runnersUp: !screen.beam.runnersUp })}>${t("showPruned")}</label>
    </div>
    ${madeTreeView(t("beam"), screen.beam.tree, beamBasis(view), view)}`;
}
