// Widgets to test. Loading a page costs far more than making a widget, so tests take turns on one.
import { fileUrl, SCRIPT, useChromium, useSharedPage, useSite } from "./browser.js";
import { untilReady } from "./script.js";

export const ALL_PANELS =
  "source settings stages runtimes stopping patterns compare tries variety branches sweep beam speculation maths draws nucleus lens attention cache counts training corpus share embed assignment";

/** The draw is from the table's own probabilities. */
export const UNFILTERED = { mode: "temperature", temperature: 1 };

/** Transformers, llama.cpp, vLLM and Ollama keep 4, 2, 3 and 2 of these tokens. */
export const RUNTIMES_DIFFER = {
  table: "A 3\nB 2\nC 1\nD 0\nE -1",
  mode: "combined",
  temperature: 2,
  k: 0,
  p: 0.85,
  "min-p": 0.2,
};

// Another query is another page to a widget, so it finds no work that an earlier one stores late.
let turns = 0;
const withOwnQuery = (url) => Object.assign(new URL(url), { search: `turn=${turns++}` }).href;

/** Runs in the page. Without a `body`, the page follows its new address by itself. */
function startAgain([url, body]) {
  for (const old of document.querySelectorAll("token-step, token-quiz")) old.remove();
  sessionStorage.clear();
  localStorage.clear();
  history.replaceState(null, "", url);
  if (body) document.body.replaceChildren(new Range().createContextualFragment(body));
  else dispatchEvent(new PopStateEvent("popstate"));
  scrollTo(0, 0);
}

async function useTurns(options) {
  const launch = await useChromium(options);
  // An add-on or a model would still be there for the next test.
  const borrow = useSharedPage(launch, /tokenstep-\w+\.js|\.gguf/);
  async function show(url, size, body) {
    const own = withOwnQuery(url);
    const page = await borrow(own, size, (used) => used.evaluate(startAgain, [own, body]));
    await untilReady(page);
    return page;
  }
  return { launch, show };
}

/**
 * tokenstep.html from disk. `open` gives a new widget. `openFresh` gives a new profile too, for
 * other browser options, or a test that needs a cold engine or leaves a change in the page.
 */
export async function useWidget(options) {
  const { launch, show } = await useTurns(options);
  const urlOf = (fragment) => fileUrl("tokenstep.html", fragment);
  return {
    launch,
    open: (fragment, size) => show(urlOf(fragment), size),
    openFresh: (fragment, own) => launch(urlOf(fragment), own),
  };
}

/** A course's page with the script. `show` makes `body` its content. */
export async function useCoursePage(options) {
  const { launch, show } = await useTurns(options);
  const site = await useSite();
  const pageWith = (body) => site.page("course.html", SCRIPT + body);
  return { launch, site, show: (body, size) => show(pageWith(body), size, body) };
}
