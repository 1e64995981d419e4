import { expect } from "vitest";

const squeeze = (text) => text.replace(/\s+/g, " ").trim();

/** What each match of `locator` reads as. */
export const readAll = async (locator) => (await locator.allInnerTexts()).map(squeeze);

export const expectRead = (locator) => expect.poll(() => readAll(locator), { timeout: 20_000 });

/** The lines of the first screen's table: tokens, sums and the cut. */
export const linesOf = (scope) => scope.locator("[part~=row], [part~=sum], [part~=cut]");

export const ask = (page, question, argument) =>
  page.locator("token-step").first().evaluate(question, argument);

export const generate = (page, count) => ask(page, (widget, n) => widget.generate(n), count);

/** The tokens along the main run's or each lane's only path, as its record has them. */
export async function drawnIn(page) {
  const { main, lanes } = JSON.parse(await ask(page, (widget) => widget.saveRecord()));
  const textOf = ({ segments }) => segments.flatMap(({ tokens }) => tokens).join("");
  return { main: textOf(main), lanes: lanes.map(textOf) };
}

export const untilReady = (page) =>
  page
    .locator("token-step, token-quiz")
    .evaluateAll((all) => Promise.all(all.map(({ ready }) => ready)));

/** Each token's row, by token: what its cells read as. */
export async function rowsOf(scope) {
  const rows = await scope
    .locator("[part~=row]")
    .evaluateAll((all) =>
      all.map((row) =>
        Array.from(row.cells, (cell) => cell.innerText.replace(/[ \n]+/g, " ").trim()),
      ),
    );
  return Object.fromEntries(rows.map(([name, ...cells]) => [name.replace(/ ?✓$/, ""), cells]));
}

export const headingsOf = async (scope) =>
  (await scope.locator("[part~=column]").allInnerTexts()).map((text) =>
    text.trim().split("\n")[0].replace(/^\d /, ""),
  );
