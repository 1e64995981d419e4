// What became of the set-up, where the field that would say so is out of sight.

import { memoFor } from "../../../base/memo.ts";
import { parametersOf } from "../../../engine/catalogue.ts";
import { hasModel, isChat } from "../../../sources/source.ts";
import { positionNotice } from "../../../sources/tables/read.ts";
import { readTableInput } from "../../../sources/typed.ts";
import type { Host } from "../../../ui/host.ts";
import { shows } from "../../../ui/layout/figure.ts";
import { whole } from "../../../ui/text/numbers.ts";
import { phraseOf } from "../../../ui/text/settings-summary.ts";
import { loadNotices } from "../../../ui/text/source-names.ts";
import { quoted } from "../../../ui/text/tokens.ts";
import { setPrompt } from "../../../workspace/actions/controls.ts";
import { goOn, isPatternSpent } from "../../../workspace/actions/draws.ts";
import { choosePosition } from "../../../workspace/actions/table-choices.ts";
import { choiceOf, shownTableInput } from "../../../workspace/actions/tables.ts";
import { missedSpaces } from "../../../workspace/bias.ts";
import {
  attributeOf,
  controlsOf,
  FIELDS,
  fieldsInUse,
  isOff,
} from "../../../workspace/controls.ts";
import { endingOf } from "../../../workspace/ending.ts";
import type { Origin } from "../../../workspace/run.ts";
import { checked, hasDraws, sourceOf, tracksOf } from "../../../workspace/work.ts";
import type { AuthorHost } from "../services/author.ts";
import type { PanelHost } from "../services/panels.ts";
import type { MaybeNotice } from "./notice-board.ts";

const ENDINGS = { end: "ended", stop: "metStop", pattern: "patternDone" } as const;

function ofTable(host: Host<"author" | "panels">, isQuiz: boolean): MaybeNotice[] {
  const { workspace, author, panels, t } = host;
  if (choiceOf(workspace.work) !== "table" || panels.isOpen("source")) return [];
  const isFixed = isQuiz || author.isLocked("source");
  const found = readTableInput(shownTableInput(workspace.work));
  const { index = 0, count = 0 } = found.layout?.positions ?? {};
  const [position, isLast] = [positionNotice(found), index === count - 1];
  const onward = {
    label: t(isLast ? "firstPosition" : "nextPosition"),
    take: () => choosePosition(workspace, isLast ? 0 : index + 1, author.isLocked("prompt")),
  };
  const toEditor = { label: t("seeReading"), take: () => panels.reveal("source") };
  const hasEditor = !author.figure && !isFixed && panels.isOffered("source");
  const text = found.notices.map((each) => t(each)).join(" ");
  return [
    position && { text: t(position), ...(!isFixed && { offer: onward }) },
    text && { text, ...(hasEditor && { offer: toEditor }) },
  ];
}

function ofBias({ workspace, t }: Host): MaybeNotice[] {
  const { step, settings, origin } = workspace.shown();
  const missed = step && missedSpaces(settings.params.logitBias ?? {}, origin.source, step.logits);
  return (missed ?? []).map((each) => ({ text: t(each) }));
}

/** A table is true of the fields on screen, or says where it is not. */
function ofStandIns({ workspace, t }: Host): MaybeNotice[] {
  const { work, inspected } = workspace;
  const { errors } = checked(work, work.main);
  const controls = controlsOf(work.main.lastGoodSettings);
  const standIns = fieldsInUse(controls)
    .filter(({ control }) => errors[control] && !isOff(control, controls[control]))
    .map((field) => phraseOf(field, controls, t));
  const isShown = standIns.length > 0 && !inspected && workspace.shown().step;
  return isShown ? [{ text: t("standIn", { settings: standIns.join(t("comma")) }) }] : [];
}

/** No other model runs in place of the page's own without a word. */
function ofFailedModel({ workspace, models, t }: Host<"models">): MaybeNotice[] {
  const { library, run } = workspace;
  const { problem } = library.defaultModel;
  const isUnsaid =
    problem &&
    hasModel(run.origin.source) &&
    !models.awaitedBy(library.defaultModel) &&
    !workspace.isSaying(problem);
  return isUnsaid ? [{ text: t(problem), isProblem: true }] : [];
}

