// Whether a file is meant as a table. One with a slip in it goes to the editor, but prose, code or
// a log would only take the place of the person's own table there.

import { errorOf, type Message, message } from "../strings/message.ts";
import { isSum } from "./tables/facts.ts";
import type { Row } from "./tables/grid.ts";
import { isMeasure, kindOf, roleOf } from "./tables/headings.ts";
import { sumOf } from "./tables/numerals.ts";
import type { TableInput } from "./tables/table.ts";
import { readTableInput } from "./typed.ts";

const SPREADSHEET = /\.[ct]sv$/i;
const CODE =
  /(^|\.)(py|r|m|[cm]?[jt]s|c|cpp|h|java|go|rs|sh|css|log|ini|cfg|conf|env|toml|ya?ml|makefile)$/i;
const VARIABLE = /^[a-z]+(_[a-z\d]+)+$/i;
/** Titles and notes that a table may have, beyond one for each of its rows. */
const MOST_SPARE_LINES = 6;

export const isCodeFile = (name: string): boolean => CODE.test(name);

/** Throws unless most of its lines are rows. */
export function checkTableFile(tableInput: TableInput, name: string): void {
  const { layout, table, error } = readTableInput(tableInput);
  if (!layout) throw errorOf(error as Message);
  const { heading, decisions, format, tokenColumn = 0 } = layout;
  const roles = heading.map(roleOf);
  const saysSo =
    SPREADSHEET.test(name) ||
    roles.some((role) => role === "logit" || role === "logProbability" || role === "probability") ||
    (roles.includes("token") && roles.some(isMeasure)) ||
    (table?.reading === "probabilities" && table.values.length > 1 && isSum(sumOf(table.values)));
  const isWellFormed = ({ cells }: Row): boolean =>
    cells.length === heading.length && cells.some(({ numeral }) => numeral);
  // Unless something says that it is a table, a sentence or a variable is no token.
  const isLikeToken = ({ cells, line }: Row): boolean => {
    if (line.text.includes("==")) return false;
    const token = cells[tokenColumn]?.text.trim() ?? "";
    return token.split(" ").length <= 2 && !VARIABLE.test(token) && kindOf(token) !== "setting";
  };
  const rows = decisions.filter(({ isToken }) => isToken !== false).map(({ row }) => row);
  const good = rows.filter((row) => isWellFormed(row) && (saysSo || isLikeToken(row))).length;
  const [slips, others] = [rows.length - good, decisions.length - good];
  const isMendable =
    heading.length === 2 &&
    format !== "json" &&
    rows.filter((row) => !isWellFormed(row)).length < 2;
  const isTable = saysSo
    ? good > 0 && slips <= good && others <= good + MOST_SPARE_LINES
    : !isCodeFile(name) && (table || isMendable) && others <= good && good > Math.min(others, 1);
  if (!isTable) throw errorOf((saysSo && good === 0 && error) || message("fileNotTable"));
}
