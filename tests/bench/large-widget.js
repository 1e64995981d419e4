// Runs in the browser: how the widget responds with a real model. Times are in milliseconds.

import { STORY } from "./large-measures.js";
import { longestBlock, newWidget, nextFrame, repeat, timeToPaint } from "./timing.js";

const PROMPT = "Once upon a time, there was a small robot who";
/** 400 tokens. */
const LONG_PROMPT = `One${STORY.repeat(20)}`
  .match(/ ?\w+|\S/g)
  .slice(0, 400)
  .join("");
const SECONDS_OF_VARIETY = 4;
const BETWEEN_CLICKS = 300;
const PATIENCE = 120_000;
// One job may hand over to another, with an idle frame between them.
const QUIET_FRAMES = 5;

/** Works the widget as a reader does. Whatever it waits for in vain is an error, not a hang. */
class Reader {
  constructor(element) {
    this.root = element.shadowRoot;
  }

  has(selector) {
    return this.root.querySelector(selector) !== null;
  }

  get isBusy() {
    return this.has('progress, [part~="reading"]');
  }

  find(selector) {
    const found = this.root.querySelector(selector);
    if (!found) throw new Error(`The widget has no ${selector}.`);
    return found;
  }

  /** By its label's key in `Tokenstep.strings`. A label may have a number in it. */
  press(key) {
    const label = new RegExp(
      `^${RegExp.escape(Tokenstep.strings[key]).replace(/\\{\w+\\}/g, ".+")}`,
    );
    const buttons = [...this.root.querySelectorAll("button")];
    const button = buttons.find(({ textContent }) => label.test(textContent.trim()));
    if (!button || button.ariaDisabled === "true")
      throw new Error(`The widget has no button to press for "${Tokenstep.strings[key]}".`);
    button.click();
  }

  /** Wraps a condition that is asked again and again. */
  patiently(isTrue) {
    const deadline = performance.now() + PATIENCE;
    return () => {
      const problem = this.root.querySelector(".error");
      if (problem) throw new Error(`The widget says: ${problem.textContent}`);
      if (isTrue()) return true;
      if (performance.now() > deadline) throw new Error(`Waited in vain for ${isTrue}`);
      return false;
    };
  }

  async until(isTrue) {
    const hasCome = this.patiently(isTrue);
    do await nextFrame();
    while (!hasCome());
  }

  /** It stops the work after `limit`. */
  async settle(limit = Number.POSITIVE_INFINITY) {
    const deadline = performance.now() + limit;
    let quiet = 0;
    await this.until(() => {
      quiet = this.isBusy ? 0 : quiet + 1;
      if (performance.now() > deadline && this.has("progress")) this.press("stop");
      return quiet >= QUIET_FRAMES;
    });
  }

  /** How long an act takes to settle, and the page's longest block meanwhile. */
  async watch(act, limit) {
    const start = performance.now();
    const longest = await longestBlock(async () => {
      await act();
      await this.settle(limit);
    });
    return { longest, duration: performance.now() - start };
  }

  async open(tab) {
    this.find(`#${tab}`).click();
    await this.settle();
  }
}

function timeClicks(element, reader) {
  return repeat(21, async () => {
    const { text } = element;
    const isShown = reader.patiently(() => element.text !== text && !reader.isBusy);
    const taken = await timeToPaint(() => reader.find(".primary").click(), isShown);
    await reader.settle();
    // As a reader does. The widget makes the next pass meanwhile.
    await new Promise((resolve) => setTimeout(resolve, BETWEEN_CLICKS));
    return taken;
  });
}

async function timeDrag(reader) {
  const slider = () => reader.find('[type="range"][aria-label^="temperature" i]');
  const send = (type) => slider().dispatchEvent(new Event(type, { bubbles: true }));
  const { value } = slider();
  const moveTo = (place) => {
    slider().value = place;
    send("input");
  };
  // From 0.5 to 1.5, since the work grows with the tokens that top-p keeps.
  const moves = await repeat(21, (i) => timeToPaint(() => moveTo(0.5 + i / 20)));
  moveTo(value);
  send("change");
  await reader.settle();
  return moves;
}

/** `model` has the attributes that name it, and `folder` holds the build. */
async function loaded(model, folder) {
  const bias = "<|im_end|>=ban, <|endoftext|>=ban";
  const element = await newWidget({ ...model, mode: "top-p", prompt: PROMPT, bias }, folder);
  const reader = new Reader(element);
  await reader.until(() => reader.has('[part~="download"]'));
  const loading = await reader.watch(() => {
    reader.find('[part~="download"]').click();
    return reader.until(() => reader.has('[part~="tokens"]') && reader.has('[part~="table"]'));
  });
  return { element, reader, loading };
}

async function compareFourWays(reader) {
  await reader.open("compareGroup");
  return reader.watch(() => reader.press("fourWays"));
}

/** With the lanes' texts, by which two builds show that they did the same work. */
export async function comparing(model, folder) {
  const { reader } = await loaded(model, folder);
  const { duration } = await compareFourWays(reader);
  // By class, since the released build has no part for them.
  const textOf = (lane) =>
    Array.from(lane.querySelectorAll(".drawn"), ({ textContent }) => textContent).join("");
  return { duration, texts: Array.from(reader.root.querySelectorAll(".lane-text"), textOf) };
}

export async function responses(model) {
  const { element, reader } = await loaded(model);
  return { clicks: await timeClicks(element, reader), moves: await timeDrag(reader) };
}

/** By the name of each long job. */
export async function blocks(model) {
  const { element, reader, loading } = await loaded(model);
  const jobs = { "loading from the hub": loading };
  jobs["reading a prompt of 400 tokens"] = await reader.watch(() => {
    element.prompt = LONG_PROMPT;
  });
  jobs["+50 after that prompt"] = await reader.watch(() => reader.press("fifty"));
  element.prompt = PROMPT;
  await reader.settle();
  jobs["comparing four methods"] = await compareFourWays(reader);
  jobs["the start of the variety plot"] = await reader.watch(async () => {
    reader.press("variety");
    await reader.settle();
    reader.press("runVariety");
  }, 1000 * SECONDS_OF_VARIETY);
  await reader.open("treeTab");
  jobs["a seed sweep"] = await reader.watch(async () => {
    reader.press("sweep");
    await reader.settle();
    reader.press("runSweep");
  });
  jobs["a beam search"] = await reader.watch(() => {
    reader.press("beam");
    return reader.until(() => reader.has('[part~="tree"]'));
  });
  return jobs;
}
