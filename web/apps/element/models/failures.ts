// What a reader can do about a download that has failed.

import { type Code, inARow, type Message, message } from "../../../strings/message.ts";

const REFUSALS: Code[] = ["hubNoModel", "hubGated", "hubDisabled", "hubNoRevision", "hubNoFile"];
const BREAKS: Code[] = ["downloadCut", "hubWeightsSilent"];
/** Any other failure of files that did arrive means that Tokenstep cannot run that model. */
const PASSING: Code[] = ["copyDamaged", "noMemory", "modelFitsRounded", "unforeseen"];

const hasReason = ({ values: { reason } }: Message, codes: Code[]): boolean =>
  typeof reason === "object" && codes.includes(reason.code);

/** Whether another try at the hub would end the same way, in either precision. */
export const isFinal = (failure: Message): boolean =>
  failure.code === "modelUnreachable"
    ? hasReason(failure, REFUSALS)
    : !PASSING.includes(failure.code);

export const withAdvice = (failure: Message): Message =>
  hasReason(failure, BREAKS) ? inARow(failure, message("workIsSafe")) : failure;
