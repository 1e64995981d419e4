import { html, nothing, type TemplateResult } from "lit";
import { button, hint } from "../../ui/pieces.ts";
import type { Translate } from "../../ui/strings.ts";
import { type Tree, treeView } from "../../ui/tree.ts";

export interface SweepProps {
  tree: Tree | undefined;
  canSweep: boolean;
  onSweep(): void;
}

export function sweepView({ tree, canSweep, onSweep }: SweepProps, t: Translate): TemplateResult {
  return html`${hint(t("sweepHint"))}
    <div>${button(t("runSweep"), onSweep, !canSweep)}</div>
    ${tree ? treeView(t("sweep"), tree, t) : nothing}`;
}
