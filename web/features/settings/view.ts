// Every control that the first screen leaves out.

import { html, type TemplateResult } from "lit";
import { MODES } from "../../engine/catalogue.ts";
import { advancedFields } from "../../ui/advanced-fields.ts";
import { selectField } from "../../ui/fields.ts";
import type { Form } from "../../ui/form.ts";
import { button } from "../../ui/pieces.ts";
import type { Translate } from "../../ui/strings.ts";
import { CONTROL_PRESETS } from "../../workspace/controls.ts";

const PRESETS = Object.keys(CONTROL_PRESETS) as (keyof typeof CONTROL_PRESETS)[];

export function settingsView(form: Form, t: Translate): TemplateResult {
  return html`<div class="buttons">
      ${selectField(form, "mode", MODES, t)}
      <div class="field"><span>${t("presets")}</span><div class="buttons">
        ${PRESETS.map((name) => button(t(name), () => form.onSet(CONTROL_PRESETS[name]), !form.canSet(CONTROL_PRESETS[name])))}
      </div></div>
    </div>
    ${advancedFields(form, t)}`;
}
