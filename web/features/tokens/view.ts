import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { visible } from "../../sources/spelling.ts";
import type { Translate } from "../../strings/translate.ts";
import { keepInView } from "../../ui/layout/keep-in-view.ts";
import { part } from "../../ui/parts.ts";
import { whole } from "../../ui/text/numbers.ts";
import type { Character } from "./characters.ts";
import type { MergeTree } from "./merges.ts";
import { mergesView } from "./merges-view.ts";

interface Token {
  /** Its index in the prompt. */
  place: number;
  id: number;
  token: string;
  isControl: boolean;
}

interface Choice {
  place: number | undefined;
  onChoose(place: number | undefined): void;
}

export interface TokensProps {
  /** The last of `count`. */
  tokens: Token[];
  count: number;
  /** Only where tokens are built by merges. */
  choice: Choice | undefined;
  merges: MergeTree | undefined;
  /** Of the chosen token. */
  characters: Character[];
  /** Whether it has grown from its two lines, or in full screen from its button. */
  isOpen: boolean;
  /** Whether only that button shows. */
  isFolded: boolean;
  /** The row wraps anew when it changes. */
  width: number;
  onOpen(): void;
}

const labelView = ({ id, token, isControl }: Token): TemplateResult =>
  html`<bdi class=${isControl ? "control" : nothing}>${visible(token)}</bdi> <small>${id}</small>`;

/** The row is one stop for Tab: the chosen token, or else the last, which is in sight. */
function itemsView(tokens: Token[], choice: Choice | undefined, t: Translate): TemplateResult[] {
  const stop = choice?.place ?? tokens.at(-1)?.place;
  return tokens.map((each) => {
    const isChosen = each.place === choice?.place;
    const content = choice
      ? html`<button type="button" title=${t("showMerges")} aria-pressed=${isChosen} tabindex=${each.place === stop ? 0 : -1}
        @click=${() => choice.onChoose(isChosen ? undefined : each.place)}>${labelView(each)}</button>`
      : labelView(each);
    return html`<li part=${part("prompt-token")} class=${choice ? "choosable" : nothing}>${content}</li>`;
  });
}

function onKey(event: KeyboardEvent, { place, onChoose }: Choice): void {
  const buttons = [...(event.currentTarget as Element).querySelectorAll("button")];
  const at = buttons.indexOf(event.target as HTMLButtonElement);
  const moves = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: buttons.length - 1 };
  const next = buttons[moves[event.key as keyof typeof moves]];
  const closes = event.key === "Escape" && place !== undefined;
  if ((!next && !closes) || event.altKey || event.metaKey) return;
  event.preventDefault();
  next?.focus();
  if (closes) onChoose(undefined);
  else if (place !== undefined && next?.getAttribute("aria-pressed") !== "true") next?.click();
}

export function tokensView(props: TokensProps, t: Translate): TemplateResult {
  const { tokens, count, choice, merges, isOpen, isFolded, width, onOpen } = props;
  const hidden = count - tokens.length;
  const earlier = html`<li><small>${t("earlierTokens", { count: whole(hidden) })}</small></li>`;
  const items = guard([tokens, choice?.place, t("showMerges")], () => itemsView(tokens, choice, t));
  const row = html`<ol part=${part("tokens")} tabindex=${choice && count > 0 ? -1 : 0} aria-label=${t("promptTokensLabel", { count: whole(count) })}
    @keydown=${(event: KeyboardEvent) => choice && onKey(event, choice)}
    ${keepInView("li:last-child", tokens, isOpen, width)}>${hidden > 0 ? earlier : nothing}${items}</ol>`;
  return html`<div class="prompt-tokens ${isFolded ? "folded" : ""}">
    <button type="button" class="hint" part=${part("button")} title=${t("allTokens")} aria-expanded=${isOpen} @click=${onOpen}>${t("promptTokens")} <b>${whole(count)}</b></button>
    ${isFolded ? nothing : row}${merges && !isFolded ? mergesView(merges, props.characters, t) : nothing}</div>`;
}
