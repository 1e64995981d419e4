// Makes the same calls of the JavaScript engine and of the Python package. A call is a member's
// name, its arguments without the params, and those.

import { execFileSync } from "node:child_process";
import { inProject } from "./files.js";

function plain(value) {
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  if (typeof value !== "object" || value === null) return value ?? null;
  if ("length" in value) return Array.from(value, plain);
  const entries = Object.entries(value).map(([key, each]) => [key.toLowerCase(), plain(each)]);
  return Object.fromEntries(entries);
}

async function answer(load, engine, name, given = [], keywords = undefined) {
  if (typeof engine[name] !== "function") return plain(engine[name]);
  const { position, history, counts, lookahead, ...params } = keywords ?? {};
  const at =
    { step: 2, generate: 2, generateMany: 2, sample: 2, speculate: 3 }[name] ?? given.length;
  const call = keywords ? given.toSpliced(at, 0, params) : [...given];
  if (name === "sample") call.push({ position, history, counts });
  if (name === "speculate") {
    call[0] = await load({ model: inProject(given[0]) });
    call.push({ lookahead });
  }
  try {
    const result = plain(engine[name](...call));
    // answer.py flattens every NumPy array.
    return name === "logitsMany" ? result.flat() : result;
  } catch (error) {
    const { message, code, values, field } = error;
    return { error: message, ...plain({ code, values, field }) };
  }
}

/** Models' paths start in the project. */
export async function inJavaScript(load, model, calls) {
  const [engine, answers] = [await load({ model: inProject(model) }), []];
  for (const call of calls) answers.push(await answer(load, engine, ...call));
  return answers;
}

export function inPython(python, model, calls) {
  const input = JSON.stringify(
    calls.map(([name, given = [], params = {}]) => [name, given, params]),
  );
  const options = { input, cwd: inProject(""), maxBuffer: 2 ** 28 };
  return JSON.parse(execFileSync(python, ["tests/python/answer.py", model], options));
}
