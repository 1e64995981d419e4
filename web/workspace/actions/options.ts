import type { Options } from "../options.ts";
import type { Workspace } from "../workspace.ts";

/** Undefined gives an option its usual text. Changes with one gesture are one Undo. */
export function setOptions(workspace: Workspace, changes: Options, gesture?: unknown): void {
  const { work } = workspace;
  workspace.change({ ...work, options: { ...work.options, ...changes } }, gesture);
}
