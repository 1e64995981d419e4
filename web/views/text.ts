// The text so far. Each drawn token leads back to its table.

import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import type { Draw, Run } from "../runs/run.ts";
import { visible } from "../tables/spelling.ts";
import type { View } from "./view.ts";

/** Only the chunks that changed are redrawn. */
const CHUNK = 100;
/** The newest tokens get a span each, to light up under the pointer. More would slow the layout. */
const SEPARATE_CHUNKS = 2;
const LONGEST_SHOWN_PROMPT = 5000;

/** A typed table's words stand apart; a model's tokens bring their own spaces. */
export function inText(run: Run, token: string): string {
  if (run.source.kind !== "model") return ` ${visible(token)}`;
  return token === "\n" ? "↵\n" : token;
}

export function shownPrompt(text: string): string {
  const tail = text.length > LONGEST_SHOWN_PROMPT ? `…${text.slice(-LONGEST_SHOWN_PROMPT)}` : text;
  return tail.replaceAll("\n", "↵\n");
}

/** Neighbouring tokens that look alike, and so can share a span. */
export interface Stretch {
  kind: string;
  text: string;
  depth: number;
}

export function stretchOf(run: Run, { token, depth }: Draw, kind: string): Stretch {
  const showsSpace = kind.includes("marked") && token === " " && run.source.kind === "model";
  return { kind, depth, text: showsSpace ? "␣" : inText(run, token) };
}

export function joined(stretches: Stretch[]): Stretch[] {
  const result: Stretch[] = [];
  for (const stretch of stretches) {
    const last = result.at(-1);
    if (last?.kind === stretch.kind) last.text += stretch.text;
    else result.push({ ...stretch });
  }
  return result;
}

function chunks(run: Run, marked: Draw | undefined, firstSeen: number): unknown[] {
  const stretch = (draw: Draw): Stretch => {
    const kinds = [
      draw === marked && "marked",
      draw.forced && "forced",
      draw.depth < firstSeen && "dim",
    ];
    return stretchOf(run, draw, kinds.filter(Boolean).join(" "));
  };
  const count = Math.ceil(run.path.length / CHUNK);
  return Array.from({ length: count }, (_, i) => {
    const [start, end] = [i * CHUNK, Math.min((i + 1) * CHUNK, run.path.length)];
    const markedHere = marked && marked.depth >= start && marked.depth < end && marked;
    const dimmedHere = Math.max(start, Math.min(end, firstSeen));
    const isSeparate = i >= count - SEPARATE_CHUNKS;
    return guard([run.path[end - 1], markedHere, dimmedHere, isSeparate], () => {
      const stretches = run.path.slice(start, end).map(stretch);
      return (isSeparate ? stretches : joined(stretches)).map(
        ({ kind, depth, text }) =>
          html`<span data-depth=${depth} class="${kind} ${isSeparate ? "single" : ""}">${text}</span>`,
      );
    });
  });
}

/** The draw under the pointer, among those that share the clicked span. */
function drawAt(run: Run, { target, clientX, clientY }: MouseEvent): Draw | undefined {
  const { dataset, lastChild: text } = target as HTMLElement;
  if (dataset.depth === undefined || !(text instanceof Text)) return undefined;
  const draws = run.path.slice(Number(dataset.depth));
  const range = document.createRange();
  let start = 0;
  const isHit = ({ token }: Draw): boolean => {
    range.setStart(text, start);
    start = Math.min(text.length, start + inText(run, token).length);
    range.setEnd(text, start);
    // The first token that ends past the pointer, on the pointer's line or a later one.
    const endsPast = ({ top, right, bottom }: DOMRect): boolean =>
      top > clientY || (bottom >= clientY && right > clientX);
    return start === text.length || [...range.getClientRects()].some(endsPast);
  };
  return draws.find(isHit);
}

function firstSeenDraw(run: Run, windowStart: number): number {
  let count = 0;
  for (let offset = run.prompt.length; offset < windowStart; count++)
    offset += run.tokens[count]?.length ?? 1;
  return count;
}

export function textView({ workspace, t }: View): TemplateResult {
  const { run, shown } = workspace;
  const windowStart = shown.step?.windowStart ?? 0;
  const clicked = (event: MouseEvent): void => {
    const draw = drawAt(run, event);
    if (draw) workspace.inspect(draw);
  };
  const pressed = (event: KeyboardEvent): void => {
    const at = shown.draw?.depth ?? run.path.length;
    const to = {
      ArrowLeft: Math.max(0, at - 1),
      ArrowRight: at + 1,
      Home: 0,
      End: run.path.length - 1,
    }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    workspace.inspect(run.path[to]);
  };
  const unseen =
    windowStart > 0
      ? html`<span class="dim" title=${t("unseen")}>${shownPrompt(run.prompt.slice(0, windowStart))}</span>`
      : nothing;
  const drawn = chunks(run, shown.draw, firstSeenDraw(run, windowStart));
  const caret = shown.draw ? nothing : html`<span class="caret"></span>`;
  return html`<div class="text" part="text" tabindex="0" role="group" aria-label=${t("text")}
    @click=${clicked} @keydown=${pressed}>${unseen}${shownPrompt(run.prompt.slice(windowStart))}<span class="drawn">${drawn}</span>${caret}</div>`;
}

/** Keeps the marked token in view without moving the page. */
export function revealMarked(root: ParentNode): void {
  const box = root.querySelector<HTMLElement>(".text");
  const mark = box?.querySelector<HTMLElement>(".marked, .caret");
  if (!box || !mark) return;
  const lowest = mark.offsetTop + mark.offsetHeight + 6 - box.clientHeight;
  box.scrollTop = Math.max(lowest, Math.min(box.scrollTop, mark.offsetTop - 6));
}
