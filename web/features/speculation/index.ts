import styles from "text:./styles.css";
import type { Round } from "../../engine/api.ts";
import { infoOf, modelRefOf } from "../../sources/model.ts";
import { type ModelRef, tokensFor } from "../../sources/source.ts";
import { wayToModel } from "../../ui/controls/way-to-model.ts";
import { feature, needingLiveModel } from "../../ui/feature.ts";
import { optionChoice } from "../../ui/form/option-picker.ts";
import type { Host } from "../../ui/host.ts";
import { shows } from "../../ui/layout/figure.ts";
import { passageOf, tailOf } from "../../ui/text/drawn-text.ts";
import { seedPhrase, summaryOf } from "../../ui/text/settings-summary.ts";
import { modelName } from "../../ui/text/source-names.ts";
import {
  Continuations,
  canGrow,
  type ForTree,
  openedLine,
  settingsOf,
  toolbarOf,
} from "../../ui/tree/continuations.ts";
import type { Steps } from "../../workspace/jobs.ts";
import { optionOf } from "../../workspace/options.ts";
import { lengthOf, type Run, textOf } from "../../workspace/run.ts";
import type { Settings } from "../../workspace/settings.ts";
import { type Guessing, idsOf, speculate } from "../../workspace/speculation.ts";
import type { Stepper } from "../../workspace/stepper.ts";
import { validSettings } from "../../workspace/work.ts";
import { Drafts } from "./drafts.ts";
import { type Outcome, type SpeculationProps, speculationView } from "./view.ts";

const LETTERS = 60;
const LOOKAHEADS = [1, 2, 3, 4, 6, 8];

interface Result extends Omit<Guessing, "draft"> {
  /** Not its engine, which could then not be freed. */
  draft: ModelRef;
  continuations: Continuations<true>;
  settings: Settings;
  rounds: Round[];
  milliseconds: number;
  /** For the same tokens, one pass at a time. Undefined until that has been tried, and 0 if in vain. */
  plainMilliseconds?: number;
}

function* timePlainly(
  { origin, tip }: Run,
  settings: Settings,
  drawn: number[],
  stepper: Stepper,
): Steps<number> {
  const { ids, params } = stepper.takeUp(origin, tip, settings);
  const text = Uint32Array.from([...ids, ...drawn]);
  const { engine } = origin.source;
  let [total, passes] = [0, 0];
  for (let length = ids.length; length < text.length; length++, yield) {
    const [start, read] = [performance.now(), engine.tokensRead];
    engine.generate(text.subarray(0, length), settings.mode, params, settings.seed, 1);
    // A step whose logits were still cached says nothing of a pass's time.
    if (engine.tokensRead === read) continue;
    total += performance.now() - start;
    passes++;
  }
  return passes > 0 ? (total / passes) * drawn.length : 0;
}

function outcomeOf(made: Result, host: Host<"author" | "panels">): Outcome {
  const { continuations, rounds, settings, draft, lookahead } = made;
  const { root } = continuations;
  const ids = rounds.flatMap(idsOf);
  const kinds = rounds.flatMap((round) =>
    idsOf(round).map((_, index) => (index < round.accepted ? "held" : "fresh")),
  );
  const isStale = !continuations.isFresh;
  const isOpen = continuations.current !== undefined;
  const canUse = !host.author.isLocked("force") && shows(host.author.figure, "text");
  const use = (): void => {
    continuations.open(true, { ids, draft: { ...draft, lookahead, start: lengthOf(root) } });
  };
  return {
    ...made,
    settings: [...summaryOf(settings, host.t), seedPhrase(settings, host.t)].join(" · "),
    start: tailOf(textOf(root), 24),
    tokens: passageOf(root.origin.source, ids, textOf(root)).map((text, i) => ({
      text,
      kind: kinds[i] ?? "",
    })),
    isStale,
    opened: isOpen ? openedLine(host) : undefined,
    onUse: isStale || isOpen || ids.length === 0 || !canUse ? undefined : use,
  };
}

function presenter(host: Host<ForTree | "models">): () => SpeculationProps {
  const { workspace, author, t } = host;
  const drafts = new Drafts(host);
  const lookahead = (): number => optionOf(workspace.work.options, "lookahead");
  let made: Result | undefined;
  let firstDraft: string | undefined;
  function* steps(count: number): Steps {
    const { work, run, stepper } = workspace;
    const [draft, settings] = [drafts.chosen, validSettings(work, work.main)];
    if (!draft) return;
    const guessing = { draft, lookahead: lookahead(), count };
    const basis = (): unknown[] => [settingsOf(host), drafts.chosen?.model.sha256, lookahead()];
    const own: Result = {
      ...guessing,
      draft: modelRefOf(infoOf(draft)),
      settings,
      continuations: new Continuations(host, basis),
      rounds: [],
      milliseconds: 0,
    };
    made = own;
    yield* speculate(run, settings, guessing, stepper, (round, milliseconds) => {
      own.rounds.push(round);
      own.milliseconds += milliseconds;
    });
    own.plainMilliseconds = yield* timePlainly(run, settings, own.rounds.flatMap(idsOf), stepper);
  }
  const start = (): void => {
    const { run, jobs } = workspace;
    const count = tokensFor(run.origin.source, LETTERS);
    if (made && made.plainMilliseconds === undefined) jobs.stop();
    void jobs.add(steps(count), 2 * count);
  };
  return () => {
    drafts.fetchShipped();
    const { all, chosen } = drafts;
    const canRun = !!chosen && canGrow(host);
    const toolbar = toolbarOf(host, start, canRun);
    if (canRun && chosen.model.sha256 !== firstDraft) {
      firstDraft = chosen.model.sha256;
      start();
    }
    return {
      ...toolbar,
      drafts: all.map(({ model: { name }, weightBits }) => modelName({ name, weightBits }, t)),
      chosen: chosen ? all.indexOf(chosen) : -1,
      isLoading: drafts.isLoading,
      problem: toolbar.problem ?? (drafts.problem && t(drafts.problem)),
      lookahead: optionChoice(host, "lookahead", LOOKAHEADS, () => canRun && start()),
      toModel: all.length === 0 ? wayToModel(host) : undefined,
      outcome: made && made.rounds.length > 0 ? outcomeOf(made, host) : undefined,
      onDraft(index) {
        drafts.choose(all[index]);
        host.update();
      },
      onFile:
        author.isLocked("source") || author.figure ? undefined : (file) => drafts.openFile(file),
    };
  };
}

export const speculation = needingLiveModel(feature(presenter, speculationView, styles));
