export const LABELS = {} as const;

export const MESSAGES = {
  corpusTooLong: "The text is too long. The limit is {limit} characters.",
} as const;
