// The size of a training, tucked away, and the way back to earlier ones.

import { html, nothing, type TemplateResult } from "lit";
import type { Translate } from "../../strings/translate.ts";
import { hint, link, type Option, picker } from "../../ui/controls/basics.ts";
import { whole } from "../../ui/text/numbers.ts";
import { corpusName } from "../../ui/text/source-names.ts";
import type { Recipe, Settings } from "../../workspace/training/recipe.ts";

const CHOICES = [
  ["steps", "trainingSteps", [100, 300, 1500, 6000]],
  ["width", "trainingWidth", [16, 32, 64, 128, 256]],
  ["layers", "trainingLayers", [1, 2, 3, 4, 6, 8]],
  ["window", "trainingWindow", [8, 16, 32, 64, 128, 256]],
] as const;

export interface SettingsProps {
  recipe: Recipe;
  /** The widget's seed, where the training has another. */
  otherSeed: string | undefined;
  /** With the present one. */
  recipes: Recipe[];
  isDisabled: boolean;
  onChange(changes: Partial<Settings>): void;
  onShow(recipe: Recipe): void;
}

export function settingsView(props: SettingsProps, t: Translate): TemplateResult {
  const { recipe, otherSeed: seed, recipes, isDisabled, onChange } = props;
  const pickers = CHOICES.map(([key, label, usual]) => {
    const values = [...new Set([...usual, recipe.settings[key]])].sort((a, b) => a - b);
    const entries = values.map((value): Option<number> => [value, whole(value)]);
    const choose = (value: number): void => onChange({ [key]: value });
    return picker(t(label), entries, recipe.settings[key], choose, isDisabled);
  });
  const entryOf = (each: Recipe): Option<Recipe> => [
    each,
    t("recipeSummary", { name: corpusName(each.corpus, t), ...each.settings }),
  ];
  return html`<details class="training-more"><summary>${t("trainingSettings")}</summary>
    <div class="toolbar">${pickers}${seed && link(t("takeSeed", { seed }), () => onChange({ seed }), isDisabled)}</div>
    <div>${hint(t("trainingSettingsHint"))}</div>
    ${recipes.length > 1 ? html`<div>${picker(t("otherTrainings"), recipes.map(entryOf), recipe, props.onShow, isDisabled)}</div>` : nothing}
  </details>`;
}
