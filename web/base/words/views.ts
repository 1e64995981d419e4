// New and changed wording, on its way into the main lists.

export const MESSAGES = {};
export const LABELS = {};
export const SPANISH = {};
export const CHINESE = {};
