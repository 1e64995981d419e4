// The top of the first screen: prompt, seed, mode and sliders.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { MODES } from "../../engine/catalogue.ts";
import { errorFor, sliders, textInput } from "../../ui/fields.ts";
import type { Form } from "../../ui/form.ts";
import { typedValue } from "../../ui/pieces.ts";
import type { Translate } from "../../ui/strings.ts";

const FIRST_SCREEN_MODES = 4;

export interface ControlsProps {
  form: Form;
  prompt: string;
  isPromptLocked: boolean;
  onPrompt(text: string): void;
  onNewSeed(): void;
}

export function controlsView(props: ControlsProps, t: Translate): TemplateResult {
  const { form } = props;
  const { mode } = form.values;
  const modes = MODES.filter((name, i) => i < FIRST_SCREEN_MODES || name === mode);
  return html`<div class="controls" part="controls">
    <div class="top">
      <div class="prompt">
        <label for="prompt">${t("prompt")}</label>
        <textarea id="prompt" part="prompt" rows="1" spellcheck="false" autocapitalize="off"
          .value=${live(props.prompt)} ?disabled=${props.isPromptLocked}
          @input=${(event: Event) => props.onPrompt(typedValue(event))}></textarea>
      </div>
      <div class="seed">
        <label for="seed">${t("seed")}</label>${textInput(form, "seed")}
        <button type="button" part="button" ?disabled=${form.isLocked("seed")}
          @click=${props.onNewSeed}>${t("newSeed")}</button>
      </div>
    </div>
    ${"seed" in form.errors ? html`<div class="seed-error">${errorFor(form, "seed")}</div>` : nothing}
    <div class="modes" role="radiogroup" aria-label=${t("mode")}>
      ${modes.map(
        (name) => html`<label><input type="radio" name="mode" value=${name}
          .checked=${live(name === mode)} ?disabled=${form.isLocked("mode")}
          @change=${() => form.onSet({ mode: name })}>${t(name)}</label>`,
      )}
    </div>
    ${errorFor(form, "mode")}${sliders(form, t)}
  </div>`;
}
