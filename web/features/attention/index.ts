import styles from "text:./styles.css";
import { memo } from "../../base/memo.ts";
import { nextTurn } from "../../base/turns.ts";
import { feature, needingTransformer } from "../../ui/feature.ts";
import type { Host } from "../../ui/host.ts";
import { type HeadChoice, meanOf, pickText, positionsOf } from "../../ui/text/attended.ts";
import { setOptions } from "../../workspace/actions/options.ts";
import { optionOf } from "../../workspace/options.ts";
import type { Draw, Origin } from "../../workspace/run.ts";
import { type AttentionProps, attentionView } from "./view.ts";

const LEADERS = 4;
const OPTIONS = { layer: "attentionLayer", head: "attentionHead" } as const;

function presenter(host: Host<"author">): () => AttentionProps | "reading" | undefined {
  const { workspace } = host;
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
    // One that this model lacks gives the mean, as 0 does.
    const chosen = (key: keyof HeadChoice, count: number): number | undefined => {
      const number = optionOf(workspace.work.options, OPTIONS[key]);
      return number >= 1 && number <= count ? number - 1 : undefined;
    };
    const choice = { layer: chosen("layer", layers), head: chosen("head", heads) };
    const weights = meanOf(attention, choice);
    const leaders = weights
      .map((weight, position) => ({
        weight,
        token: tokens[position] ?? "",
        back: weights.length - 1 - position,
      }))
      .sort((a, b) => b.weight - a.weight)
      .slice(0, LEADERS);
    return {
      layers,
      heads,
      choice,
      texts,
      weights,
      pick: pickText(source, draw),
      leaders,
      isLocked: {
        layer: host.author.isLocked(OPTIONS.layer),
        head: host.author.isLocked(OPTIONS.head),
      },
      onChoice: (key, index = -1) => setOptions(workspace, { [OPTIONS[key]]: String(index + 1) }),
    };
  };
}

export const attention = needingTransformer(feature(presenter, attentionView, styles));
