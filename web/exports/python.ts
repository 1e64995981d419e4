// NumPy that reproduces one step's table and token.

import type { RuntimeProfile, StageResult, Step } from "../engine/api.ts";
import { penalized, type Setup, type Source } from "../runs/sources.ts";

export interface StepContext {
  step: Step;
  setup: Setup;
  source: Source;
  prompt: string;
  before: readonly string[];
}

const number = (value: number): string => (value === -Infinity ? "-np.inf" : String(value));
const list = (values: ArrayLike<number>): string => `[${Array.from(values, number).join(", ")}]`;

const RANK = 'order = np.argsort(-x, kind="stable")';

function profileOf({ setup, source }: StepContext): Partial<RuntimeProfile> {
  return setup.params.runtime ? source.engine.runtimes[setup.params.runtime] : {};
}

function biasLines(context: StepContext): string[] {
  const { largestBias = Infinity } = profileOf(context);
  return Object.entries(context.setup.params.logitBias ?? {}).map(([token, amount]) => {
    const clamped = Math.max(-largestBias, Math.min(largestBias, amount));
    return `x[${context.source.idOf(token)}] += ${number(amount === -Infinity ? amount : clamped)}`;
  });
}

function penaltyLines(context: StepContext): string[] {
  const { params } = context.setup;
  const { repetitionPenalty: r = 1, frequencyPenalty = 0, presencePenalty = 0 } = params;
  const { repeated, counted } = penalized(context.source, params, context.prompt, context.before);
  return [
    `history = np.array(${list(repeated)}, dtype=int)`,
    `x[history] = np.where(x > 0, x / ${r}, x * ${r})[history]`,
    `counts = np.bincount(history[${repeated.length - counted.length}:], minlength=len(x))`,
    `x -= counts * ${frequencyPenalty} + (counts > 0) * ${presencePenalty}`,
  ];
}

const prefixLength = (p: number, mustExceed = false): string =>
  `n = 1 + np.sum(np.cumsum(softmax(x)[order])[:-1] < ${p} ${mustExceed ? "+" : "-"} 1e-9)`;

function typicalLines(p: number, profile: Partial<RuntimeProfile>): string[] {
  return [
    "p = softmax(x)",
    "surprise = -np.log(p, out=np.full(len(p), -np.inf), where=p > 0)",
    "distance = np.abs(surprise - p[p > 0] @ surprise[p > 0])",
    'order = np.argsort(distance, kind="stable")',
    prefixLength(p, profile.typicalMustExceed),
    `x[${profile.typicalKeepsTies ? "distance > distance[order[n - 1]]" : "order[n:]"}] = -np.inf`,
  ];
}

function stageLines({ name, value }: StageResult, context: StepContext): string[] {
  const { step, setup } = context;
  const greedy = [RANK, "x[order[1:]] = -np.inf"];
  switch (name) {
    case "noise":
      return [
        `noise = np.random.Generator(np.random.PCG64(seed).advance(${step.position + 1} << 64))`,
        `x += (2 * noise.random(len(x)) - 1) * ${value}`,
      ];
    case "bias":
      return biasLines(context);
    case "penalties":
      return penaltyLines(context);
    case "temperature":
      if (value === 0) return greedy;
      return [value < 1e-100 ? `x = (x - x.max()) / ${value}` : `x /= ${value}`];
    case "top-k":
      if (value === 0 || value >= step.logits.length) return [];
      return [
        RANK,
        `x[${profileOf(context).topKKeepsTies ? `x < x[order[${value - 1}]]` : `order[${value}:]`}] = -np.inf`,
      ];
    case "top-p":
      if (value >= 1) return [];
      return [
        RANK,
        prefixLength(value, setup.params.topPRule === "exceeds"),
        "x[order[n:]] = -np.inf",
      ];
    case "min-p":
      return [`x[softmax(x) < ${value} * softmax(x).max() * (1 - 1e-12)] = -np.inf`];
    case "typical-p":
      return typicalLines(value, profileOf(context));
    case "greedy":
      return greedy;
    case "uniform":
      return ["x[np.isfinite(x)] = 0"];
  }
}

export function pythonFor(context: StepContext): string {
  const { step, setup, source } = context;
  // A JSON list of strings is a Python list of strings too.
  return `import numpy as np

tokens = ${JSON.stringify(source.vocabulary)}
logits = np.array(${list(step.logits)}, dtype=float)
seed, position = ${BigInt(setup.seed)}, ${step.position}

def softmax(x):
    e = np.exp(x - x.max())
    return e / e.sum()

x = logits.copy()
${step.stages.flatMap((stage) => [`# ${stage.name}`, ...stageLines(stage, context), ""]).join("\n")}
probabilities = softmax(x)
for i in np.argsort(-probabilities, kind="stable")[:10]:
    print(f"{tokens[i]!r:12} {logits[i]:8.3f} {softmax(logits)[i]:8.2%} {probabilities[i]:8.2%}")

rng = np.random.default_rng(seed)
rng.random(position)  # The draws of earlier positions.
picked = rng.choice(len(tokens), p=probabilities)
print("picked", repr(tokens[picked]))
`;
}
