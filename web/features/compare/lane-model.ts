// The choice of a lane's model: one that is loaded, the counts of the text, or a point of its training.

import { CONTEXTS, type Counting } from "../../sources/counting.ts";
import { type CountsSpec, countsSpecOf, isChat, type Source } from "../../sources/source.ts";
import { numberOptions, type Option } from "../../ui/controls/basics.ts";
import type { Host } from "../../ui/host.ts";
import { smoothingOptions, unitOptions } from "../../ui/text/counting-names.ts";
import { whole } from "../../ui/text/numbers.ts";
import { corpusName, modelOptions, sourceName } from "../../ui/text/source-names.ts";
import { setLaneModel } from "../../workspace/actions/lanes.ts";
import type { Origin } from "../../workspace/run.ts";
import { keyOf, type Recipe } from "../../workspace/training/recipe.ts";
import type { ListField } from "./lane-settings-view.ts";

export type LanesHost = Host<"author" | "models" | "corpora" | "trainings">;

export function field<Value>(
  label: ListField["label"],
  entries: Option<Value>[],
  chosen: Value,
  choose: (value: Value) => void,
): ListField {
  const onChoose = (index: number): void => choose((entries[index] as Option<Value>)[0]);
  return { label, entries, chosen, onChoose };
}

/** The counts that a lane is to have once they are made. Its fields show them at once. */
const coming = new WeakMap<Origin, CountsSpec>();

const originAt = ({ workspace }: Host, index: number): Origin | undefined =>
  workspace.work.lanes[index]?.run.origin;

/** Counting may take a moment, in which the lanes or the choice may change. */
async function useCounts(host: Host, index: number, spec: CountsSpec): Promise<void> {
  const [{ workspace }, origin] = [host, originAt(host, index)];
  if (!origin) return;
  coming.set(origin, spec);
  host.update();
  try {
    const source = await workspace.library.prepare(spec);
    if (coming.get(origin) !== spec) return;
    coming.delete(origin);
    if (originAt(host, index) === origin) await setLaneModel(workspace, index, source);
  } catch (error) {
    coming.delete(origin);
    workspace.report(error);
  }
}

function countingFields(host: Host, source: Source, index: number): ListField[] {
  const { t } = host;
  const origin = originAt(host, index);
  const spec = (origin && coming.get(origin)) ?? countsSpecOf(source);
  if (!spec) return [];
  const count = (changes: Partial<Counting>): void =>
    void useCounts(host, index, { ...spec, ...changes });
  const contexts = numberOptions(Array.from({ length: CONTEXTS.most + 1 }, (_, i) => i));
  return [
    field("countUnit", unitOptions(t), spec.unit, (unit) => count({ unit })),
    field("looksBack", contexts, spec.context, (context) => count({ context })),
    field("countSmoothing", smoothingOptions(spec.smoothing, t), spec.smoothing, (smoothing) =>
      count({ smoothing }),
    ),
  ];
}

const modelIn = (models: Source[], option: string): Source | undefined =>
  models[Number(option.split(":")[1])];

const useModel = ({ models, workspace }: LanesHost, index: number, model: Source): void =>
  models.whenLoaded(model, (loaded) => setLaneModel(workspace, index, loaded));

/** The points of a training, if it is the one under Model. */
function stepsOf({ trainings: { shown } }: LanesHost, recipe: Recipe | undefined): number[] {
  const checkpoints = recipe && shown?.key === keyOf(recipe) ? shown.curve?.checkpoints : [];
  return checkpoints?.map(({ step }) => step) ?? [];
}

function trainingFields(host: LanesHost, { trained }: Source, index: number): ListField[] {
  if (!trained) return [];
  const steps = [...new Set([...stepsOf(host, trained), trained.step])].sort((a, b) => a - b);
  const entries = steps.map((step): Option<number> => [step, whole(step)]);
  const choose = (step: number): void =>
    useModel(host, index, host.workspace.library.trainedAs({ ...trained, step }));
  return [field("stepHeading", entries, trained.step, choose)];
}

/** None for a fixed table. */
export function modelFields(host: LanesHost, source: Source, index: number): ListField[] {
  const { workspace, corpora, trainings, t } = host;
  const { library } = workspace;
  if (!source.readsText) return [];
  const models = library.liveSources;
  const counts = countsSpecOf(source);
  const [corpus, recipe] = [counts?.corpus ?? corpora.ref, trainings.shown?.recipe];
  const steps = stepsOf(host, recipe);
  // One entry stands for all of that training's points.
  const isPoint = (each?: Source): boolean => stepsOf(host, each?.trained).length > 0;
  const entries = modelOptions(library, t).filter(([option]) => !isPoint(modelIn(models, option)));
  const other = host.models.otherPrecisionOf(source);
  if (other)
    entries.push(["other", t(isChat(source) ? "chatModel" : "liveModel", { name: other.name })]);
  if (corpus) entries.push(["counts", t("countsOf", { name: corpusName(corpus, t) })]);
  if (recipe && steps.length > 0)
    entries.push(["trained", t("trainedOn", { name: corpusName(recipe.corpus, t) })]);
  const chosen = counts
    ? "counts"
    : isPoint(source)
      ? "trained"
      : `model:${library.placeOf(source)}`;
  if (!entries.some(([option]) => option === chosen)) entries.push([chosen, sourceName(source, t)]);
  const choose = (option: string): void => {
    const model =
      option === "trained" && recipe
        ? library.trainedAs({ ...recipe, step: Math.max(...steps) })
        : modelIn(models, option);
    if (model) useModel(host, index, model);
    else if (option === "other") other?.load((loaded) => setLaneModel(workspace, index, loaded));
    else if (option === "counts" && corpus)
      void useCounts(host, index, { kind: "counts", corpus, ...corpora.counting });
  };
  return [
    { ...field("model", entries, chosen, choose), isLong: source.presentation.hasTokenRow },
    ...countingFields(host, source, index),
    ...trainingFields(host, source, index),
  ];
}
