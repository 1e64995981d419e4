import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { afterAll } from "vitest";
import { inProject, PYTHON } from "./files.js";

/**
 * One Python for a test file, which leaves this process free to serve it. Gives a tag for an
 * expression, whose values are written as JSON. A ValueError comes back as `{ error }`.
 */
export function usePython(env) {
  const options = { env: { ...process.env, ...env }, stdio: ["pipe", "pipe", "inherit"] };
  const child = spawn(PYTHON, [inProject("tests/python/evaluate.py")], options);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  afterAll(() => void child.kill());
  return async (parts, ...values) => {
    const code = String.raw(parts, ...values.map((value) => JSON.stringify(value)));
    child.stdin.write(`${JSON.stringify(code)}\n`);
    return JSON.parse((await lines.next()).value);
  };
}
