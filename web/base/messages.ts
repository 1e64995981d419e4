// What the page and the command say of tables, records and settings. The command, errors and events
// always carry this English; ui/own-words.ts finds its way from there to a translation.

export const MESSAGES = {
  ofFile: "{file}: {reason}",
  ofLine: "Line {line}: {reason}",
  ofLane: "Lane {lane}: {reason}",

  typeNumber: "Type a number; got {value}.",
  takesOnly: "{attribute} takes {list}; got {value}.",
  takesAtMost: "{attribute} takes at most {limit} characters.",
  biasTooLong: "Use at most {limit} characters.",
  biasUnreadable: "Cannot read {text}. Write pairs such as e=-5, x=ban.",
  givenTwice: "{token} is given twice.",
  noSuchToken: "{token} is not one of the tokens.",
  biasTwin: "Did you mean {twin}? With its space, that is another token than {token}.",
  listUnreadable: "{attribute} cannot read {text}. Write them as {example}.",
  lanesRepeat: 'lanes gives {name} twice in one lane. Is a ";" missing?',
  tooManyLanes: "lanes takes at most {limit} lanes; got {value}.",
  noSuchSource: 'source must be "model", "chat", "table", a preset or an add-on; got {value}.',
  pickTooMany:
    "This question needs every kept token on the screen. Keep only tokens among the likeliest {count}.",
  runTooLong: "A run holds at most {limit} steps. Save it, then reset.",
  undoStops:
    "Undo stops here, so that your homework stays. Close assignment brings back your earlier work.",

  needsText: "{setting} needs a live model, since a fixed table's draws make no text.",
  notDownloaded: "This page's model has not been downloaded yet.",
  noChat: "{name} has no chat format. Choose an instruction model.",
  sourceLocked: "This widget's source is locked.",
  fileTooLarge: "It is too large for a table.",
  fileNotText: "It is not text in a known encoding. Save it as UTF-8, and a spreadsheet as CSV.",
  otherModel:
    "This run was made with another model, {wanted}, not with {loaded}. Open that model's file to replay it.",
  modelToMake: "To get that file, run make model NAME={name} in a checkout of Tokenstep.",
  modelFreed: "{name} was closed to free memory. Open its file again to go on.",
  modelFileGone: "{file} has been moved or changed since it was chosen. Open it again.",
  addOnNeeded: "These recorded logits need the add-on {file}, which is not loaded.",
  draftMissing: "The draft model is in {file}, which could not be loaded. Put it beside this page.",
  noSuchAddOn: "{name} is neither an example table nor an add-on that is loaded.",
  notRecorded: "{model} has no recorded logits for {prompt}.",

  tableTooLong: "A table can be at most {limit} characters; this has {length}.",
  tableEmpty: 'Give one token and its number on each line, as in "mat 5.0".',
  formatRefused:
    "This is {format}, which cannot be read as a table. Copy the table itself, or save it as CSV.",
  recordAsTable: "This is a run record, not a table. Open it under Share.",
  jsonCutShort: "This JSON ends too early. Copy all of it.",
  jsonUnexpected: "the JSON breaks at {text}.",
  jsonNoTable:
    'This JSON has no tokens paired with numbers in a known form. Give each token its number, as in {"mat": 5.0}.',
  noLogprobs:
    "This reply lists no alternative tokens. Ask the model again with logprobs and top_logprobs, or with n_probs.",
  columnUnusable:
    "The column {name} has neither logits nor probabilities. Choose or add one that has.",
  whichColumns: "Several columns could be meant. Choose the token column and the value column.",
  anotherTable: "{text} seems to start another table. Give one step at a time.",
  runAsTable: "This CSV lists the steps of a run. Use Table as CSV, or a run record.",
  lineTooLong: "a line can be at most {limit} characters long.",
  quoteOpen: "a quote is not closed. Write a line break in a token as ↵.",
  tooManyColumns:
    '{text} has {count} columns, so it is ambiguous. Keep one token and one number, or quote them, as in "0,5".',
  notNumber: "{text} is not a number.",
  notRow: '{text} needs a token and a number, as in "mat 5.0".',
  isItToken: "is {text} a token? If so, put the token in quotes. If not, delete the line.",
  noToken: "{text} has no token. Write a space as ␣, and a line break as ↵.",
  moreNotices: "The grid shows how {count} more lines were taken.",
  fileNotTable:
    "It does not look like a table of tokens and numbers. If part of it is one, paste that part as your own table.",
  tokenRepeats: "{token} is on line {line} too.",
  commaAmbiguous:
    "{text} is ambiguous, since other rows have decimal points. Use a point or no mark.",
  percentAmbiguous: "{text} is ambiguous: other rows have a % sign.",
  bracketsAmbiguous: "{text} is ambiguous: other rows have no brackets. Use a minus sign or none.",
  percentNotLogit: "a percentage cannot be a logit. Choose probabilities.",
  noFiniteLogit: "At least one logit must be finite.",
  negativeProbability: "a probability cannot be {value}. Are these logits?",
  badSum: "These probabilities add up to {sum}.",
  takenAsTitle: "Line {line} was taken as a title: {text}.",
  takenAsHeading: "Line {line} was taken as the heading: {text}.",
  takenAsToken: "Line {line} was taken as a token, though it may be a title: {text}.",
  passedOver: "Line {line} was passed over: {text}.",
  takenAsAcross: "The tokens were taken from the top row.",
  columnsTaken:
    "The tokens were taken from column {tokens} and the numbers from column {numbers}. The rest were passed over.",
  oneTableOnly: "This JSON has several tables. The one under {name} was taken.",
  firstReplyOnly: "There are several replies here. The first was taken.",
  atPosition: "Position {position} of {count} in the reply, where the model wrote {token}.",
  tokensRenamed: "A token with no text, or with the text of another, was given a name of its own.",
  spacesKept: "The spaces around tokens were taken as part of them.",
  wordKept: "Every token has the word {word}, which was taken as part of it.",
  takenAsPairs: "Each number was taken with the token on the line above it.",
  dashTakenAsMinus: "The dash on line {line} was taken as a minus sign.",
  dashTakenAsLink: "The dashes were taken as separators, not as minus signs.",
  markTakenAs: "{text} was taken as {value}, and its like in the same way.",
  takenAsLogits:
    "The numbers were taken as logits. If they are counts or shares, choose probabilities.",
  takenAsCounts: "The numbers were taken as counts, out of {sum}.",
  headOfList:
    "The probabilities add up to {sum}, so {missing}% is missing. As the head of a longer list, they were renormalised to 1. Top-p on a head differs from top-p on the whole list.",
  takenAsTotal: "Line {line} was taken as the total, not as a token.",
  takenAsPercent: "The numbers were taken as percentages.",
  sumRescaled: "The probabilities add up to {sum}, so they were renormalised to 1.",

  recordNotJson: "This is not a run record: it is not valid JSON ({detail}).",
  recordNoHeader:
    'This is not a run record: it lacks "format": "tokenstep-run" and a numeric version.',
  recordTooLarge: "A run record can be at most 16 MB.",
  recordTooDeep: "This run record is nested too deeply.",
  recordNewer:
    "This record was made by a newer Tokenstep (format {version}; this one reads {own}).",
  recordUnreadable: "It cannot be read at {path}: {reason}.",
  recordDamaged: "This run record is damaged at {path}: {reason}.",
  notObject: "Expected an object",
  unevenTable: "A table needs one value for each token, and no token twice",
  brokenTree: "The tip must be a segment, and each segment's parent an earlier one",
  linkDamaged: "This link is damaged or cut short. Ask for the whole link.",
  linkTooLarge: "This link unpacks to more than 16 MB.",
  linkWithoutRun: "This address holds no run. Use Copy share link to make one that does.",
  badShareUrl: "share-url must be the address of a page; got {value}.",
  linkOtherSite:
    "A link can only name a model on this page's own site. Open a file under Settings.",
  linkUnknownSetting: "The link has an unknown setting, {name}.",

  replayed: "Replayed {count} steps: identical.",
  replayedOne: "Replayed 1 step: identical.",
  replayedForced: "Replayed {count} steps ({forced} forced by hand): identical.",
  replayedOneForced: "Replayed 1 step (1 forced by hand): identical.",
  stepDiffers: "Step {step} differs: {reason}",
  stepUnknownToken: "the record has {token}, which is not in the vocabulary.",
  stepOtherToken: "the record has {token}, but seed {seed} gives u = {u}, which draws {drawn}.",
  stepRemovedToken:
    "the record has {token}, which {stage} removes, but seed {seed} gives u = {u}, which draws {drawn}.",
  stepNoDraft:
    "Step {step} cannot be checked yet: it was made with the draft model {name}, which is not loaded.",
  stepNotDrafted: "the record has {token}, which speculative decoding does not give.",
  stepCannotRun: "its settings cannot be run.",
  promptMismatch: "The prompt is {prompt}, but the recorded logits are those of {other}.",
  nextCannotRun: "The settings for the next draw cannot be run.",
  lanesUnread: "Its lanes cannot be read, so only the main run was replayed.",
  keysUnread: "It holds keys that this version neither shows nor checks.",
};

export type Values = Record<string, string | number>;

export const filled = (template: string, values: Values): string =>
  template.replace(/\{(\w+)\}/g, (whole, name: string) => String(values[name] ?? whole));

export const worded = (key: keyof typeof MESSAGES, values: Values = {}): string =>
  filled(MESSAGES[key], values);
