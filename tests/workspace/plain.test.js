// The plain view. Shares are worked out by hand, and texts come from the engine's own `generate`.

import { expect, onTestFinished, test, vi } from "vitest";
import { plain } from "../../web/features/plain/index.ts";
import { howOften, inSentence, nameOf, wholePercent } from "../../web/features/plain/names.ts";
import { corpusOf } from "../../web/sources/corpus.ts";
import { CHARACTERS } from "../../web/sources/model.ts";
import { setControls, setPrompt } from "../../web/workspace/actions/controls.ts";
import { draw, force } from "../../web/workspace/actions/draws.ts";
import { finishSentence, startOver, tryAgain } from "../../web/workspace/actions/sentences.ts";
import { chooseSource, useCounts } from "../../web/workspace/actions/sources.ts";
import { useTable } from "../../web/workspace/actions/tables.ts";
import { undo } from "../../web/workspace/actions/travel.ts";
import { engine, load } from "../support/engine.js";
import { inProject } from "../support/files.js";
import { panelOf, t, textIn } from "../support/panels.js";
import { drawnText, newWorkspace, opened, reloaded, saved } from "../support/workspace.js";

const UNCUT = { mode: "temperature", temperature: "1" };
const PROMPT = "Tom saw a ";

function started(controls = {}) {
  const workspace = newWorkspace();
  setPrompt(workspace, PROMPT);
  setControls(workspace, { ...UNCUT, ...controls });
  return workspace;
}

function withTable(text, controls) {
  const workspace = started(controls);
  useTable(workspace, { text }, "I like");
  return workspace;
}

/** What each element with that part reads as. */
function read(workspace, part) {
  const markup = panelOf(plain, workspace, {
    author: { isLocked: (lock) => !!workspace.locks?.isLocked(lock) },
    notices: () => [],
  });
  const elements = markup.matchAll(new RegExp(`<(\\w+)[^>]*part=${part}[ >].*?</\\1>`, "gs"));
  return Array.from(elements, ([all]) => textIn(all.replace(/<\/?(b|span)\b[^>]*>/g, "")));
}

const sentenceOf = (seed) =>
  /^.*?[.!?]"?/.exec(engine.generate(PROMPT, "temperature", { temperature: 1 }, seed, 80).text)[0];

test("each try has the next seed's sentence, and outlives Undo, a reload and a record", async () => {
  const workspace = started();
  const sentences = [42, 43, 44].map(sentenceOf);
  for (const sentence of sentences) {
    await finishSentence(workspace, 0);
    expect(drawnText(workspace)).toBe(sentence);
    tryAgain(workspace);
  }
  const tries = sentences.map((sentence) => PROMPT + sentence).reverse();
  const { workspace: fromRecord, verdict } = await opened(saved(workspace));
  expect(verdict.identical).toBe(true);
  for (const each of [workspace, await reloaded(workspace), fromRecord]) {
    expect([drawnText(each), each.work.main.controls.seed]).toEqual(["", "45"]);
    expect(read(each, "earlier-try")).toEqual(tries);
  }
  startOver(workspace);
  expect([read(workspace, "earlier-try"), workspace.work.main.controls.seed]).toEqual([[], "46"]);
  undo(workspace);
  undo(workspace);
  expect([drawnText(workspace), workspace.work.main.controls.seed]).toEqual([sentences[2], "44"]);
  undo(workspace);
  expect([drawnText(workspace), read(workspace, "earlier-try")]).toEqual(["", tries.slice(1)]);
});

test("the last seed is followed by 0, and a locked one stays and says so", async () => {
  const workspace = started({ seed: "18446744073709551615" });
  await draw(workspace, 1);
  tryAgain(workspace);
  expect(workspace.work.main.controls.seed).toBe("0");
  expect(read(workspace, "explanation")[0]).toMatch(/with new luck\.$/);
  workspace.locks = { initialWork: workspace.work, isLocked: (lock) => lock === "seed" };
  await draw(workspace, 1);
  tryAgain(workspace);
  expect([drawnText(workspace), workspace.work.main.controls.seed]).toEqual(["", "0"]);
  expect(read(workspace, "explanation")[0]).toMatch(/every try the same luck\.$/);
});

test("a sentence rests after each token, and can be stopped", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const workspace = started();
  const finished = finishSentence(workspace, 100);
  for (const [milliseconds, length] of [
    [99, 1],
    [1, 2],
    [200, 4],
  ]) {
    await vi.advanceTimersByTimeAsync(milliseconds);
    expect(drawnText(workspace)).toBe(sentenceOf(42).slice(0, length));
  }
  workspace.jobs.stop();
  await vi.advanceTimersByTimeAsync(1000);
  expect([await finished, drawnText(workspace).length]).toEqual([false, 4]);
});

