// JSON, and what Python prints for the same data. JSON.parse would not do: it takes no tuple or
// `tensor(0.5)`, drops a repeated key unseen, and reorders keys that are numbers.

import { worded } from "../../../base/messages.ts";
import { describe } from "../../../engine/checks.ts";
import { lineError } from "../grid.ts";

export interface Literal {
  readonly line: number;
  /** A string's content, or a number or name as it is written. */
  readonly text?: string;
  readonly isString?: boolean;
  readonly items?: readonly Literal[];
  readonly entries?: readonly (readonly [key: Literal, value: Literal])[];
}

const DEEPEST = 32;
const CLOSERS: Readonly<Record<string, string>> = { "{": "}", "[": "]", "(": ")" };
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", r: "\r", b: "\b", f: "\f" };
const LEXEME =
  /\n|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[“‘][^”’\n]*[”’]|<[^<>\n]*>|(?:#|\/\/).*|[^\s"'{}[\](),:=]+|\S/g;

const unescaped = (quoted: string): string =>
  quoted
    .slice(1, -1)
    .replace(/\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U000[\da-fA-F]{5}|.)/g, (_, code: string) =>
      code.length > 1
        ? String.fromCodePoint(Number.parseInt(code.slice(1), 16))
        : (ESCAPES[code] ?? code),
    );

class Parser {
  readonly #lexemes: { text: string; line: number }[] = [];
  #at = 0;

  constructor(text: string) {
    let line = 1;
    for (const [lexeme] of text.matchAll(LEXEME)) {
      if (lexeme === "\n") line++;
      else if (!/^(#|\/\/)/.test(lexeme)) this.#lexemes.push({ text: lexeme, line });
    }
  }

  /** A stream's chunks follow one another. */
  all(): Literal[] {
    const values: Literal[] = [];
    while (this.#next !== undefined) {
      const start = this.#at;
      const value = this.#value(0);
      if (value.text !== undefined) this.#fail(start);
      values.push(value);
      this.#take(",", ";");
    }
    return values;
  }

  get #next(): string | undefined {
    return this.#lexemes[this.#at]?.text;
  }

  #take(...wanted: string[]): boolean {
    const isThere = wanted.includes(this.#next ?? "");
    if (isThere) this.#at++;
    return isThere;
  }

  #fail(at = this.#at): never {
    const found = this.#lexemes[at];
    if (!found) throw new Error(worded("jsonCutShort"));
    throw lineError(
      { number: found.line },
      worded("jsonUnexpected", { text: describe(found.text) }),
    );
  }

  #value(depth: number): Literal {
    const { text, line } = this.#lexemes[this.#at] ?? this.#fail();
    if (depth > DEEPEST || /^["'}\]),:=]$/.test(text)) this.#fail();
    this.#at++;
    if (Object.hasOwn(CLOSERS, text)) return this.#group(text, line, depth);
    if (/^["'“‘]/.test(text)) return { line, text: unescaped(text), isString: true };
    if (!this.#take("(")) return { line, text };
    // `Logprob(logprob=-1)` is a record, and `tensor(0.5, grad_fn=…)` is its first argument.
    const call = this.#group("(", line, depth);
    const inner = call.items?.[0] ?? call;
    return text === "Counter" ? { line, entries: [[{ line, text: "count" }, inner]] } : inner;
  }

  #group(opener: string, line: number, depth: number): Literal {
    const items: Literal[] = [];
    const entries: [Literal, Literal][] = [];
    const closer = CLOSERS[opener] ?? "";
    while (!this.#take(closer)) {
      const first = this.#value(depth + 1);
      if (opener !== "[" && this.#take(":", "=")) entries.push([first, this.#value(depth + 1)]);
      else if (opener === "{") this.#fail();
      else items.push(first);
      if (!this.#take(",") && this.#next !== closer) this.#fail();
    }
    return items.length > 0 || opener === "[" ? { line, items } : { line, entries };
  }
}

export const parseLiterals = (text: string): Literal[] => new Parser(text).all();

export const fieldOf = (literal: Literal | undefined, ...keys: string[]): Literal | undefined =>
  literal?.entries?.find(([key]) => keys.includes(key.text ?? ""))?.[1];

export const childrenOf = ({ items, entries }: Literal): readonly Literal[] =>
  items ?? entries?.map(([, value]) => value) ?? [];
