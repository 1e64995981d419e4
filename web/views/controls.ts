// The top of the first screen: prompt, seed, mode and sliders.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { MODES } from "../runs/controls.ts";
import { errorFor, mainForm, setter, sliders, textInput } from "./fields.ts";
import { typedValue, type View } from "./view.ts";

const FIRST_SCREEN_MODES = 4;
const NEW_SEEDS = 1_000_000;

function chooseSeed({ workspace, t }: View): void {
  const [random = 0] = crypto.getRandomValues(new Uint32Array(1));
  const seed = String(random % NEW_SEEDS);
  workspace.setControls({ seed });
  workspace.say(t("newSeedChosen", { seed }));
}

export function controlsView(view: View): TemplateResult {
  const { workspace, t } = view;
  const form = mainForm(view);
  const { mode } = workspace.main.controls;
  const modes = MODES.filter((name, i) => i < FIRST_SCREEN_MODES || name === mode);
  const isRecorded = workspace.run.source.kind === "recorded";
  return html`<div class="controls" part="controls">
    <div class="top">
      <div class="prompt">
        <label for="prompt">${t("prompt")}</label>
        <textarea id="prompt" part="prompt" rows="1" spellcheck="false" autocapitalize="off"
          .value=${live(workspace.run.prompt)} ?disabled=${isRecorded || view.isLocked("prompt")}
          @input=${(event: Event) => workspace.restart(typedValue(event))}></textarea>
      </div>
      <div class="seed">
        <label for="seed">${t("seed")}</label>${textInput(form, "seed")}
        <button type="button" part="button" ?disabled=${view.isLocked("seed")}
          @click=${() => chooseSeed(view)}>${t("newSeed")}</button>
      </div>
    </div>
    ${"seed" in form.track.errors ? html`<div class="seed-error">${errorFor(form, "seed")}</div>` : nothing}
    <div class="modes" role="radiogroup" aria-label=${t("mode")}>
      ${modes.map(
        (name) => html`<label><input type="radio" name="mode" value=${name}
          .checked=${live(name === mode)} ?disabled=${view.isLocked("mode")}
          @change=${setter(form, "mode")}>${t(name)}</label>`,
      )}
    </div>
    ${errorFor(form, "mode")}${sliders(form)}
  </div>`;
}
