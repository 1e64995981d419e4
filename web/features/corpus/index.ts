import styles from "text:./styles.css";
import { checkCorpusLength } from "../../engine/corpus.ts";
import { LONGEST_CORPUS } from "../../engine/limits.ts";
import { SAMPLES_FILE } from "../../sources/corpus.ts";
import { type Message, message, messageOf } from "../../strings/message.ts";
import { feature, stateOf } from "../../ui/feature.ts";
import type { Host } from "../../ui/host.ts";
import { headOf } from "../../ui/text/drawn-text.ts";
import { corpusName } from "../../ui/text/source-names.ts";
import { type CorpusProps, corpusView } from "./view.ts";

/** A browser takes too long to lay out more in a text box, which then shows only the start. */
const LONGEST_EDITED = 30_000;
const START = 1000;

interface State {
  /** What the box held before it was cleared, until it holds something else. */
  cleared?: string | undefined;
  error?: Message | undefined;
  /** Whether the file of the samples was asked for in vain. */
  lacksSamples?: boolean;
}

function presenter(host: Host<"author" | "panels" | "corpora">): () => CorpusProps {
  const { author, panels, corpora, t } = host;
  const [state, change] = stateOf<State>(host, {});
  const { typed } = corpora;

  function type(text: string | undefined, cleared?: string): void {
    typed.set(text);
    change({ cleared, error: undefined });
  }

  /** Resolves to whether the text was good. */
  async function bring(arrival: Promise<void>, file?: string): Promise<boolean> {
    change({ error: undefined, lacksSamples: false });
    try {
      await arrival;
    } catch (error) {
      const reason = messageOf(error);
      if (reason.code === "addOnMissing") change({ lacksSamples: true });
      else change({ error: file ? message("ofFile", { file, reason }) : reason });
      return false;
    }
    if (!typed.text) type(undefined);
    // The reader may have gone elsewhere meanwhile.
    if (panels.isOpen("corpus")) panels.reveal("counts");
    return true;
  }

  async function count(text: string): Promise<void> {
    const { current } = corpora;
    if (!/\S/.test(text)) return change({ error: message("textFirst") });
    const name = text === current?.text ? current.name : "";
    const isCounted = await bring(corpora.bringText(text, name));
    if (isCounted && typed.text === text) type(undefined);
  }

  function insert(text: string, inserted: string, start: number, end: number): boolean {
    const whole =
      text.length > LONGEST_EDITED ? inserted : text.slice(0, start) + inserted + text.slice(end);
    if (Math.max(text.length, whole.length) <= LONGEST_EDITED) return false;
    try {
      checkCorpusLength(whole.length);
      type(whole);
    } catch (error) {
      change({ error: messageOf(error) });
    }
    return true;
  }

  return () => {
    const { current } = corpora;
    const { cleared, error } = state;
    const isLocked = author.isLocked("source");
    const inUse = current?.text ?? "";
    // A long text leaves the box free for another, where the reader may bring one.
    const text = isLocked ? inUse : (typed.text ?? (inUse.length > LONGEST_EDITED ? "" : inUse));
    const isLong = text.length > LONGEST_EDITED;
    const way = (panel: "counts" | "training") =>
      !author.figure && panels.isOffered(panel) ? () => panels.reveal(panel) : undefined;
    return {
      inUse: current && {
        name: corpusName(current, t),
        length: current.text.length,
        onCounts: way("counts"),
        onTrain: way("training"),
      },
      shown: isLong ? headOf(text.slice(0, 2 * START + 1), START) : text,
      wholeLength: isLong ? text.length : undefined,
      limit: LONGEST_CORPUS,
      error: error && t(error),
      isInvalid: !!error && error.code !== "ofFile",
      samplesNote: state.lacksSamples ? t("samplesElsewhere", { file: SAMPLES_FILE }) : undefined,
      isLocked,
      samples: corpora.samples.map((id) => ({
        label: t(`choose-${id}`),
        onChoose: () => void bring(corpora.chooseSample(id)),
      })),
      onType: (edited) => type(edited),
      onInsert: (...insertion) => insert(text, ...insertion),
      onCount: () => void count(text),
      onClear: text ? () => type("", text) : undefined,
      onRestore: cleared && typed.text === "" ? () => type(cleared) : undefined,
      onFile: (file) => void bring(corpora.bringFile(file), file.name),
    };
  };
}

export const corpus = feature(presenter, corpusView, styles);
