export const LABELS = {
  training: "Training",
} as const;

export const MESSAGES = {} as const;
