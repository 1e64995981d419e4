export const LABELS = {
  nextWord: "Next word: not drawn yet",
  countsOf: "Counts of {name}",
  trainedOn: "Trained on {name}",
  trainedOnToStep: "Trained on {name}, step {step}",
  countingCorpus: "Counting {name}…",
  yourCorpus: "Your own text…",
  mayBeCorpus: "A model can also learn from it.",
  useAsCorpus: "Use it as a text",
  askForCorpus: "If you have {name}, open it here.",
  pickCorpus: "Open the text…",
  nowCounting: "The next token now comes from the counts of {name}.",
  writtenByModel: "A model wrote this text.",
  undoToRun: "Undo goes back to that run.",
  omitsCorpus:
    "The text is too long for the code. Put it beside your page as {file}. A page that is opened from disk cannot fetch it.",
  omitsTrained:
    "The trained model is not carried. Save it under Training, put that file beside your page, and give its address as the model attribute.",
  countsNote: "These probabilities are counted from a text with {count} different tokens.",
  sampleCountsNote:
    "These probabilities are counted from a sample with {count} different tokens. A model wrote this text.",
  seenByCounts: "All that the counts look back at",
  countsDeadEnd: "The counts give no chance to a token that never follows here in the text.",
  useSmoothing: "Smooth the counts",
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
  trainedMissing:
    "This run needs the model that was trained on {name} up to step {step}. Open its file, or train it again.",
  needsCorpus: "Counts need a text. Give one as corpus, or as a child with data-corpus.",
  corpusFromDisk: "A page that is opened from disk cannot fetch {address}.",
  corpusUnreachable:
    "Could not fetch {address}. If it is on another site, that site must allow CORS.",
  corpusRefused: "Could not fetch {address}: the server answered {status}.",
  corpusNeeded: "This run was made from {name}, which is not in this browser.",
  notThatCorpus: "This is not the text that the run was made from.",
  corpusTooLarge: "It is too large. The limit for a text is {limit} MB.",
  documentRefused:
    "This is {format}, not plain text. Copy the text or table out of it, or save it as .txt.",
  corpusIsPage: "The server sent a web page, not a plain text.",
  linkOtherCorpus:
    "A link can only name a text on this page's own site. Drop its file here instead.",
  wholeFromOne: "a whole number from 1",
} as const;
