// A training's curve, its table and what they come to, as the view's data.

import type { Checkpoint, Curve } from "../../engine/api.ts";
import type { Translate } from "../../strings/translate.ts";
import { curveCsv } from "../../ui/export/csv.ts";
import { download } from "../../ui/export/download.ts";
import { Exporter } from "../../ui/export/exporter.ts";
import { stateOf } from "../../ui/feature.ts";
import type { Host } from "../../ui/host.ts";
import { isNarrow } from "../../ui/layout/room.ts";
import { fixed, whole } from "../../ui/text/numbers.ts";
import { lettersIn } from "../../ui/text/tokens.ts";
import { endAfter, fileNameOf, stemOf } from "../../workspace/training/recipe.ts";
import type { TrainingSession } from "../../workspace/training/session.ts";
import { type Baseline, plotOf } from "./plot.ts";
import { jumpBefore, milestones, type Rival, rivalsIn, standingOf } from "./standing.ts";
import type { Results } from "./view.ts";

/** In em: a letter of a line's label, and the room before the first. */
const LABEL = { letter: 0.48, gap: 1.2 };

function baselinesOf(curve: Curve, isShort: boolean, t: Translate): Baseline[] {
  const labelOf = (count: number): string => {
    if (isShort) return t("shortCountsLine", { count });
    return count === 0 ? t("lettersLine") : t("countsLine", { count });
  };
  return [
    { label: t("guessingLine"), bits: curve.baselines.guessing },
    ...rivalsIn(curve).map(({ context, bits }) => ({ label: labelOf(context), bits })),
  ].sort((a, b) => b.bits - a.bits);
}

function standing(curve: Curve, point: Checkpoint, t: Translate): string {
  const { passed, ahead } = standingOf(rivalsIn(curve), point);
  const name = (rival: Rival | undefined): string =>
    rival?.context ? t("countsRival", { count: rival.context }) : t("lettersRival");
  const values = { step: whole(point.step), passed: name(passed), ahead: name(ahead) };
  if (!passed) return t("passedNone", values);
  return t(ahead ? "passedSome" : "passedAll", values);
}

const readingOf = ({ step, unseen, seen }: Checkpoint, t: Translate): string =>
  t("pointReading", { step: whole(step), unseen: fixed(unseen), seen: fixed(seen) });

export function startResults(host: Host<"trainings" | "layout" | "author">) {
  const { trainings, layout, author, t } = host;
  const [state, change] = stateOf(host, { hasEveryPoint: false });
  const exporter = new Exporter(host);
  const onChoose = (step: number): void => trainings.choose(step);
  return (session: TrainingSession): Results | undefined => {
    const { curve, recipe } = session;
    const last = curve?.checkpoints.at(-1);
    if (!curve || !last) return undefined;
    const { checkpoints, probe, overfitsAfter: best } = curve;
    const picked = checkpoints.find(({ step }) => step === trainings.chosen?.step);
    const [point, chosen] = [picked ?? last, picked?.step];
    const jump =
      jumpBefore(curve, point, recipe.settings) ?? jumpBefore(curve, last, recipe.settings);
    const isShort = isNarrow(layout.room);
    const baselines = baselinesOf(curve, isShort, t);
    const labelWidth =
      LABEL.gap + LABEL.letter * Math.max(...baselines.map(({ label }) => lettersIn(label)));
    const end = Math.max(session.goal ?? 0, 1, endAfter(recipe.settings, curve.losses.length - 1));
    const plot = plotOf(curve, baselines, end, { width: layout.room.width, labelWidth });
    const advice = picked && trainings.chosen?.isSource ? "pointIsSource" : "choosePointAsSource";
    const lines = baselinesOf(curve, false, t).map(({ label, bits }) => `${label}: ${fixed(bits)}`);
    const file = fileNameOf({ ...recipe, step: point.step });
    return {
      curve: {
        plot,
        chosen,
        onChoose,
        reading: picked ? readingOf(picked, t) : t("noPointChosen"),
      },
      table: {
        rows: state.hasEveryPoint ? checkpoints : milestones(checkpoints, chosen),
        hasBits: state.hasEveryPoint,
        probe,
        isShort,
        chosen,
        onChoose,
      },
      standing: standing(curve, point, t),
      jump: jump === undefined ? "" : t("jumpsAfter", { step: whole(jump) }),
      advice: author.isLocked("source") || author.figure?.length === 1 ? "" : t(advice),
      baselines: t("baselineBits", { lines: lines.join(" · ") }),
      overfitting:
        best === null
          ? undefined
          : { step: best, onUse: best === chosen ? undefined : () => onChoose(best) },
      file: { step: point.step, sha256: session.hashAt(point.step) ?? "" },
      output: exporter.last,
      async onSave() {
        const bytes = await trainings.fileAt(point.step);
        if (bytes) download(file, "application/octet-stream", bytes);
      },
      onExport: () =>
        exporter.save(`${stemOf(recipe)}-curve.csv`, curveCsv(curve), () => [
          trainings.shown?.curve?.checkpoints.length,
          trainings.shown,
        ]),
      onEveryPoint: () => change({ hasEveryPoint: !state.hasEveryPoint }),
    };
  };
}
