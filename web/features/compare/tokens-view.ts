// A lane's text, with an element for each token that can be pointed at.

import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import type { Stretch } from "../../ui/text/drawn-text.ts";

const TOKENS_IN_A_BLOCK = 500;
/** More elements would hold the page. In a longer text, blocks are plain until they are wanted. */
const MOST_BLOCKS_IF_WHOLE = 4;

export function tokensView(stretches: Stretch[], pointed: number | undefined): TemplateResult[] {
  const length = Math.ceil(stretches.length / TOKENS_IN_A_BLOCK);
  const token = ({ kind, text, depth }: Stretch): TemplateResult =>
    html`<span class="drawn ${kind}" aria-current=${depth === pointed || nothing}>${text}</span>`;
  return Array.from({ length }, (_, block) => {
    const first = block * TOKENS_IN_A_BLOCK;
    const own = stretches.slice(first, first + TOKENS_IN_A_BLOCK);
    const isPointed = pointed !== undefined && Math.floor(pointed / TOKENS_IN_A_BLOCK) === block;
    const isWanted = isPointed || block === 0 || block >= length - 2;
    const content = (): unknown =>
      length <= MOST_BLOCKS_IF_WHOLE || isWanted || own.some(({ kind }) => kind === "marked")
        ? own.map(token)
        : html`<span class="drawn">${own.map(({ text }) => text).join("")}</span>`;
    return html`<span data-first=${first}>${guard([stretches, isPointed && pointed], content)}</span>`;
  });
}

/** The index of the token that an event is of. In a plain block, it is the first. */
export function tokenOf({ target }: Event): number | undefined {
  const block = (target as Element).parentElement;
  const first = block?.dataset.first;
  return block && first
    ? Number(first) + [...block.children].indexOf(target as Element)
    : undefined;
}
