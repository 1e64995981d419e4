import styles from "text:./styles.css";
import { memo } from "../../base/memo.ts";
import { nextTurn } from "../../base/turns.ts";
import { feature, needingTransformer, stateOf } from "../../ui/feature.ts";
import type { Host } from "../../ui/host.ts";
import { type HeadChoice, meanOf, pickText, positionsOf } from "../../ui/text/attended.ts";
import type { Draw, Origin } from "../../workspace/run.ts";
import { type AttentionProps, attentionView } from "./view.ts";

const LEADERS = 4;

function presenter(host: Host): () => AttentionProps | "reading" | undefined {
  const { workspace } = host;
  const [wanted, want] = stateOf<HeadChoice>(host, { layer: undefined, head: undefined });
  const attentionAt = memo((origin: Origin, after: Draw | undefined) => {
    const { source } = origin;
    const ids = workspace.stepper.idsTo(origin, after);
    const attention = source.engine.attention(ids);
    return { attention, ...positionsOf(source, ids, attention) };
  });
  return () => {
    const { origin, after, draw, step, isReading } = workspace.shown();
    const { source } = origin;
    if (!step) return isReading ? "reading" : undefined;
    // It takes a large model a pass, which a run in progress should not wait for.
    if (source.isLarge && workspace.jobs.progress !== undefined) return "reading";
    const ids = workspace.stepper.idsTo(origin, after);
    if (!source.isReady(ids)) {
      source.prepare(ids);
      void nextTurn().then(() => host.update());
      return "reading";
    }
    const { attention, texts, tokens } = attentionAt(origin, after);
    const { layers, heads } = attention;
    const within = (index: number | undefined, count: number) =>
      (index ?? count) < count ? index : undefined;
    const choice = { layer: within(wanted.layer, layers), head: within(wanted.head, heads) };
    const weights = meanOf(attention, choice);
    const leaders = weights
      .map((weight, position) => ({
        weight,
        token: tokens[position] ?? "",
        back: weights.length - 1 - position,
      }))
      .sort((a, b) => b.weight - a.weight)
      .slice(0, LEADERS);
    const onChoice = (changes: Partial<HeadChoice>): void => want({ ...choice, ...changes });
    return {
      layers,
      heads,
      choice,
      texts,
      weights,
      pick: pickText(source, draw),
      leaders,
      onChoice,
    };
  };
}

export const attention = needingTransformer(feature(presenter, attentionView, styles));
