import styles from "text:./styles.css";
import { memo } from "../../base/memo.ts";
import { shownDisplay } from "../../ui/display.ts";
import { feature, type Host } from "../../ui/feature.ts";
import { formOf } from "../../ui/form.ts";
import { draw, force } from "../../workspace/actions/draws.ts";
import { reset, setControls, setPrompt } from "../../workspace/actions/settings.ts";
import { draftError } from "../../workspace/actions/tables.ts";
import { redo, undo } from "../../workspace/actions/travel.ts";
import { slidersOf } from "../../workspace/controls.ts";
import { pathTo } from "../../workspace/run.ts";
import { checked } from "../../workspace/work.ts";
import type { ControlsProps } from "./controls-view.ts";
import type { StepProps } from "./step-view.ts";
import { type ActionsProps, type SampleProps, sampleView } from "./view.ts";

export { revealMarked } from "./text-view.ts";

const NEW_SEEDS = 1_000_000;

function controlsOf(host: Host): ControlsProps {
  const { workspace, t } = host;
  const { prompt, source } = workspace.run.origin;
  return {
    form: formOf(host, ""),
    prompt,
    isPromptLocked: source.fixed !== undefined || host.isLocked("prompt"),
    onPrompt(text) {
      const burst = workspace.gestures.typed("prompt", workspace.run.origin.prompt, text);
      setPrompt(workspace, text, burst);
    },
    onNewSeed() {
      const [random = 0] = crypto.getRandomValues(new Uint32Array(1));
      const seed = String(random % NEW_SEEDS);
      setControls(workspace, { seed });
      workspace.say(t("newSeedChosen", { seed }));
    },
  };
}

function actionsOf(host: Host): ActionsProps {
  const { workspace } = host;
  const { work, run, history, jobs } = workspace;
  return {
    canDraw: !!checked(work, work.main).setup && !run.origin.source.problem && !draftError(work),
    canUndo: history.canUndo,
    canRedo: history.canRedo,
    progress: jobs.progress,
    onDraw: (count) => draw(workspace, count),
    onUndo: () => undo(workspace),
    onRedo: () => redo(workspace),
    onReset: () => reset(workspace),
    onStop() {
      jobs.stop();
      host.update();
    },
  };
}

function stepOf(host: Host): StepProps | undefined {
  const { workspace, t } = host;
  const { run, inspected } = workspace;
  const display = shownDisplay(workspace.shown());
  if (!display) return undefined;
  const { next, origin } = run.origin.source.look;
  const when = inspected
    ? t(inspected === run.tip ? "lastPick" : "earlierPick", { step: inspected.depth + 1 })
    : t(next);
  return {
    display,
    caption: origin ? `${when} (${t(...origin)})` : when,
    extraRows: host.extraRows,
    onExtraRows(count) {
      host.extraRows = count;
      host.update();
    },
    onSwitch: run.tip && (() => workspace.inspect(inspected ? undefined : workspace.run.tip)),
    onForce: host.isLocked("force") ? undefined : (id) => force(workspace, id),
  };
}

/** Errors whose own field is in a closed panel would otherwise block sampling unseen. */
function errorsOf(host: Host): string[] {
  const { work, message } = host.workspace;
  const onFirstScreen = ["seed", "mode", ...slidersOf("combined").map(({ control }) => control)];
  const ofControls = Object.entries(checked(work, work.main).errors)
    .filter(([control]) => !host.isOpen("settings") && !onFirstScreen.includes(control))
    .map(([control, error]) => `${control}: ${error}`);
  const ofTable = host.isOpen("source") ? undefined : draftError(work);
  const { error } = host.workspace.shown();
  const ofStep = error === message?.text ? undefined : error;
  return [...ofControls, ofTable, ofStep].filter((text) => text !== undefined);
}

function presenter(host: Host): () => SampleProps {
  const { workspace } = host;
  const pathOf = memo(pathTo);
  return () => {
    const { origin, tip } = workspace.run;
    return {
      controls: controlsOf(host),
      text: {
        prompt: origin.prompt,
        path: pathOf(tip),
        look: origin.source.look,
        marked: workspace.inspected,
        windowStart: workspace.shown().step?.windowStart ?? 0,
        onInspect: (chosen) => workspace.inspect(chosen),
      },
      actions: actionsOf(host),
      notices: host.notices(),
      errors: errorsOf(host),
      step: stepOf(host),
    };
  };
}

export const sample = feature(presenter, sampleView, styles);
