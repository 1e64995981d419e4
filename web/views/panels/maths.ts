// The formulas of the stages that ran, each worked for one token. Every number is the engine's.

import { html, nothing, type TemplateResult } from "lit";
import type { Params, StageResult, Step } from "../../engine/api.ts";
import { penalized } from "../../runs/sources.ts";
import { apart, fixed, significant, whole } from "../../tables/numbers.ts";
import { hint, scroller } from "../fields.ts";
import {
  chain,
  formula,
  fraction,
  name,
  number,
  power,
  row,
  sub,
  sum,
  type Term,
} from "../mathml.ts";
import { quoted, type View } from "../view.ts";

const [i, j, e, u, T] = ["i", "j", "e", "u", "T"].map(name) as [Term, Term, Term, Term, Term];
const z = (index: Term): Term => sub(name("z"), index);
const p = (index: Term): Term => sub(name("p"), index);
const value = (x: number | undefined): Term => number(significant(x ?? 0));
const softmaxOf = (exponent: (index: Term) => Term): Term =>
  fraction(power(e, exponent(i)), sum(j, power(e, exponent(j))));

/** One stage, seen from the token `id`. */
interface Work {
  stage: StageResult;
  before: Float64Array;
  after: number;
  id: number;
  token: string;
  params: Params;
  /** How often frequency and presence count the token. */
  uses(): number;
}

function keptMass({ stage, before }: Work): number {
  return before.reduce((mass, share, id) => mass + (stage.probabilities[id] ? share : 0), 0);
}

function renormalised(work: Work): TemplateResult {
  if (work.after === 0) return formula(p(i), "←", number(0));
  const share = fraction(value(work.before[work.id]), value(keptMass(work)));
  return formula(
    p(i),
    "←",
    fraction(p(i), sum(chain(j, "∈", name("K")), p(j))),
    "=",
    share,
    "=",
    value(work.after),
  );
}

function filterRule(work: Work): TemplateResult[] {
  const { stage, before, params } = work;
  const kept = formula("|", name("K"), "|", "=", number(whole(stage.keptCount)));
  const mass = (relation: string): TemplateResult =>
    formula(
      sum(chain(j, "∈", name("K")), p(j)),
      "=",
      value(keptMass(work)),
      relation,
      number(stage.value),
    );
  if (stage.name === "top-k") return [formula(name("k"), "=", number(stage.value)), kept];
  if (stage.name === "top-p") return [mass(params.topPRule === "exceeds" ? ">" : "≥"), kept];
  if (stage.name === "typical-p") {
    return [
      formula(name("argsort"), "|", "−", name("ln"), p(j), "−", name("H"), "|"),
      mass("≥"),
      kept,
    ];
  }
  const best = before.reduce((a, b) => Math.max(a, b));
  return [
    formula(p(j), "≥", number(stage.value), "×", value(best), "=", value(stage.value * best)),
    kept,
  ];
}

function stageFormulas(work: Work): TemplateResult[] {
  const { stage, params, after, token } = work;
  const result = formula(p(i), "←", value(after));
  const greedy = [formula(name("K"), "=", "{", sub(name("argmax"), j), z(j), "}"), result];
  switch (stage.name) {
    case "noise":
      return [
        formula(z(i), "←", z(i), "+", name("ε")),
        formula("|", name("ε"), "|", "≤", number(stage.value)),
        result,
      ];
    case "bias": {
      const amount = new Map(Object.entries(params.logitBias ?? {})).get(token);
      return [
        formula(z(i), "←", z(i), "+", sub(name("b"), i)),
        formula(sub(name("b"), i), "=", value(amount)),
        result,
      ];
    }
    case "penalties": {
      const count = sub(name("c"), i);
      const repetition = power(value(params.repetitionPenalty ?? 1), chain("−", name("sgn"), z(i)));
      const counted = [
        "−",
        count,
        "×",
        value(params.frequencyPenalty),
        "−",
        value(params.presencePenalty),
      ];
      return [
        formula(count, ">", number(0), "⇒", z(i), "←", z(i), "×", repetition, ...counted),
        formula(count, "=", number(work.uses())),
        result,
      ];
    }
    case "temperature":
      if (stage.value === 0) return greedy;
      return [
        formula(
          p(i),
          "←",
          softmaxOf((index) => chain(z(index), "/", T)),
          "=",
          softmaxOf((index) => chain(z(index), "/", number(stage.value))),
          "=",
          value(after),
        ),
      ];
    case "greedy":
      return greedy;
    case "uniform":
      return after
        ? [
            formula(
              p(i),
              "←",
              fraction(number(1), number(whole(stage.keptCount))),
              "=",
              value(after),
            ),
          ]
        : [result];
    default:
      return [...filterRule(work), renormalised(work)];
  }
}

function softmaxFormula(step: Step, id: number): TemplateResult {
  const terms = Array.from(step.order.subarray(0, 2), (other) =>
    power(e, number(fixed(step.logits[other] ?? 0))),
  );
  const total = chain(
    ...terms.flatMap((term, n) => (n ? ["+", term] : [term])),
    ...(step.order.length > 2 ? ["+", "⋯"] : []),
  );
  const filledIn = fraction(power(e, number(fixed(step.logits[id] ?? 0))), total);
  return formula(p(i), "=", softmaxOf(z), "=", filledIn, "=", value(step.modelProbabilities[id]));
}

function drawFormula(step: Step): TemplateResult {
  const [low, drawn, high] = apart([step.low, step.u, step.high]).map(number) as [Term, Term, Term];
  const upTo = (relation: string): Term => sum(chain(j, relation, i), p(j));
  return formula(upTo("<"), "=", low, "≤", u, "=", drawn, "<", high, "=", upTo("≤"));
}

export function mathsPanel({ workspace, t }: View): unknown {
  const { step, draw, setup } = workspace.shown;
  if (!step) return nothing;
  const id = draw ? step.id : (step.order[0] ?? 0);
  const token = workspace.run.source.vocabulary[id] ?? "";
  const { params } = setup;
  const { source, prompt } = workspace.run;
  const uses = (): number =>
    penalized(source, params, prompt, workspace.run.tokensBefore(draw)).counted.filter(
      (seen) => seen === id,
    ).length;
  const line = (title: string, formulas: TemplateResult[]): TemplateResult =>
    html`<dt>${title}</dt><dd>${scroller(title, formulas, "formulas")}</dd>`;
  const entropy = formula(
    name("H"),
    "=",
    "−",
    sum(j, row(p(j), sub(name("log"), number(2)), p(j))),
    "=",
    number(fixed(step.entropy)),
  );
  return html`${hint(t("mathsFor", { token: quoted(token, t) }))}<dl class="maths">
    ${line(t("softmax"), [softmaxFormula(step, id)])}
    ${step.stages.map((stage, n) => {
      const before = step.stages[n - 1]?.probabilities ?? step.modelProbabilities;
      return line(
        t(stage.name),
        stageFormulas({
          stage,
          before,
          after: stage.probabilities[id] ?? 0,
          id,
          token,
          params,
          uses,
        }),
      );
    })}
    ${draw ? line(t("theDraw"), [drawFormula(step)]) : nothing}
    ${line(t("entropy"), [entropy])}
  </dl>`;
}
