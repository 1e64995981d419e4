export const LABELS = {
  counts: "Counts",
  corpus: "Your text",
} as const;

export const MESSAGES = {} as const;
