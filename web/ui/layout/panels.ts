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
