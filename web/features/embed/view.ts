import { html, type TemplateResult } from "lit";
import { selectable } from "../../ui/pieces.ts";
import type { Translate } from "../../ui/strings.ts";

export function embedView(code: { tag: string; frame: string }, t: Translate): TemplateResult {
  return html`${selectable("embed-tag", t("embedTag"), code.tag, 3)}
    ${selectable("embed-frame", t("embedFrame"), code.frame, 3)}`;
}
