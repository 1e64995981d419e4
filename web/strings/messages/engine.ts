// What the engine says. Most of it starts in C++, and is in core/base/message_templates.h.

import { CORE_MESSAGES } from "#engine-messages";

export const ENGINE = {
  ...CORE_MESSAGES,

  notPrompt: "{setting} must be a string; got {value}. An array of ids works too.",
  numberArray: "an array of numbers",
  notEmpty: "at least 1 number long",
  atMostNumbers: "at most {limit} numbers long",
  atMostBytes: "at most {limit} bytes (1 GB)",
  asBigint: "{allowed}, as a bigint or a string",
  besideUnchanged: "a Uint32Array, beside unchanged",
  anotherEngine: "another engine",
  anySignal: "an AbortSignal",
  anyFunction: "a function",
  anyBytes: "a Uint8Array",
  bytesOrUrl: "a Uint8Array or a URL",
  eachPiece: "Each piece of model",

  noWasm: "This browser has no WebAssembly, or it is switched off.",
  wasmForbidden:
    "This page's Content-Security-Policy forbids WebAssembly. Add 'wasm-unsafe-eval' to its script-src.",
  wasmFailed: "This browser could not start Tokenstep's WebAssembly ({detail}).",
  modelUnreachable: "Could not read the model at {address}: {reason}.",
  serverAnswered: "the server answered {status}",
  downloadCut: "the download was cut off ({detail})",
  corpusTooLong: "The text is too long. The limit is {limit} characters.",
} as const;
