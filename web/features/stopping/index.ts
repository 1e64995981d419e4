import styles from "text:./styles.css";
import { idOf } from "../../sources/source.ts";
import { feature, needingLiveModel } from "../../ui/feature.ts";
import { leftOver } from "../../ui/form/examples.ts";
import { formOf } from "../../ui/form/form.ts";
import type { Host } from "../../ui/host.ts";
import { endingOf } from "../../workspace/ending.ts";
import { pathTo, type Run, textsOf } from "../../workspace/run.ts";
import { type CutToken, type StoppingProps, stoppingView } from "./view.ts";

const LEAST_SHOWN = 8;
const PREFIX = "stopping-";

/** The last tokens, each cut where the stop string starts and ends. */
function lastTokens({ origin, tip }: Run, stop: string): CutToken[] {
  const texts = textsOf(origin.source, pathTo(tip), origin.prompt).slice(
    -LEAST_SHOWN - stop.length,
  );
  const text = texts.join("");
  const lastStart = text.length - (texts.at(-1)?.length ?? 0);
  const at = stop ? text.indexOf(stop, lastStart - stop.length + 1) : text.length;
  let passed = 0;
  return texts.map((token) => {
    const [start, end] = [Math.max(0, at - passed), Math.max(0, at + stop.length - passed)];
    passed += token.length;
    return { before: token.slice(0, start), met: token.slice(start, end), after: token.slice(end) };
  });
}

const presenter = (host: Host<"author">) => (): StoppingProps => {
  const { run, lastGoodSettings: settings } = host.workspace.work.main;
  const { source } = run.origin;
  const ending = endingOf(run, settings);
  const stops = [settings.params.stop ?? []].flat();
  return {
    form: formOf(host, PREFIX),
    stops,
    unspelled:
      source.presentation.unit === "character"
        ? [...stops.join("")].find((letter) => idOf(source, letter) === undefined)
        : undefined,
    endTokens: source.endIds.map((id) => source.vocabulary[id] ?? ""),
    stopped: ending?.stopped,
    tokens: lastTokens(run, ending?.stop ?? ""),
  };
};

export const stopping = needingLiveModel(
  feature(presenter, stoppingView, styles),
  leftOver(PREFIX, "stopStrings"),
);
