import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Translate } from "../../strings/translate.ts";
import { checkbox, typedValue } from "../../ui/controls/basics.ts";
import { icon } from "../../ui/controls/icons.ts";
import { errorFor, textInput } from "../../ui/form/fields.ts";
import type { Form } from "../../ui/form/form.ts";
import { part } from "../../ui/parts.ts";

/** Enough to fill the box at its tallest. */
const LONGEST_MIRROR = 2000;

export interface PromptProps {
  prompt: string;
  isQuestion: boolean;
  isLocked: boolean;
  /** Only for a chat whose model has that switch. */
  thinking: { isOn: boolean; isLocked: boolean; flip(): void } | undefined;
  onPrompt(text: string): void;
}

export interface SeedProps {
  form: Form;
  onNewSeed(): void;
}

/** An unseen copy of the text gives the box its height. */
export function promptView(props: PromptProps, t: Translate): TemplateResult {
  const { prompt, isQuestion, isLocked, thinking, onPrompt } = props;
  return html`<div class="prompt">
    <label class="hint" for="prompt">${t(isQuestion ? "question" : "prompt")}</label>
    <div class="growing" data-text=${prompt.slice(0, LONGEST_MIRROR)}>
      <textarea id="prompt" part=${part("prompt")} rows="1" dir="auto" spellcheck="false" autocapitalize="off"
        .value=${live(prompt)} ?disabled=${isLocked}
        @input=${(event: Event) => onPrompt(typedValue(event))}></textarea>
    </div>
  </div>${thinking && checkbox(t("thinkFirst"), thinking.isOn, thinking.flip, thinking.isLocked)}`;
}

export function seedView({ form, onNewSeed }: SeedProps, t: Translate): TemplateResult {
  return html`<div class="seed" .style=${`--digits:${form.values.seed.replace(/[０-９]/g, "00").length}`}>
      <label class="hint" for="seed">${t("seed")}</label>${textInput(form, "seed", t)}
      <button type="button" part=${part("button")} class="icon" aria-label=${t("newSeed")} title=${t("newSeed")}
        ?disabled=${form.isLocked("seed")} @click=${onNewSeed}>${icon("die")}</button>
    </div>
    ${errorFor(form, "seed")}`;
}
