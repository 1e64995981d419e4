// The first screen's buttons in one row, for a view that takes its place and follows the text.

import { html, nothing, type TemplateResult } from "lit";
import type { Message } from "../../strings/message.ts";
import type { Translate } from "../../strings/translate.ts";
import { button, link } from "../../ui/controls/basics.ts";
import { type Notice, noticeLine } from "../../ui/controls/notices.ts";
import { feature } from "../../ui/feature.ts";
import { formOf } from "../../ui/form/form.ts";
import { part } from "../../ui/parts.ts";
import { tailOf, textBefore } from "../../ui/text/drawn-text.ts";
import { trackHasEnded } from "../../workspace/ending.ts";
import { actionsOf, errorsOf, type SampleHost } from "./actions.ts";
import { type ActionsProps, errorView } from "./view.ts";

const TAIL_LETTERS = 60;

interface StepBarProps {
  actions: ActionsProps;
  errors: Notice[];
  /** What the model made of the prompt, unless the panel says so itself. */
  notices: readonly Message[];
  /** The end of the text, under a panel that does not show it. */
  tail: string | undefined;
  /** Between the last pick and the next step, under a panel that shows one of them. */
  other: { label: "showNext" | "showLast"; show(): void } | undefined;
}

function presenter(host: SampleHost): () => StepBarProps {
  const { workspace, panels } = host;
  return () => {
    const { run, inspected, work } = workspace;
    const showsStep = !panels.isOpen("training") && !panels.isOpen("corpus");
    const showsPick = showsStep && !panels.isOpen("cache");
    const other = {
      label: inspected ? "showNext" : "showLast",
      show: () => workspace.inspect(inspected ? undefined : run.tip),
    } as const;
    return {
      actions: actionsOf(host),
      errors: errorsOf(host, formOf(host, ""), []),
      notices: (!panels.isOpen("counts") && workspace.shown().step?.messages) || [],
      tail: !showsPick && run.tip ? tailOf(textBefore(run), TAIL_LETTERS) : undefined,
      other: showsStep && run.tip && !trackHasEnded(work.main) ? other : undefined,
    };
  };
}

function view(props: StepBarProps, t: Translate): TemplateResult {
  const { actions, errors, notices, tail, other } = props;
  const { canDraw, onDraw, history } = actions;
  return html`<div class="step-bar">${errors.map(errorView)}${notices.map((each) => noticeLine(t(each)))}
  <div class="toolbar moves">
    <div class="actions" part=${part("actions")}>
      ${button(t("sample"), () => onDraw(1), !canDraw)}${button(t("fifty"), () => onDraw(50), !canDraw)}
      ${history.buttons}${button(t("reset"), actions.onReset, false, "quiet")}
      ${other ? link(t(other.label), other.show) : nothing}
    </div>
    ${tail ? html`<code class="tail" part=${part("text")}><bdi>${tail}</bdi></code>` : nothing}
    ${history.progress}
  </div></div>`;
}

export const stepBar = feature(presenter, view);
