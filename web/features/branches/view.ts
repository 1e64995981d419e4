// The run's own tree.

import { html, nothing, type TemplateResult } from "lit";
import type { Translate } from "../../strings/translate.ts";
import { hint } from "../../ui/controls/basics.ts";
import type { HistoryBar } from "../../ui/controls/history-bar.ts";
import { significant } from "../../ui/text/numbers.ts";
import { type Tree, treeView } from "../../ui/tree/view.ts";

export interface BranchesProps {
  tree: Tree;
  /** Without any, the tree has the tokens that could come first. */
  hasDraws: boolean;
  /** Of the draw in the table, if one is there. */
  margin: number | undefined;
  history: HistoryBar;
}

export function branchesView(props: BranchesProps, t: Translate): TemplateResult {
  const { tree, margin, history } = props;
  const hasNodes = tree.nodes.length > 0;
  const ofMargin = (size: number): string =>
    size < 1 ? t("margin", { margin: significant(size) }) : t("noMargin");
  return html`<div class="toolbar">${history.buttons}${hint(t("branchesHint"))}${history.progress}</div>
    ${props.hasDraws ? nothing : html`<p>${t("noBranches")} ${hasNodes ? t("firstBranches") : nothing}</p>`}
    ${hasNodes ? treeView(t("branches"), tree, t) : nothing}
    ${margin === undefined ? nothing : hint(ofMargin(margin))}`;
}
