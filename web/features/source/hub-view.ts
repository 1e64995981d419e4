import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Precision } from "../../engine/api.ts";
import { PRECISIONS } from "../../sources/model-address.ts";
import type { Message } from "../../strings/message.ts";
import type { Translate } from "../../strings/translate.ts";
import { button, type Option, picker, typedValue } from "../../ui/controls/basics.ts";
import { part } from "../../ui/parts.ts";

interface NameForm {
  host: string;
  name: string;
  error: Message | undefined;
  onName(text: string): void;
  onChoose(): void;
}

export interface HubProps {
  /** Undefined where the hub is off. */
  form: NameForm | undefined;
  /** Undefined where there is no model that it could apply to. */
  precision: Precision | undefined;
  onPrecision(precision: Precision): void;
}

function formView(form: NameForm, isLocked: boolean, t: Translate): TemplateResult {
  const { host, name, error, onName, onChoose } = form;
  // No <form>, which a sandboxed frame may not submit.
  const pressed = ({ key, isComposing }: KeyboardEvent): unknown =>
    key === "Enter" && !isComposing && onChoose();
  return html`<div class="field"><label for="hub-name">${t("hubName", { host })}</label>
    <div class="hub-name flow">
      <input id="hub-name" type="text" placeholder="openai-community/gpt2-medium" autocomplete="off" autocapitalize="off"
        spellcheck="false" .value=${live(name)} ?disabled=${isLocked} aria-invalid=${!!error}
        aria-describedby=${error ? "hub-error" : nothing}
        @input=${(event: Event) => onName(typedValue(event))} @keydown=${pressed}>
      ${button(t("chooseHubModel"), onChoose, isLocked || name.trim() === "")}
    </div>
    ${error ? html`<p class="error" part=${part("error")} id="hub-error" role="alert">${t(error)}</p>` : nothing}
  </div>`;
}

export function hubView(props: HubProps, isLocked: boolean, t: Translate): unknown {
  const { form, precision, onPrecision } = props;
  const entries = PRECISIONS.map((each): Option<Precision> => [each, t(`weights-${each}`)]);
  if (!form && !precision) return nothing;
  return html`<div class="hub">${form && formView(form, isLocked, t)}
    ${precision && picker(t("modelWeights"), entries, precision, onPrecision, isLocked)}</div>`;
}
