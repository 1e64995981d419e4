// What a page's own script can do with its first widget.

export const ask = (scope, question, argument) =>
  scope.locator("token-step").first().evaluate(question, argument);

export const generate = (scope, count) => ask(scope, (widget, n) => widget.generate(n), count);

/** Sets properties. */
export const set = (scope, values) =>
  ask(scope, (widget, all) => void Object.assign(widget, all), values);

export const textIn = (scope) => ask(scope, ({ text }) => text);

export const linkOf = (scope) => ask(scope, (widget) => widget.shareLink());

export const savedBy = (scope) => ask(scope, (widget) => widget.saveRecord());

export const recordIn = async (scope) => JSON.parse(await savedBy(scope));

/** The tokens along each lane's only path, as its record has them. */
export const drawnInLanes = async (scope) =>
  (await recordIn(scope)).lanes.map(({ segments }) =>
    segments.flatMap(({ tokens }) => tokens).join(""),
  );

/** Waits for every widget and quiz. */
export const untilReady = (scope) =>
  scope
    .locator("token-step, token-quiz")
    .evaluateAll((all) => Promise.all(all.map(({ ready }) => ready)));

/** Whether closing the tab would ask first. */
export const isHeldUp = (page) =>
  page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

/** Runs in the page. */
export async function largeKeys() {
  const resultOf = (request) =>
    new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
  const database = await resultOf(indexedDB.open("tokenstep"));
  return resultOf(database.transaction("large").objectStore("large").getAllKeys());
}
