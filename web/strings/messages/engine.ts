// What the engine says. Most of it starts in C++, and is in core/base/message_templates.h.

import { CORE_MESSAGES } from "#engine-messages";

export const ENGINE = {
  ...CORE_MESSAGES,

  notPrompt: "{setting} must be a string; got {value}. An array of ids works too.",
  anyList: "an array",
  numberArray: "an array of numbers",
  notEmpty: "at least 1 number long",
  atMostNumbers: "at most {limit} numbers long",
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
  anyFile: "a File",
  hubAddress: 'an address such as "https://huggingface.co"',
  notHubName:
    "A hub model is named hf:OWNER/NAME or hf:OWNER/NAME@REVISION, as in hf:openai-community/gpt2; got {value}.",
  severalModels:
    "These files are of more than one model: {first} and {second}. Choose the folder of one.",
  copyDamaged: "The kept copy of {file} is missing or damaged. Download the model again.",
  deviceOffline: "this device is offline",
  hostSilent:
    "{host} could not be reached ({detail}). You may be offline, or your network may block it",
  hostLacksCors:
    "{host} answers, but does not let other pages read its files (CORS). It must send the header Access-Control-Allow-Origin",
  hostForbidden:
    "this page's Content-Security-Policy forbids the request. Its connect-src must allow {host}, and any host that it redirects to",
  hostInsecure: "a page on https cannot read from {host} over plain http",
  hubNoModel: "there is no such model, or it is private. Check the spelling of its name",
  hubGated:
    "it is gated, and Tokenstep never logs in. Accept its terms at the hub, download its files there, and open their folder",
  hubDisabled: "the hub has disabled this model",
  hubNoRevision: "it has no revision {revision}",
  hubNoFile: "its file {file} was not found there",
  hubOtherFile:
    "{file} is not the published file: its SHA-256 hash does not match. Try again, or try another network or mirror",
  hubRateLimit:
    "the hub has had too many requests from your network (rate limit, 429). Try again in {seconds} seconds",
  hubDown: "the hub has a fault of its own (it answered {status}). Try again later",
  hubSentPage:
    "a web page came in place of its files. Check the hub's address, and whether your network wants you to log in",
  hubWeightsSilent:
    "the small files came, but the request for the weights failed. The connection broke, or your network blocks the host that {host} redirects large files to",
  partOfFolder:
    "{file} is only one of a model's files. Give its whole folder, with config.json and tokenizer.json.",
  corpusTooLong: "The text is too long. The limit is {limit} characters.",
} as const;
