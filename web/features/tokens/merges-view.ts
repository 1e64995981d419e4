import { html, nothing, type TemplateResult } from "lit";
import { visible } from "../../sources/spelling.ts";
import type { Translate } from "../../strings/translate.ts";
import { part } from "../../ui/parts.ts";
import { whole } from "../../ui/text/numbers.ts";
import type { Character } from "./characters.ts";
import type { MergeTree, Piece } from "./merges.ts";

const pieceView = ({ parts: [left = "", right], bytes, rows }: Piece): TemplateResult =>
  html`<td colspan=${bytes} rowspan=${rows}><bdi>${visible(left)}</bdi>${
    right === undefined ? nothing : html` <span class="muted">+</span> <bdi>${visible(right)}</bdi>`
  }</td>`;

function captionOf(
  { token, bytes, merges }: MergeTree,
  characters: Character[],
  t: Translate,
): string {
  const key = bytes.length === 0 ? "addedWhole" : merges.length === 0 ? "oneByte" : "builtByMerges";
  const sentence = t(key, { token: visible(token), count: whole(bytes.length) });
  const ofCharacters = characters.map(({ character, bytes }) =>
    t("partialBytes", { character: visible(character), bytes }),
  );
  return [sentence, ...ofCharacters].join(" ");
}

export function mergesView(tree: MergeTree, characters: Character[], t: Translate): TemplateResult {
  const table = html`<div tabindex="0" role="group" aria-label=${t("merges")}><table>
    <tr><th scope="row">${t("tokenBytes")}</th>${tree.bytes.map(pieceView)}</tr>
    ${tree.merges.map(
      (piece) =>
        html`<tr><th scope="row">${t("mergeRank", { rank: whole(piece.rank) })}</th>${pieceView(piece)}</tr>`,
    )}</table></div>`;
  return html`<figure class="merges" part=${part("merges")}>
    ${tree.merges.length > 0 ? table : nothing}
    <figcaption class="hint" aria-live="polite">${captionOf(tree, characters, t)}</figcaption></figure>`;
}
