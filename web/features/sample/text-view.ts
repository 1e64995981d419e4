// The text so far. Each drawn token leads back to its table.

import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import type { Look } from "../../sources/source.ts";
import { joined, type Stretch, shownPrompt } from "../../ui/drawn-text.ts";
import type { Translate } from "../../ui/strings.ts";
import type { Draw } from "../../workspace/run.ts";

export interface TextProps {
  prompt: string;
  path: readonly Draw[];
  look: Look;
  marked: Draw | undefined;
  /** Where the model's view of the text begins. */
  windowStart: number;
  onInspect(draw: Draw | undefined): void;
}

/** Only the chunks that changed are redrawn. */
const CHUNK = 100;
/** The newest tokens get a span each, to light up under the pointer. More would slow the layout. */
const SEPARATE_CHUNKS = 2;

function chunks({ path, look, marked }: TextProps, firstSeen: number): unknown[] {
  const stretch = (draw: Draw): Stretch => {
    const kinds = [
      draw === marked && "marked",
      draw.forced && "forced",
      draw.depth < firstSeen && "dim",
    ];
    const text = look.inText(draw.token, draw === marked);
    return { kind: kinds.filter(Boolean).join(" "), text, depth: draw.depth };
  };
  const count = Math.ceil(path.length / CHUNK);
  return Array.from({ length: count }, (_, i) => {
    const [start, end] = [i * CHUNK, Math.min((i + 1) * CHUNK, path.length)];
    const markedHere = marked && marked.depth >= start && marked.depth < end && marked;
    const dimmedHere = Math.max(start, Math.min(end, firstSeen));
    const isSeparate = i >= count - SEPARATE_CHUNKS;
    return guard([path[end - 1], markedHere, dimmedHere, isSeparate], () => {
      const stretches = path.slice(start, end).map(stretch);
      return (isSeparate ? stretches : joined(stretches)).map(
        ({ kind, depth, text }) =>
          html`<span data-depth=${depth} class="${kind} ${isSeparate ? "single" : ""}">${text}</span>`,
      );
    });
  });
}

/** The draw under the pointer, among those that share the clicked span. */
function drawAt(
  { path, look }: TextProps,
  { target, clientX, clientY }: MouseEvent,
): Draw | undefined {
  const { dataset, lastChild: text } = target as HTMLElement;
  if (dataset.depth === undefined || !(text instanceof Text)) return undefined;
  const draws = path.slice(Number(dataset.depth));
  const range = document.createRange();
  let start = 0;
  const isHit = ({ token }: Draw): boolean => {
    range.setStart(text, start);
    start = Math.min(text.length, start + look.inText(token, false).length);
    range.setEnd(text, start);
    // The first token that ends past the pointer, on the pointer's line or a later one.
    const endsPast = ({ top, right, bottom }: DOMRect): boolean =>
      top > clientY || (bottom >= clientY && right > clientX);
    return start === text.length || [...range.getClientRects()].some(endsPast);
  };
  return draws.find(isHit);
}

function firstSeenDraw({ prompt, path, windowStart }: TextProps): number {
  let count = 0;
  for (let offset = prompt.length; offset < windowStart; count++)
    offset += path[count]?.token.length ?? 1;
  return count;
}

export function textView(props: TextProps, t: Translate): TemplateResult {
  const { prompt, path, marked, windowStart, onInspect } = props;
  const clicked = (event: MouseEvent): void => {
    const draw = drawAt(props, event);
    if (draw) onInspect(draw);
  };
  const pressed = (event: KeyboardEvent): void => {
    const at = marked?.depth ?? path.length;
    const to = {
      ArrowLeft: Math.max(0, at - 1),
      ArrowRight: at + 1,
      Home: 0,
      End: path.length - 1,
    }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    onInspect(path[to]);
  };
  const unseen =
    windowStart > 0
      ? html`<span class="dim" title=${t("unseen")}>${shownPrompt(prompt.slice(0, windowStart))}</span>`
      : nothing;
  const drawn = chunks(props, firstSeenDraw(props));
  const caret = marked ? nothing : html`<span class="caret"></span>`;
  return html`<div class="text" part="text" tabindex="0" role="group" aria-label=${t("text")}
    @click=${clicked} @keydown=${pressed}>${unseen}${shownPrompt(prompt.slice(windowStart))}<span class="drawn">${drawn}</span>${caret}</div>`;
}

/** Keeps the marked token in view without moving the page. */
export function revealMarked(root: ParentNode): void {
  const box = root.querySelector<HTMLElement>(".text");
  const mark = box?.querySelector<HTMLElement>(".marked, .caret");
  if (!box || !mark) return;
  const lowest = mark.offsetTop + mark.offsetHeight + 6 - box.clientHeight;
  box.scrollTop = Math.max(lowest, Math.min(box.scrollTop, mark.offsetTop - 6));
}
