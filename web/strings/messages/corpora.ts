// What is said of texts, their counts and their trainings.

export const CORPORA = {
  modelsClash: "{attribute} gives {name} together with {other}, but they choose different models.",
  laneSources: "A lane's source is one of {list}; got {value}.",
  trainingNeedsCorpus: "Training needs a text. Give one as corpus, or as a child with data-corpus.",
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
  fileBlank: "It is empty.",
  formatUnknown:
    "This is {format}, which cannot be read here. Open a plain text, a table as CSV, a GGUF model or a run record.",
  corpusIsPage: "The server sent a web page, not a plain text.",
  linkOtherCorpus:
    "A link can only name a text on this page's own site. Drop its file here instead.",
  wholeFromOne: "a whole number from 1",
  textFirst: "Type or paste a text first. A few words are enough to count.",
  trainedOtherwise:
    "Training gave another model ({made}) than the one that is needed ({wanted}). Open its saved file instead.",
  recordTextChanged: "This run record is damaged: its copy of {name} has been changed.",
} as const;
