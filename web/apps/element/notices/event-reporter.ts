// What a widget tells the page around it, and screen readers.

import { memo } from "../../../base/memo.ts";
import type { Step } from "../../../engine/api.ts";
import { type Message, message } from "../../../strings/message.ts";
import type { Translate } from "../../../strings/translate.ts";
import { displayOf } from "../../../ui/chart/display.ts";
import { explanation } from "../../../ui/chart/explanation.ts";
import { type Figure, shows } from "../../../ui/layout/figure.ts";
import { percent } from "../../../ui/text/numbers.ts";
import { spoken } from "../../../ui/text/tokens.ts";
import { lengthOf, type Run, textOf } from "../../../workspace/run.ts";
import type { Workspace } from "../../../workspace/workspace.ts";
import { asMessage } from "./as-message.ts";

export class EventReporter {
  readonly #element: Element;
  readonly #textOf = memo(textOf);
  #lastDraw: { step: Step; run: Run } | undefined;
  #lastRender: { said: unknown; isUnsaved: boolean; text: string; controls: string } | undefined;

  constructor(element: Element) {
    this.#element = element;
  }

  /** Of the last draw, for as long as the text ends with it. It says what the figure shows. */
  announcement(now: Run | undefined, figure: Figure, t: Translate): string {
    if (!this.#lastDraw || this.#lastDraw.run.tip !== now?.tip) return "";
    const { step, run } = this.#lastDraw;
    const chances = shows(figure, "chance", "draw") ? step.probabilities : step.modelProbabilities;
    const drew = t(shows(figure, "model", "chance", "draw") ? "announceDraw" : "announceToken", {
      step: lengthOf(run),
      token: spoken(step.token, t),
      probability: percent(chances[step.id] ?? 0),
    });
    if (!shows(figure, "draw")) return drew;
    return `${drew} ${explanation(displayOf(step, run.origin.source, run.tip), t)}`;
  }

  drew(step: Step, run: Run): void {
    this.#lastDraw = { step, run };
    this.emit("step", { step });
  }

  failed({ text, code, values, field }: Message): void {
    this.emit("error", { message: text, code, values, field });
  }

  rendered(workspace: Workspace, isUnsaved: boolean): void {
    const { message: said, run, work } = workspace;
    const [text, controls] = [this.#textOf(run), JSON.stringify(work.main.controls)];
    const last = this.#lastRender;
    this.#lastRender = { said, isUnsaved, text, controls };
    if (said?.isProblem && said !== last?.said) this.failed(asMessage(said.words));
    if (isUnsaved && !last?.isUnsaved) this.failed(message("notSaved"));
    if (last && (last.text !== text || last.controls !== controls)) this.emit("change", { text });
  }

  emit(name: string, detail: object): void {
    this.#element.dispatchEvent(
      new CustomEvent(`tokenstep-${name}`, { detail, bubbles: true, composed: true }),
    );
  }
}
