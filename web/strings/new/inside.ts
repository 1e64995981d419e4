export const LABELS = {
  modelTab: "Model",
  lens: "Layers",
  needsTransformer: "This needs a transformer. A count model has no layers.",
  embeddingRow: "Embedding",
  layerRow: "Layer {layer}",
  afterRow: "After",
  characterState: "The last letter, as {count} numbers",
  tokenState: "The last token, as {count} numbers",
  stateKey: "Blue is above zero, and grey below. Each row has its own scale.",
  rowGuesses: "Its guesses, had it stopped here",
  chanceOf: "Chance of {token}",
  follow: "Follow",
  finalFavourite: "The final favourite",
  layerLooked: "Where layer {layer} looked",
  embeddingLooked: "The embedding knows only the last token",
  leadsAtOnce: "{token} leads from the embedding on.",
  takesLead: "{token} takes the lead at layer {layer}.",
  takesLeadForGood: "{token} takes the lead for good at layer {layer}.",
  losesLead: "{token} leads for a while, but {favourite} ends ahead.",
  neverLeads: "{token} never leads, and {favourite} ends ahead.",
  lastRow: "The last row is the Model column of the table.",
  partedInText:
    "Lanes {first} and {second} part at step {step} of {first}, which is step {secondStep} of {second}:",
  lettersBack: "by letter, {count} back",
  wordsBack: "by word, {count} back",
} as const;

export const MESSAGES = {
  modelsClash: "{attribute} gives {name} together with {other}, but they choose different models.",
  laneSources: "A lane's source is one of {list}; got {value}.",
  trainingNeedsCorpus: "Training needs a text. Give one as corpus, or as a child with data-corpus.",
} as const;