test.each([
  ["a full stop", "One day. Two", "O", "ne day."],
  ["a closing quote", 'He said "Go!" and left.', "H", 'e said "Go!"'],
  ["no title or decimal point", "Ask Mr. Li for 3.5 kg. Now", "A", "sk Mr. Li for 3.5 kg."],
  ["the next sentence", "Hi. Be good?! So", "Hi.", " Be good?!"],
  ["Chinese punctuation", "他说：“你好。”然后走了。", "他", "说：“你好。”"],
  ["its limit", "abababab", "a", "ba".repeat(100)],
])("a sentence is written to %s", async (name, text, prompt, expected) => {
  const workspace = newWorkspace();
  const { corpora } = workspace.library;
  const corpus = await corpusOf("text", text);
  corpora.add(corpus);
  const counts = await corpora.count(corpus, { unit: "character", context: 4, smoothing: 0 });
  useCounts(workspace, counts, prompt);
  const gaveUp = await finishSentence(workspace, 0);
  expect([drawnText(workspace), gaveUp]).toEqual([expected, name === "its limit"]);
});

test("a chat shows no markup, and its end token ends the sentence in plain words", async () => {
  const workspace = newWorkspace(
    await load({ model: inProject("tests/fixtures/subword/llama-q8_0.gguf") }),
  );
  chooseSource(workspace, "chat", "Why?");
  setControls(workspace, { bias: '"<|im_end|>"=100' });
  await finishSentence(workspace, 0);
  expect(drawnText(workspace)).toBe("<|im_end|>");
  expect([...read(workspace, "text"), ...read(workspace, "explanation")]).toEqual([
    "Why? the end",
    "Only the end could come next, so luck played no part. The text is over.",
  ]);
});

const EIGHT = "a 30%\nb 20%\nc 15%\nd 12%\ne 10%\nf 6%\ng 4%\nh 3%";

test("the bars are the chances after every setting, and the rest is accounted for", () => {
  const workspace = withTable(EIGHT);
  expect(read(workspace, "(?:row|sum)")).toEqual(
    "a 30%,b 20%,c 15%,d 12%,e 10%,f 6%,all others 7%".split(","),
  );
  expect(read(workspace, "explanation")[0]).toMatch(/draw “a” about 30 times in 100\.$/);
  setControls(workspace, { mode: "top-k", k: "2" });
  expect(read(workspace, "(?:row|sum|notice)")).toEqual([
    "a 60%",
    "b 40%",
    "The least likely are left out by a setting that the whole table shows.",
  ]);
  force(workspace, 2);
  expect(read(workspace, "explanation")).toEqual([
    "This time “c” was chosen another way. The lottery would never draw it.",
  ]);
});

test.each([
  [{ temperature: "0" }, /^At the Careful end/],
  [{ mode: "greedy" }, /^At the Careful end/],
  [{ bias: '"a"=-inf' }, /^Some are left out by a setting/],
  [{}, /^$/],
])("under %o, what is left out is put down to %s", (controls, cause) => {
  expect(read(withTable(EIGHT, controls), "notice").join()).toMatch(cause);
});

test("a try with one choice promises no luck, and old bars say that the slider has moved", async () => {
  const workspace = started();
  await draw(workspace, 1);
  expect(read(workspace, "explanation")[0]).toMatch(/in 100\.$/);
  setControls(workspace, { temperature: "0" });
  expect(read(await reloaded(workspace), "explanation")[0]).toMatch(/before the slider moved\.$/);
  tryAgain(workspace);
  expect(read(workspace, "explanation")).toEqual([
    "Only “b” can come next, so luck plays no part.",
  ]);
});

test("a pick from far down gets the last bar, and a table's draws are tries of their own", async () => {
  // The sixth number of seed 42 is 0.976, and the fifth 0.094.
  const workspace = withTable(EIGHT);
  await draw(workspace, 5);
  await finishSentence(workspace, 0);
  expect(read(workspace, "(?:row|sum)").slice(4)).toEqual(["e 10%", "h ✓ 3%", "all others 10%"]);
  expect(["text", "explanation", "earlier-try"].map((part) => read(workspace, part)[0])).toEqual([
    "I like h",
    "A weighted lottery drew “h”. It would do so about 3 times in 100.",
    "I like a",
  ]);
});

test.each([
  [" ", "a", "a space"],
  ["\n\n", "a", "a new line × 2"],
  [".\n", "a", "“.” + a new line"],
  [" mat", "e", "“mat”"],
  [" mat", "\n", "a space + “mat”"],
  ["ter", "t", "“…ter”"],
  ["好", "你", "“好”"],
  [" <0xF0><0x9F>", "a", "a space + part of a character"],
])("the word piece %j after %j reads as %s", (token, before, expected) => {
  const presentation = { ...CHARACTERS, hasLeadingSpaces: true };
  const source = { vocabulary: [token], controlIds: [], endIds: [], presentation };
  expect(inSentence(nameOf(source, 0, before, t))).toBe(expected);
});

test.each([
  [1, "100%", "every time"],
  [0.996, ">99%", "nearly every time"],
  [0.084, "8%", "about 8 times in 100"],
  [0.012, "1%", "about once in 100"],
  [0.0004, "<1%", "about once in 2,500"],
  [1e-9, "<1%", "less than once in a million"],
])("a chance of %d is %s, or %s", (chance, ...expected) => {
  expect([wholePercent(chance), howOften(chance, t)]).toEqual(expected);
});
