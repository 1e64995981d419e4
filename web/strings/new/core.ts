export const LABELS = {} as const;

export const MESSAGES = {} as const;
