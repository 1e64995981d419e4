export const LABELS = {
  nextWord: "Next word: not drawn yet",
  countsOf: "Counts of {name}",
  trainedOn: "Trained on {name}",
  trainedOnToStep: "Trained on {name}, step {step}",
  countingCorpus: "Counting {name}…",
} as const;

export const MESSAGES = {
  "sample-english": "the English sample",
  "sample-spanish": "the Spanish sample",
  "sample-chinese": "the Chinese sample",
  "sample-stories": "the sample stories",
  unnamedCorpus: "your text",
  corpusBlank: "The text is empty.",
  smoothingValues: 'a number from 0, or "interpolated"',
  notCounted: "The counts of {name} are not ready yet.",
  corpusNeeded:
    "This run was made from {name}, which is not in this browser. Open that text, or drop it here.",
  trainedMissing:
    "This run needs the model that was trained on {name} up to step {step}. Open its file, or train it again.",
  needsCorpus: "Counts need a text. Give one as corpus, or as a child with data-corpus.",
  corpusFromDisk: "A page that is opened from disk cannot fetch {address}.",
  corpusUnreachable:
    "Could not fetch {address}. If it is on another site, that site must allow CORS.",
  corpusRefused: "Could not fetch {address}: the server answered {status}.",
} as const;
