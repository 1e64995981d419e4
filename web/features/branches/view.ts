// The run's own tree.

import { html, nothing, type TemplateResult } from "lit";
import { significant } from "../../ui/numbers.ts";
import { hint } from "../../ui/pieces.ts";
import type { Translate } from "../../ui/strings.ts";
import { type Tree, treeView } from "../../ui/tree.ts";

export interface BranchesProps {
  tree: Tree;
  /** Of the draw in the table, if one is there. */
  margin: number | undefined;
}

export function branchesView({ tree, margin }: BranchesProps, t: Translate): TemplateResult {
  const ofMargin = (size: number): string =>
    size < 1 ? t("margin", { margin: significant(size) }) : t("noMargin");
  return html`${hint(t("branchesHint"))}
    ${tree.rows.length > 0 ? treeView(t("branches"), tree, t) : hint(t("noBranches"))}
    ${margin === undefined ? nothing : hint(ofMargin(margin))}`;
}
