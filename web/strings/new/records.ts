export const LABELS = {
  includeText: "Include the text",
  bothHoldText:
    "The link and the file hold all of {name} ({count} characters). Whoever gets one can read it.",
  fileHoldsText:
    "The file holds all of {name} ({count} characters), and whoever gets it can read it. That is too long for a link, which only names it.",
  textTooLongToHold:
    "The link and the file only name {name}, since {count} characters are too many to hold.",
  neitherHoldsText: "The link and the file only name {name}.",
  textIsNeeded: "Whoever gets only the name needs a copy of the text from you.",
  pageHasText:
    "This page comes with the text, so whoever opens the page can read it. Anywhere else, a copy is needed.",
  samplesHaveText: "A page that has the sample texts finds it by that name.",
  modelNotHeld:
    "Neither holds the trained model. Send its file too, or let them train it again from the text.",
} as const;

export const MESSAGES = {
  recordTextChanged: "This run record is damaged: its copy of {name} has been changed.",
} as const;
