/** The panels under each tab, by the key of the tab's label. */
export const TABS = {
  sampleTab: [],
  modelTab: ["lens", "attention", "cache", "counts", "training", "corpus"],
  compareGroup: ["compare", "tries", "variety"],
  treeTab: ["branches", "sweep", "beam", "speculation"],
  mathsGroup: ["maths", "draws", "nucleus"],
  settingsGroup: ["settings", "source", "stages", "runtimes", "stopping", "patterns"],
  shareGroup: ["share", "embed", "assignment"],
} as const;

export type Tab = keyof typeof TABS;
export type Panel = (typeof TABS)[Tab][number];
export const PANELS: readonly Panel[] = Object.values(TABS).flat();

/** What a link or a tag can open on. The empty name is Sample. */
export type View = Panel | "plain" | "";

const FOR_SETTING_UP = ["corpus", "settings", "source", "stopping", "patterns", ...TABS.shareGroup];

/** Whether a panel is there to be looked at. */
export const isView = (name: string): name is Panel =>
  PANELS.includes(name as Panel) && !FOR_SETTING_UP.includes(name);
