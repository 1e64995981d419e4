import { html, nothing, type TemplateResult } from "lit";
import { button, hint, type Option, options, typedValue } from "../../ui/pieces.ts";
import type { Translate } from "../../ui/strings.ts";
import { type Tree, treeView } from "../../ui/tree.ts";

const CHOICES = { width: [1, 2, 3, 4, 5, 6, 7, 8], length: [4, 8, 12, 16, 24] };

export interface BeamSettings {
  width: number;
  length: number;
  runnersUp: boolean;
}

export interface BeamProps {
  canSearch: boolean;
  settings: BeamSettings;
  tree: Tree | undefined;
  onSearch(changes: Partial<BeamSettings>): void;
}

export function beamView(props: BeamProps, t: Translate): TemplateResult {
  const { settings, tree, onSearch } = props;
  if (!props.canSearch) return hint(t("beamNeedsModel"));
  const picker = (key: keyof typeof CHOICES, label: string): TemplateResult => {
    const entries = CHOICES[key].map((value): Option => [String(value), String(value)]);
    return html`<div class="field"><label for="beam-${key}">${label}</label>
      <select id="beam-${key}" @change=${(event: Event) => onSearch({ [key]: Number(typedValue(event)) })}>
        ${options(entries, String(settings[key]))}
      </select></div>`;
  };
  return html`${hint(t("beamHint"))}
    <div class="buttons">
      ${picker("width", t("beamWidth"))}${picker("length", t("beamLength"))}
      ${button(t("runBeam"), () => onSearch({}))}
      <label class="check"><input type="checkbox" .checked=${settings.runnersUp}
        @change=${() => onSearch({ runnersUp: !settings.runnersUp })}>${t("showPruned")}</label>
    </div>
    ${tree ? treeView(t("beam"), tree, t) : nothing}`;
}