/** What the model's files ask for in vain. From the first draw on, only Settings says it. */
function ofLoading({ workspace, panels, t }: Host<"panels">): MaybeNotice[] {
  const tracks = tracksOf(workspace.work);
  if (hasDraws(tracks) || panels.isOpen("source")) return [];
  const texts = tracks.map(sourceOf).flatMap((source) => loadNotices(source, t));
  return [...new Set(texts)].map((text) => ({ text }));
}

/** While a reader types, every other word would bring up a notice of the space after it. */
const TYPING_PAUSE_MILLISECONDS = 1000;

const pauseAfter = memoFor((_origin: Origin) => ({ hasBegun: false, isOver: false }));

function hasRested(host: Host): boolean {
  const { origin, tip } = host.workspace.run;
  const pause = pauseAfter(origin);
  if (!pause.hasBegun) {
    pause.hasBegun = true;
    setTimeout(() => {
      pause.isOver = true;
      host.update();
    }, TYPING_PAUSE_MILLISECONDS);
  }
  return pause.isOver || !!tip;
}

function ofPrompt(host: Host<"author">, isPlain = false): MaybeNotice[] {
  const { workspace, author, t } = host;
  const { run } = workspace;
  const { source, prompt } = run.origin;
  const { unit, hasLeadingSpaces } = source.presentation;
  const count = unit === "token" ? source.windowStart(source.read(prompt).ids.length) : 0;
  const isSlip =
    hasLeadingSpaces &&
    !isChat(source) &&
    /\S $/.test(prompt.slice(-2)) &&
    !author.isLocked("prompt");
  const offer = { label: t("dropSpace"), take: () => setPrompt(workspace, prompt.trimEnd()) };
  // The whole table says these itself, such as which characters were skipped.
  const ofReading = isPlain && workspace.shown().step ? source.read(prompt).messages : [];
  return [
    ...ofReading.map((each) => ({ text: t(each) })),
    count > 0 && { text: t(isPlain ? "startTooLong" : "promptTooLong", { count: whole(count) }) },
    isSlip && hasRested(host) && { text: t(isPlain ? "startEndsInSpace" : "endsInSpace"), offer },
  ];
}

function ofEnding({ workspace, author, panels, t }: PanelHost<"author">): MaybeNotice[] {
  const { main } = workspace.work;
  const ending = endingOf(main.run, main.lastGoodSettings);
  if (!ending || panels.tab === "compareGroup") return [];
  const text = t(ENDINGS[ending.stopped], {
    token: main.run.tip?.token ?? "",
    text: quoted(ending.stop, t),
  });
  const isSpent = isPatternSpent(main);
  const canGoOn =
    shows(author.figure, "buttons", "step") && !(isSpent && author.isLocked("pattern"));
  const offer = { label: t(isSpent ? "goOnFreely" : "goOn"), take: () => goOn(workspace) };
  return [{ text, ...(canGoOn && { offer }) }];
}

function ofIdleSliders({ workspace, author, t }: AuthorHost): MaybeNotice[] {
  const { attributes, figure } = author;
  const { mode } = workspace.work.main.controls;
  const mayChangeMode =
    [attributes.mode, attributes.lanes, attributes.beside].some(Boolean) ||
    figure?.some((name) => ["modes", "settings", "compare"].includes(name));
  const unused = FIELDS.filter(
    (field) => field.slider && field.control in attributes && !parametersOf(mode).includes(field),
  );
  return (mayChangeMode ? [] : unused).map(({ control }) => ({
    text: t("needsMode", { attribute: attributeOf(control), mode }),
  }));
}

export function noticesOnWork(
  host: AuthorHost & PanelHost<"models">,
  isQuiz = false,
): MaybeNotice[] {
  // It says an ending in its own words, and leaves the finer points to the whole table.
  if (host.panels.isPlain && !isQuiz) return [...ofFailedModel(host), ...ofPrompt(host, true)];
  return [
    ...ofTable(host, isQuiz),
    ...ofBias(host),
    ...(isQuiz ? [] : ofStandIns(host)),
    ...ofFailedModel(host),
    ...(isQuiz ? [] : ofLoading(host)),
    ...(isQuiz ? [] : ofEnding(host)),
    ...ofPrompt(host),
    ...(isQuiz || host.author.figure ? ofIdleSliders(host) : []),
  ];
}
