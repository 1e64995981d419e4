import type { OrderedStage, StageName } from "../../engine/api.ts";
import type { Message } from "../../strings/message.ts";
import type { StringKey, Translate } from "../../strings/translate.ts";
import { setControls } from "../../workspace/actions/controls.ts";
import { tableError } from "../../workspace/actions/tables.ts";
import {
  type Control,
  type Controls,
  controlAtFault,
  type LaneKind,
} from "../../workspace/controls.ts";
import { checked, tracksOf } from "../../workspace/work.ts";
import type { Host } from "../host.ts";

/** In the reader's language. Each starts with the label of its field. */
type ErrorTexts = Partial<Record<Control | LaneKind, string>>;

/** One track's controls, as the views in fields.ts take them. */
export interface Form {
  /** Keeps their ids apart from another form's. */
  prefix: string;
  values: Controls;
  errors: ErrorTexts;
  /** The stages that can be moved, in the order in force. */
  order: readonly OrderedStage[];
  /** With those that the runtime has, and that are not added. */
  fullOrder: readonly StageName[];
  hasCharacters: boolean;
  isLocked(control: Control): boolean;
  /** False if that would change a locked control. */
  canSet(values: Partial<Controls>): boolean;
  /** Leaves any locked control alone. */
  onSet(values: Partial<Controls>): void;
  onType(control: Control | LaneKind, text: string): void;
  onDrag(control: Control, text: string): void;
  onRelease(): void;
}

/** It depends on the language, so it goes by the first slot of the reader's template. */
function opensWithSetting({ code, values }: Message, t: Translate): boolean {
  const [, slot = ""] = /^\{(\w+)\}/.exec(t(code as StringKey)) ?? [];
  const value = values[slot];
  return typeof value === "object" ? opensWithSetting(value, t) : slot === "setting";
}

/** A setting can be valid alone and still leave no table, as a ban on every token does. */
export function errorsOf({ workspace, t }: Host, index = 0): ErrorTexts {
  const { work } = workspace;
  const errors = { ...checked(work, tracksOf(work)[index] ?? work.main).errors };
  const ofStep = index === 0 && !workspace.inspected && workspace.shown().error;
  const cause = ofStep && controlAtFault(ofStep);
  if (cause) errors[cause] ??= ofStep;
  return Object.fromEntries(
    Object.entries(errors).map(([control, reason]) => [
      control,
      opensWithSetting(reason, t)
        ? t(reason)
        : t("ofField", { field: t(control as Control), reason }),
    ]),
  );
}

/** What a panel says in place of a result while a setting or the typed table is bad. */
export function badFieldsOf(host: Host): string | undefined {
  const { workspace, t } = host;
  const ofTable = tableError(workspace.work);
  const errors = [...Object.values(errorsOf(host)), ...(ofTable ? [t(ofTable)] : [])];
  return errors.length > 0 ? t("correctFirst", { errors: errors.join(" ") }) : undefined;
}

/** `index` is 0 for the main run, or 1 + a lane's. */
export function formOf(host: Host<"author">, prefix: string, index = 0): Form {
  const { workspace } = host;
  const { gestures, work } = workspace;
  const track = tracksOf(work)[index] ?? work.main;
  const { order, fullOrder } = checked(work, track);
  const isLocked = (control: string): boolean =>
    host.author.isLocked(control) || (index > 0 && host.author.isLocked("lanes"));
  return {
    prefix,
    values: track.controls,
    errors: errorsOf(host, index),
    order,
    fullOrder,
    hasCharacters: track.run.origin.source.presentation.unit === "character",
    isLocked,
    canSet: (values) =>
      Object.entries(values).every(
        ([control, text]) => !isLocked(control) || text === track.controls[control as Control],
      ),
    onSet(values) {
      const free = Object.entries(values).filter(([control]) => !isLocked(control));
      setControls(workspace, Object.fromEntries(free), index);
    },
    onType(control, text) {
      const before = tracksOf(workspace.work)[index]?.controls[control] ?? "";
      const burst = gestures.typed(prefix + control, before, text);
      setControls(workspace, { [control]: text }, index, burst);
    },
    onDrag: (control, text) =>
      setControls(workspace, { [control]: text }, index, gestures.dragged(prefix + control)),
    onRelease: () => gestures.end(),
  };
}
