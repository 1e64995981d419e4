// The replies of OpenAI, vLLM, llama.cpp and Ollama, which list the likeliest tokens at each step.

import { worded } from "../../../base/messages.ts";
import { cellOf, type Grid } from "../grid.ts";
import { childrenOf, fieldOf, type Literal } from "./literal.ts";

interface Candidate {
  token: string;
  value: Literal;
  /** The key of its number. */
  measure: "logprob" | "prob";
}

interface Position {
  chosen: string;
  candidates: Candidate[];
}

/** Half of a character has no text, so it is spelled by its bytes. */
function spellingOf(record: Literal): string | undefined {
  const text = fieldOf(record, "token", "tok_str", "decoded_token")?.text;
  const bytes = fieldOf(record, "bytes")?.items ?? [];
  if (bytes.length === 0 || (text !== "" && !text?.includes("\uFFFD"))) return text;
  return bytes
    .map((byte) => `<0x${Number(byte.text).toString(16).toUpperCase().padStart(2, "0")}>`)
    .join("");
}

function candidatesOf(records: readonly Literal[]): Candidate[] {
  return records.flatMap((record) => {
    const measure = fieldOf(record, "logprob") ? "logprob" : "prob";
    const [token, value] = [spellingOf(record), fieldOf(record, measure)];
    return token === undefined || !value ? [] : [{ token, value, measure }];
  });
}

/** Chat completions, Responses, Ollama and llama.cpp: a record for each step. */
function asRecord(node: Literal): Position[] | undefined {
  const listed = fieldOf(node, "top_logprobs", "top_probs", "probs")?.items;
  const chosen = spellingOf(node) ?? fieldOf(node, "content")?.text;
  const candidates = candidatesOf(listed ?? []);
  const own = candidatesOf([node]);
  const isStep = listed?.every((each) => !fieldOf(each, "top_logprobs", "top_probs"));
  if (chosen === undefined || !isStep || candidates.length + own.length === 0) return undefined;
  // An unlikely draw is not among the likeliest.
  const isListed = candidates.some(({ token }) => token === chosen);
  return [
    { chosen, candidates: isListed || !listed?.length ? candidates : [...candidates, ...own] },
  ];
}

/** Text completions: a list of tokens beside a list of tables. */
function asLists(node: Literal): Position[] | undefined {
  const [tokens, tables] = ["tokens", "top_logprobs"].map((key) => fieldOf(node, key)?.items);
  return (
    tokens &&
    tables?.map((table, index) => ({
      chosen: tokens[index]?.text ?? "",
      candidates: (table.entries ?? []).map(
        ([key, value]): Candidate => ({ token: key.text ?? "", value, measure: "logprob" }),
      ),
    }))
  );
}

/** vLLM's own: records by id, with the chosen one first. */
function asIds(node: Literal): Position[] | undefined {
  const records = node.entries ? childrenOf(node) : [];
  if (!records[0] || !records.every((each) => fieldOf(each, "decoded_token"))) return undefined;
  const candidates = candidatesOf(records);
  return [{ chosen: candidates[0]?.token ?? "", candidates }];
}

function positionsIn(node: Literal, notices: Set<string>): Position[] {
  const found = asRecord(node) ?? asLists(node) ?? asIds(node);
  if (found) return found;
  const choices = fieldOf(node, "choices", "outputs")?.items ?? [];
  const others = choices.filter((choice) => Number(fieldOf(choice, "index")?.text ?? 0) > 0);
  if (others.length > 0) notices.add(worded("firstReplyOnly"));
  const prompt = fieldOf(node, "prompt_logprobs");
  const rest = childrenOf(node)
    .flatMap((child) => (child.items === choices ? choices : [child]))
    .filter((child) => child !== prompt && !others.includes(child));
  return (prompt ? [prompt, ...rest] : rest).flatMap((child) => positionsIn(child, notices));
}

/** Two ids may have one text, and an end token may have none. */
function distinctNames(candidates: readonly Candidate[], notices: Set<string>): string[] {
  const counts = new Map<string, number>();
  return candidates.map(({ token }) => {
    const count = (counts.get(token) ?? 0) + 1;
    counts.set(token, count);
    if (token !== "" && count === 1) return token;
    notices.add(worded("tokensRenamed"));
    return `${token || "<empty>"}${count > 1 ? `(${count})` : ""}`;
  });
}

/** Whether it is a model's reply, with or without probabilities. */
const isReply = (root: Literal): boolean =>
  !!fieldOf(root, "choices")?.items ||
  (!!fieldOf(root, "model")?.isString && !!fieldOf(root, "done", "output", "stop"));

/** Undefined if there is no such reply. A position past the last gives the last. */
export function gridOfLogprobs(roots: readonly Literal[], wanted: number): Grid | undefined {
  const notices = new Set<string>();
  const steps = roots.flatMap((root) => positionsIn(root, notices));
  const usable = steps.filter(({ candidates }) => candidates.length > 0);
  const index = Math.min(wanted, usable.length - 1);
  const step = usable[index];
  if (!step && (steps.length > 0 || roots.some(isReply))) throw new Error(worded("noLogprobs"));
  if (!step) return undefined;
  const names = distinctNames(step.candidates, notices);
  const before = steps.slice(0, steps.indexOf(step)).map(({ chosen }) => chosen);
  return {
    format: "json",
    heading: ["token", step.candidates[0]?.measure ?? ""],
    rows: step.candidates.map(({ token, value }, at) => ({
      line: { number: value.line, text: token },
      cells: [cellOf(names[at] ?? "", "exact"), cellOf(value.text ?? "", "bare")],
    })),
    positions: { index, count: usable.length, before: before.join(""), chosen: step.chosen },
    notices: [...notices],
  };
}
