export const LABELS = {
  modelTab: "Model",
  lens: "Layers",
  needsTransformer: "This needs a transformer. A count model has no layers.",
} as const;

export const MESSAGES = {} as const;
