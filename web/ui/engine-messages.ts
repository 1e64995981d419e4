// The engine's messages that can reach a reader, word for word, so that they can be translated.
// tests/workspace/languages.test.js holds them to the engine's source.

export const ENGINE_MESSAGES = {
  mustBe: "{setting} must be {allowed}; got {value}.",
  oneOf: "one of {list}",
  fromTo: "from {least} to {most}",
  wholeFromTo: "a whole number from {least} to {most}",
  wholeOrOff: "a whole number, 0 (off) or more",
  belowOne: "at least 0 and below 1",
  anyNumber: "a number",
  finite: "a finite number",
  finiteFromZero: "a finite number, 0 or more",
  finiteAboveZero: "a finite number above 0 (1 is off)",
  finiteOrBan: "a finite number, or -Infinity to ban",
  atMostCharacters: "at most {limit} characters long",
  atMostBytes: "at most {limit} bytes (1 GB)",
  aboveZeroUnder: "above 0 under {runtime}",
  withinUnder: "within ±{limit} under {runtime}",
  eachStage: "Each stage in order",
  orderRepeats: "order must name each stage at most once; got {value} twice.",
  bansAll: "logitBias bans every token; at least one must be left.",
  runtimeLacks: "{setting} does not exist under {runtime}; leave it out or choose another runtime.",
  unknownKey: "{name} has an unknown key {key}. The keys are {list}.",
  mistypedKey: "{name} has an unknown key {key}. Did you mean {nearest}?",

  skipped: "Skipped {list}: not in this model's vocabulary.",
  skippedMany: "Skipped {list} and others: not in this model's vocabulary.",
  biasClamped:
    "Bias is clamped to ±{limit} under {runtime}, though Tokenstep still lets -Infinity ban.",
  temperatureActsAs: "Temperature {given} acts as {used} under {runtime}.",
  zeroMeansOff: "{setting} 0 means off under {runtime}.",
  zeroIsError:
    "Sampling at temperature 0 is an error under {runtime}; Tokenstep picks greedily instead.",

  noWasm: "This browser has no WebAssembly, or it is switched off.",
  wasmForbidden:
    "This page's Content-Security-Policy forbids WebAssembly. Add 'wasm-unsafe-eval' to its script-src.",
  wasmFailed: "This browser could not start Tokenstep's WebAssembly ({detail}).",
  modelUnreachable: "Could not read the model at {address}: {reason}.",
  serverAnswered: "the server answered {status}",

  modelEmpty: "The model file is empty.",
  modelIsPage: "The model is an HTML page, not a GGUF file. Check its address.",
  modelNotGguf: "The model is not a GGUF file: it starts with {text}.",
  modelCutShort: "The model file is cut short or damaged: it points past its own end.",
  modelLacksKey: "The model file lacks the key {key}.",
  modelLacksTensor: "The model file lacks the tensor {name}.",
  modelQuantised:
    "The model's tensor {name} is quantised as {type}; only Q8_0, F16 and F32 can be run.",
  modelNotFinite: "The model's tensor {name} holds a NaN or an infinite weight.",
  modelRepeats: "The model's vocabulary holds {token} twice.",
  modelOverflows: "The model's weights are so large that its logits overflow on this text.",
  ofModel: "The model's {name}",
  lengthInModel: "The length of the model's {name}",
  modelDamaged: "The model file is damaged: {reason}.",
  wrongType: "{key} has the wrong type",
  nestsDeeply: "{key} nests arrays too deeply",
  notList: "{key} is not a list",
  appearsTwice: "{key} appears twice",
  brokenBlocks: "{name} is not made of whole Q8_0 blocks",
  manyDimensions: "{name} has more than four dimensions",
  wrongShape: "{name} should be {rows} by {columns}",
  badAlignment: "general.alignment is not a power of two",
  tensorsOverlap: "its tensors overlap",
  modelCannotRun: "This model cannot be run: {reason}.",
  otherArchitecture: 'its architecture is {name}, not "llama"',
  subwords:
    "it has a subword vocabulary (token {id} is {token}), and each token must be one character",
  noCharacters: "its vocabulary holds no characters",
  unevenTypes: "its tokens and token types differ in number",
  unevenHeads: "its width does not divide into its attention heads",
  scaledRope: "it uses partial or scaled rotary positions ({key} is {value})",
  unsupportedKey: "it sets {key} to {value}, which is not supported",
  unevenLayers: "its {key} is not the same for every layer",
  splitCharacters:
    "it splits characters into bytes (token {id} is {token}), and each token must be one character",
  cacheTooLarge: "its KV cache would take more than 128 MB",
  strayTensor: "its tensor {name} is not part of the plain Llama layout",

  // Valibot's, of a record.
  invalidValue: "Invalid {kind}: Expected {expected} but received {value}",
};
