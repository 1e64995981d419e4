// Run records, links, and the verdict of a replay.

export const RECORDS = {
  recordNotJson: "This is not a run record: it is not valid JSON ({detail}).",
  recordNoHeader:
    'This is not a run record: it lacks "format": "tokenstep-run" and a numeric version.',
  recordTooLarge: "A run record can be at most 16 MB.",
  recordTooDeep: "This run record is nested too deeply.",
  recordNewer:
    "This record was made by a newer Tokenstep (format {version}; this one reads {own}).",
  recordUnreadable: "It cannot be read at {path}: {reason}.",
  recordDamaged: "This run record is damaged at {path}: {reason}.",
  invalidValue: "Invalid {kind}: Expected {expected} but received {value}",
  invalidNumber: "Invalid {kind}: Received {value}",
  notObject: "Expected an object",
  unevenTable: "A table needs one value for each token, and no token twice",
  brokenTree: "The tip must be a segment, and each segment's parent an earlier one",
  linkDamaged: "This link is damaged or cut short. Ask for the whole link.",
  linkTooLarge: "This link unpacks to more than 16 MB.",
  linkWithoutRun: "This address holds no run. Use Copy share link to make one that does.",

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
  stepNotBestBeam: "the record has {token}, but the search's best beam is otherwise.",
  stepNotTyped: "the record has {token}, which the lane's typed text does not have there.",
  stepCannotRun: "its settings cannot be run.",
  promptMismatch: "The prompt is {prompt}, but the recorded logits are those of {other}.",
  nextCannotRun: "The settings for the next draw cannot be run.",
  lanesUnread: "Its lanes cannot be read, so only the main run was replayed.",
  keysUnread: "It holds keys that this version neither shows nor checks.",
} as const;
