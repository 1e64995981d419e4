// A feature has two halves. Its presenter holds its state, asks the workspace, and makes plain data
// and callbacks. Its view turns those into a template, and can reach neither model nor workspace.

import type { Workspace } from "../workspace/workspace.ts";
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

export type FileKind = "model" | "table" | "record";

/** Something that the reader should know, and perhaps act on. */
export interface Notice {
  text: string;
  isProblem?: boolean;
  offer?: { label: string; take(): void };
}

/** What a presenter is given. */
export interface Host {
  readonly workspace: Workspace;
  readonly t: Translate;
  /** How many rows the reader has asked for, beyond the usual. */
  extraRows: number;
  /** Undefined where the page does not say where add-ons lie. */
  readonly loadAddOn: ((id: string) => void) | undefined;
  notices(): Notice[];
  isLocked(control: string): boolean;
  isOpen(panel: Panel): boolean;
  /** After a change to a feature's own state. */
  update(): void;
  openRecord(text: string): Promise<unknown>;
  openFile(file: File, kind?: FileKind): void;
  saveRecord(): string;
  shareLink(): string;
  /** The attributes that would set up a widget like this one, and the page for an iframe. */
  embedding(): { attributes: Record<string, string>; framePage: string };
}

/** A view with its data, ready to be rendered. */
export type Picture = () => unknown;

export interface Feature {
  readonly styles: string;
  /** Gives the function that is called before each render. */
  start(host: Host): () => Picture;
}

/** A presenter that returns undefined has nothing to show. */
export function feature<Props>(
  presenter: (host: Host) => () => Props | undefined,
  view: (props: Props, t: Translate) => unknown,
  styles = "",
): Feature {
  return {
    styles,
    start(host) {
      const present = presenter(host);
      return () => {
        const props = present();
        return () => props && view(props, host.t);
      };
    },
  };
}
