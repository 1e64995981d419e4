import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { visible } from "../../sources/spelling.ts";
import type { Translate } from "../../strings/translate.ts";
import { keepInView } from "../../ui/layout/keep-in-view.ts";
import { part } from "../../ui/parts.ts";
import { whole } from "../../ui/text/numbers.ts";

export interface TokensProps {
  /** The last of `count`. */
  tokens: { id: number; token: string; isControl: boolean }[];
  count: number;
  /** Whether it has grown from its two lines, or in full screen from its button. */
  isOpen: boolean;
  /** Whether only that button shows. */
  isFolded: boolean;
  /** The row wraps anew when it changes. */
  width: number;
  onOpen(): void;
}

const itemView = ({ id, token, isControl }: TokensProps["tokens"][number]): TemplateResult =>
  html`<li part=${part("prompt-token")}><bdi class=${isControl ? "control" : nothing}>${visible(token)}</bdi> <small>${id}</small></li>`;

export function tokensView(props: TokensProps, t: Translate): TemplateResult {
  const { tokens, count, isOpen, isFolded, width, onOpen } = props;
  const hidden = count - tokens.length;
  const earlier = html`<li><small>${t("earlierTokens", { count: whole(hidden) })}</small></li>`;
  const row = html`<ol part=${part("tokens")} tabindex="0" aria-label=${t("promptTokensLabel", { count: whole(count) })}
    ${keepInView("li:last-child", tokens, isOpen, width)}>${hidden > 0 ? earlier : nothing}${guard([tokens], () => tokens.map(itemView))}</ol>`;
  return html`<div class="prompt-tokens ${isFolded ? "folded" : ""}">
    <button type="button" class="hint" part=${part("button")} title=${t("allTokens")} aria-expanded=${isOpen} @click=${onOpen}>${t("promptTokens")} <b>${whole(count)}</b></button>
    ${isFolded ? nothing : row}</div>`;
}
