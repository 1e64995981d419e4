// NumPy that reproduces one step's table and token.

import type { StageResult } from "../../engine/api.ts";
import { STAGES } from "../../engine/catalogue.ts";
import { countingOf } from "../../sources/counting.ts";
import { countsSpecOf, type Source } from "../../sources/source.ts";
import type { Display } from "../../ui/chart/display.ts";
import { pageOf } from "../../ui/stages/index.ts";
import { literal } from "../../ui/stages/numpy.ts";

function stageLines(stage: StageResult): string[] {
  const changesRanks = STAGES.some((each) => each.name === stage.name && each.changesRanks);
  const ranking = changesRanks ? ["rows = ranked(x, rows)"] : [];
  return [`# ${stage.name}`, ...pageOf(stage.name).numpy(stage), ...ranking, ""];
}

function pickLines({ step, pick }: Display): string[] {
  const drawn = "rng.choice(len(tokens), p=probabilities)";
  const isDrawn = pick?.id === undefined || (pick.id === step.id && !pick.forced);
  if (isDrawn) return [`picked = ${drawn}`, 'print("picked", repr(tokens[picked]))'];
  const how = pick.forced ? "forced" : "recorded";
  return [
    `drawn = ${drawn}`,
    `picked = ${pick.id}  # This token was ${how}, whatever u draws.`,
    'print("u would draw", repr(tokens[drawn]))',
    `print("picked", repr(tokens[picked]), "(${how})")`,
  ];
}

/** It prints the rows of the tokens in `shown`. */
export function pythonFor(display: Display, seed: string, shown: readonly number[]): string {
  const { step, vocabulary } = display;
  const ranks = shown.map((id) => step.order.indexOf(id));
  // A JSON list of strings is a Python list of strings too.
  return `import numpy as np

tokens = ${JSON.stringify(vocabulary)}
logits = np.array([${Array.from(step.logits, literal).join(", ")}], dtype=float)
seed, position = ${BigInt(seed)}, ${step.position}

def softmax(x):
    e = np.exp(x - x.max())
    return e / e.sum()

def ranked(x, rows):
    """The ids still in play, likeliest first, and then the others as they stood."""
    alive = np.isfinite(x)
    return np.concatenate([np.argsort(-x, kind="stable")[: alive.sum()], rows[~alive[rows]]])

x = logits.copy()
rows = ranked(x, np.arange(len(x)))

${step.stages.flatMap(stageLines).join("\n")}
probabilities = softmax(x)
for i in rows[[${ranks.join(", ")}]]:  # The rows of the table.
    print(f"{tokens[i]!r:12} {logits[i]:8.3f} {softmax(logits)[i]:8.2%} {probabilities[i]:8.2%}")

rng = np.random.default_rng(seed)
rng.random(position)  # The draws of earlier positions.
${pickLines(display).join("\n")}
`;
}

const keywords = (values: object): string =>
  Object.entries(values)
    .map(([name, value]) => `${name}=${name === "seed" ? BigInt(value) : JSON.stringify(value)}`)
    .join(", ");

function engineCall(source: Source): string | undefined {
  const [counts, { trained }] = [countsSpecOf(source), source];
  if (counts) return `tokenstep.count(text, ${keywords(countingOf(counts))})`;
  if (!trained) return undefined;
  const settings = keywords({ ...trained.settings, until: trained.step });
  return `tokenstep.load(tokenstep.train(text, ${settings}).model)`;
}

function fromHub({ model }: Source, window: Uint32Array): string {
  if (!model?.repository) return "";
  const { repository, precision } = model;
  const name = JSON.stringify(`hf:${repository.name}@${repository.revision}`);
  return `
def logits_from_hub():
    """The logits above, made again from the maker's files. This needs the tokenstep package."""
    import tokenstep
    engine = tokenstep.load(${name}, ${keywords({ precision })})
    return engine.logits([${window.join(", ")}])
`;
}

/** For a source that was made from a text, or is at the hub: how the logits after `ids` come out of that. */
export function pythonForLogits(source: Source, ids: Uint32Array): string {
  const window = ids.subarray(source.windowStart(ids.length));
  const call = engineCall(source);
  if (!call) return fromHub(source, window);
  const seen = source.engine.decode(window);
  return `
def logits_from(text):
    """The logits above, made again from your text. This needs the tokenstep package."""
    import tokenstep
    engine = ${call}
    return engine.logits(${JSON.stringify(seen)})
`;
}
