export const LABELS = {
  modelTab: "Model",
  lens: "Layers",
} as const;

export const MESSAGES = {} as const;
