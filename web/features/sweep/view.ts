import { html, nothing, type TemplateResult } from "lit";
import type { Translate } from "../../strings/translate.ts";
import { hint, type Option, picker, segments } from "../../ui/controls/basics.ts";
import { whole } from "../../ui/text/numbers.ts";
import { type Tree, treeView } from "../../ui/tree/view.ts";
import { type Toolbar, toolbarView } from "../../ui/tries/toolbar-view.ts";

type Value = string | undefined;

export interface SweepProps {
  toolbar: Toolbar;
  tree?: Tree | undefined;
  /** How many seeds took a branch that the tree has no room for. */
  leftOut?: number;
  /** Whether lines go on past their first word. */
  isWhole: boolean;
  /** Undefined for tries of one token. */
  onWhole: ((isWhole: boolean) => void) | undefined;
  /** Of a setting that the tries vary. */
  values: { entries: Option<Value>[]; chosen: Value; choose(value: Value): void } | undefined;
}

function ownControls({ isWhole, onWhole, values }: SweepProps, t: Translate): unknown {
  const reaches: Option[] = [
    ["word", t("firstWord")],
    ["whole", t("wholeTries")],
  ];
  return html`${onWhole ? segments("sweep-reach", t("sweepReach"), reaches, isWhole ? "whole" : "word", (reach) => onWhole(reach === "whole")) : nothing}
    ${values ? picker(t("sweepAt"), values.entries, values.chosen, values.choose) : nothing}`;
}

export function sweepView(props: SweepProps, t: Translate): TemplateResult {
  const { toolbar, tree, leftOut } = props;
  const label = t("runSweep", { count: whole(toolbar.seedCount) });
  return html`${toolbarView(toolbar, toolbar.seedCount > 1 ? label : t("runOneTry"), ownControls(props, t), t)}
    ${hint(t("sweepHint"))}${tree ? treeView(t("sweep"), tree, t) : nothing}
    ${leftOut ? hint(t("seedsLeftOut", { count: whole(leftOut) })) : nothing}`;
}
