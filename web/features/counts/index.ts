import styles from "text:./styles.css";
import { memo } from "../../base/memo.ts";
import type { CountEngine } from "../../engine/api.ts";
import { titleOf } from "../../sources/corpus.ts";
import type { Counting } from "../../sources/counting.ts";
import { contextOf, countsSpecOf, idOf, type Source } from "../../sources/source.ts";
import { type Message, message } from "../../strings/message.ts";
import { feature, stateOf } from "../../ui/feature.ts";
import type { Host } from "../../ui/host.ts";
import { tailOf } from "../../ui/text/drawn-text.ts";
import { corpusName } from "../../ui/text/source-names.ts";
import { type Draw, type Origin, pathTo, tokensOf } from "../../workspace/run.ts";
import { Passages, WRITTEN, writtenOf } from "./copying.ts";
import { endingOf, followerTable } from "./followers.ts";
import { type ControlProps, type Counted, type CountsProps, countsView } from "./view.ts";

const ROWS = 6;
const MORE_ROWS = 20;
const UNREAD_SHOWN = 40;

type CountsHost = Host<"author" | "panels" | "corpora">;

/** The text on screen, as the counts read it. */
interface Reading {
  ids: Uint32Array;
  /** The end of what comes before those: a token that the counted text lacks ends it. */
  unread: string;
  messages: Message[];
}

const engineOf = (counted: Source): CountEngine => counted.engine as CountEngine;

function read({ workspace }: Host, counted: Source, origin: Origin, after?: Draw): Reading {
  const { source, prompt } = origin;
  const isSource = source === counted;
  const text = isSource ? prompt : contextOf(source, prompt, tokensOf(pathTo(after)));
  const { ids, offsets, messages } = counted.read(text);
  return {
    ids: isSource ? workspace.stepper.idsTo(origin, after).slice() : ids,
    unread: messages.length > 0 ? tailOf(text.slice(0, offsets[0]), UNREAD_SHOWN) : "",
    messages: messages as Message[],
  };
}

function countedPresenter(host: CountsHost): (counted: Source, controls: ControlProps) => Counted {
  const { workspace, t } = host;
  /** A choice holds of one text. */
  const [chosen, choose] = stateOf<{ reading?: Reading; id?: number }>(host, {});
  const [size, resize] = stateOf(host, { rows: ROWS });
  const [readingOf, endingAt, tableAt] = [memo(read), memo(endingOf), memo(followerTable)];
  const passages = new Passages(() => host.update());
  const runOf = memo((origin: Origin, tip: Draw) => {
    const engine = engineOf(origin.source);
    const length = Math.min(tip.depth + 1, WRITTEN[engine.counts.unit]);
    const written = writtenOf(engine, workspace.stepper.idsTo(origin, tip).slice(-length));
    return written.length >= written.passage ? written : undefined;
  });
  return (counted, { unit, context, smoothing, isLocked, onSet }) => {
    const { origin, after, draw } = workspace.shown();
    const { run, lastGoodSettings } = workspace.work.main;
    const [engine, isSource] = [engineOf(counted), counted === origin.source];
    const reading = readingOf(host, counted, origin, after);
    const isAlike = isSource || (unit === "character" && origin.source.readsText);
    const drawn = draw && isAlike ? idOf(counted, draw.token) : undefined;
    const id = chosen.reading === reading ? chosen.id : drawn;
    const table = tableAt(engine, reading.ids, id, size.rows);
    const ofRun = isSource && run.tip ? runOf(origin, run.tip) : undefined;
    const { written, error } = passages.of(counted, origin.prompt, lastGoodSettings);
    return {
      followers: {
        unit,
        smoothing,
        vocabularySize: counted.vocabulary.length,
        ending: endingAt(engine, reading.ids, reading.unread, table.chosen.id),
        table,
        onChoose: (id) => choose({ reading, id }),
        onMore: () => resize({ rows: size.rows + MORE_ROWS }),
        onFewer: size.rows > ROWS ? () => resize({ rows: ROWS }) : undefined,
      },
      notices: reading.ids.length < context ? reading.messages.map((each) => t(each)) : [],
      copied: {
        unit,
        context,
        shares: written.map((each) => each?.share),
        length: WRITTEN[unit],
        written: ofRun ?? written[context],
        isRun: !!ofRun,
        error: error && t(error),
        onContext: isLocked ? undefined : (context) => onSet({ context }),
      },
    };
  };
}

function presenter(host: CountsHost): () => CountsProps {
  const { workspace, author, panels, corpora, t } = host;
  const presentCounted = countedPresenter(host);
  /** While the source is another model, the controls change only this panel. */
  const [tried, attempt] = stateOf<{ changes: Partial<Counting> }>(host, { changes: {} });
  return () => {
    const ref = corpora.ref ?? corpora.example;
    const isLocked = author.isLocked("source");
    const hasWay = panels.isOffered("corpus") && !panels.isOpen("corpus") && !isLocked;
    const onChooseText = hasWay && !corpora.ref ? () => panels.reveal("corpus") : undefined;
    if (!ref) return { onChooseText };
    const { source } = workspace.run.origin;
    const isSource = !!countsSpecOf(source);
    const changes = isSource ? {} : tried.changes;
    const set = (next: Partial<Counting>, gesture?: unknown): void =>
      isSource ? corpora.useCounts(next, gesture) : attempt({ changes: { ...changes, ...next } });
    const controls: ControlProps = {
      ...corpora.counting,
      ...changes,
      isLocked,
      onSet: set,
      onDrag: (context) => set({ context }, workspace.gestures.dragged("context")),
      onRelease: () => workspace.gestures.end(),
    };
    // The counts on screen must be those that the controls describe.
    const isCurrent = (["unit", "context", "smoothing"] as const).every(
      (name) => countsSpecOf(source)?.[name] === controls[name],
    );
    const counted = isSource ? isCurrent && source : corpora.countsOf(changes, ref);
    const use = (): void => {
      corpora.useCounts(changes, undefined, corpora.ref ? undefined : ref);
      attempt({ changes: {} });
    };
    const name = corpusName(ref, t);
    return {
      controls,
      counted: counted && !counted.problem ? presentCounted(counted, controls) : undefined,
      // For the source, the widget's own notices say it.
      waiting: isSource ? undefined : t(message("notCounted", { name: titleOf(ref) })),
      offer: isSource ? undefined : { name, onUse: isLocked ? undefined : use, onChooseText },
    };
  };
}

export const counts = feature(presenter, countsView, styles);
