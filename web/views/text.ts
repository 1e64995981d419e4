// The text so far. Each drawn token leads back to its table.

import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import type { Draw, Run } from "../runs/run.ts";
import { visible } from "../tables/spelling.ts";
import type { View } from "./view.ts";

/** Tokens are redrawn a chunk at a time, so a click costs the same in a long run. */
const CHUNK = 100;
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

function chunks(run: Run, marked: Draw | undefined, firstSeen: number): unknown[] {
  const span = (draw: Draw): TemplateResult => {
    const kinds = [
      draw === marked && "marked",
      draw.forced && "forced",
      draw.depth < firstSeen && "dim",
    ];
    const text =
      draw === marked && draw.token === " " && run.source.kind === "model"
        ? "␣"
        : inText(run, draw.token);
    return html`<span data-depth=${draw.depth} class=${kinds.filter(Boolean).join(" ")}>${text}</span>`;
  };
  return Array.from({ length: Math.ceil(run.path.length / CHUNK) }, (_, i) => {
    const [start, end] = [i * CHUNK, Math.min((i + 1) * CHUNK, run.path.length)];
    const markedHere = marked && marked.depth >= start && marked.depth < end && marked;
    const dimmedHere = Math.max(start, Math.min(end, firstSeen));
    return guard([run.path[end - 1], markedHere, dimmedHere], () =>
      run.path.slice(start, end).map(span),
    );
  });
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
  const clicked = (event: Event): void => {
    const depth = (event.target as HTMLElement).dataset.depth;
    if (depth !== undefined) workspace.inspect(run.path[Number(depth)]);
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
