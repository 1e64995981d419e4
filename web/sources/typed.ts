import { memo, memoFor } from "../base/memo.ts";
import type { AnyEngine } from "../engine/api.ts";
import {
  FIXED_TOKENS,
  IGNORES_TEXT,
  type ModelSpec,
  type Presentation,
  type Source,
  type SourceSpec,
} from "./source.ts";
import { TABLE_PRESETS } from "./tables/presets.ts";
import { parseTable } from "./tables/read.ts";
import type { Table, TableInput } from "./tables/table.ts";

const NO_TABLE: Table = { tokens: [], values: [], reading: "logits" };

export const isSameTable = (a: Table, b: Table): boolean =>
  a.reading === b.reading &&
  a.tokens.length === b.tokens.length &&
  a.tokens.every((token, id) => token === b.tokens[id] && a.values[id] === b.values[id]);

function identityOf({ spec, corpus, trained }: Source): string {
  // Only a model that is yet to be trained or fetched has no hash.
  const training =
    trained && !(spec as ModelSpec).sha256 ? [trained.settings, trained.step] : undefined;
  const text = training || !trained ? corpus?.sha256 : undefined;
  const { name, repository: _, revision: __, precision, ...rest } = spec as ModelSpec;
  const address = rest.sha256 === "" && !trained ? [name, precision] : undefined;
  return JSON.stringify({ ...rest, address, trained: training, corpus: text });
}

/** Whether they stand for the same logits, whatever they are called, and loaded or not. */
export function isSameSource(a: Source, b: Source): boolean {
  if (a === b) return true;
  if (a.table || b.table) return !!a.table && !!b.table && isSameTable(a.table, b.table);
  // A hash takes time, and most models differ in their vocabulary.
  if (a.model && b.model && a.model.vocabularySize !== b.model.vocabularySize) return false;
  return identityOf(a) === identityOf(b);
}

export const readTableInput = memoFor(parseTable);

/** A table's input is read only when its numbers are needed, since a history may hold many large ones. */
export function tableSource(engine: AnyEngine, given: Table | TableInput): Source {
  const tableInput = "text" in given ? given : undefined;
  const table = (): Table => ("text" in given ? (readTableInput(given).table ?? NO_TABLE) : given);
  const logits = memo(() => {
    const { values, reading } = table();
    return reading === "logits"
      ? Float64Array.from(values)
      : engine.logitsFromProbabilities(values);
  });
  const choice = memo(
    () => Object.entries(TABLE_PRESETS).find(([, one]) => isSameTable(one, table()))?.[0],
  );
  const presentation: Presentation = {
    ...FIXED_TOKENS,
    joiner: " ",
    origin: ["typedTable"],
    get note() {
      return [choice() === "bring" ? "fillerNote" : "tableNote"] as const;
    },
  };
  return {
    ...IGNORES_TEXT,
    get spec(): SourceSpec {
      const { tokens, values, reading } = table();
      return { kind: "table", tokens, values, reading };
    },
    get choice() {
      return choice() ?? "table";
    },
    get vocabulary() {
      return table().tokens;
    },
    get table() {
      return table();
    },
    get problem() {
      return tableInput && readTableInput(tableInput).error;
    },
    tableInput,
    presentation,
    engine,
    logitsAfter: logits,
  };
}
