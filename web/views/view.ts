// What every view is given. Views draw the workspace and report intent; they keep no state.

import type { StageName } from "../engine/api.ts";
import type { Source } from "../runs/sources.ts";
import type { TreeRow } from "../runs/trees.ts";
import type { SourceEditor } from "../state/source-editor.ts";
import type { Workspace } from "../state/workspace.ts";
import { visible } from "../tables/spelling.ts";
import type { Translate } from "./strings.ts";

export const PANEL_GROUPS = {
  sourceGroup: ["source"],
  settingsGroup: ["settings", "stages", "runtimes"],
  compareGroup: ["compare", "branches", "sweep", "beam"],
  mathsGroup: ["maths", "draws", "nucleus"],
  shareGroup: ["share", "embed"],
} as const;

export type Group = keyof typeof PANEL_GROUPS;
export type Panel = (typeof PANEL_GROUPS)[Group][number];
export const PANELS: readonly Panel[] = Object.values(PANEL_GROUPS).flat();

/** A tree that is made on request, and so can fall behind the run. */
export interface MadeTree {
  rows: TreeRow[];
  source: Source;
  /** The text and settings that it was made from. */
  basis: string;
}

/** What is open or was last computed on screen. None of it belongs to the run. */
export interface Screen {
  openGroups: Set<Group>;
  openPanels: Set<Panel>;
  extraRows: number;
  explainedLane?: number | undefined;
  sweep?: MadeTree | undefined;
  beam: { width: number; length: number; runnersUp: boolean; tree?: MadeTree | undefined };
  output?: { label: string; text: string } | undefined;
}

export type FileKind = "model" | "table" | "record";

export interface View {
  workspace: Workspace;
  editor: SourceEditor;
  screen: Screen;
  t: Translate;
  panels: ReadonlySet<Panel>;
  isLocked(control: string): boolean;
  update(): void;
  reveal(panel: Panel): void;
  openRecord(text: string): Promise<unknown>;
  openFile(file: File, kind?: FileKind): void;
  /** Undefined where the page does not say where add-ons lie. */
  loadAddOn: ((id: string) => void) | undefined;
  shareLink(): string;
  /** The attributes that would set up a widget like this one. */
  attributes(): Record<string, string>;
  framePage(): string;
}

export function quoted(token: string, t: Translate): string {
  const name = spoken(token, t);
  return name === visible(token) ? `“${name}”` : `${visible(token)} (${name})`;
}

/** For screen readers, which skip or garble the marks for white space. */
export function spoken(token: string, t: Translate): string {
  if (token === " ") return t("space");
  return token === "\n" ? t("newline") : visible(token);
}

export const stageInSentence = (stage: StageName, t: Translate): string => t(stage).toLowerCase();

export const typedValue = (event: Event): string => (event.target as HTMLInputElement).value;
