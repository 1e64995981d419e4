// The list of sources, which stands in the header.

import { ADD_ONS, findRecording, recordings } from "../../sources/add-ons.ts";
import type { Corpus } from "../../sources/corpus.ts";
import { countsSpecOf } from "../../sources/source.ts";
import { type PresetName, TABLE_PRESETS } from "../../sources/tables/presets.ts";
import type { TableInput } from "../../sources/tables/table.ts";
import type { Option } from "../../ui/controls/basics.ts";
import { feature } from "../../ui/feature.ts";
import { type Host, isAwaitingSource, type ListedModel } from "../../ui/host.ts";
import { headOf, tailOf } from "../../ui/text/drawn-text.ts";
import { corpusName, lockedPrompt, modelOptions } from "../../ui/text/source-names.ts";
import { chooseSource, useSource } from "../../workspace/actions/sources.ts";
import { choiceOf, useTable } from "../../workspace/actions/tables.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type PickerProps, pickerView } from "./picker-view.ts";

type PickerHost = Host<"author" | "panels" | "models" | "addOns" | "corpora">;

const LONGEST_START = 30;
const LONGEST_PROMPT = 60;

// An option's value is a choice, then perhaps a colon and an index or a recorded prompt.
function currentOption({ work, run, library }: Workspace): string {
  const { source } = run.origin;
  if (work.isEditing) return "table";
  if (source.problem) return "missing";
  if (countsSpecOf(source)) return `counts:${source.corpus?.sha256}`;
  const index = library.placeOf(source);
  if (index >= 0) return `model:${index}`;
  const detail = source.fixed?.prompt;
  return detail === undefined ? choiceOf(work) : `${choiceOf(work)}:${detail}`;
}

function choose(host: PickerHost, option: string): void {
  const { workspace } = host;
  const [, choice = "", detail] = /^([^:]*)(?::(.*))?$/s.exec(option) ?? [];
  const model = choice === "model" && workspace.library.liveSources[Number(detail)];
  const earlier = choice === "earlier" && workspace.work.earlierTables[Number(detail)];
  if (model)
    host.models.whenLoaded(model, (each) => useSource(workspace, each, lockedPrompt(host)));
  else if (choice === "counts")
    host.corpora.useCounts({}, undefined, workspace.library.corpora.get(detail ?? ""));
  else if (choice === "corpus") host.panels.reveal("corpus");
  else if (choice === "hub") host.panels.reveal("source", "#hub-name");
  else if (choice === "listed") host.models.choose(detail ?? "");
  else if (earlier) useTable(workspace, earlier);
  else if (choice === "load") host.addOns.choose(detail ?? "");
  else if (choice !== "missing") chooseSource(workspace, choice, lockedPrompt(host) ?? detail);
  if (workspace.work.isEditing && choice !== "corpus") host.panels.reveal("source");
}

const startOf = ({ text }: TableInput): string =>
  headOf(text.trimStart().slice(0, 1000).replace(/\s+/g, " "), LONGEST_START);

const optionOf = ({ address, label }: ListedModel): Option => [`listed:${address}`, label];

function hubGroupOf({ models: { hub }, panels, t }: PickerHost): PickerProps["groups"] {
  if (!hub) return [];
  const other: Option[] = panels.isOffered("source") ? [["hub", t("otherHubModel")]] : [];
  const entries = [...hub.listed.map(optionOf), ...other];
  return [{ label: t("hubGroup", { host: hub.host }), entries }];
}

function groupsOf(host: PickerHost, chosen: string): PickerProps["groups"] {
  const { workspace, t } = host;
  // Examples and recorded logits are true of their own prompt alone.
  const locked = lockedPrompt(host);
  const isRuledOut = (prompt?: string): boolean => locked !== undefined && locked !== prompt;
  const earlier = workspace.work.earlierTables.map(
    (tableInput, i): Option => [`earlier:${i}`, t("earlierTable", { start: startOf(tableInput) })],
  );
  const presets = (Object.keys(TABLE_PRESETS) as PresetName[]).map(
    (name): Option => [
      name,
      t(`preset-${name}`),
      isRuledOut(TABLE_PRESETS[name].prompt) && name !== choiceOf(host.author.initialWork),
    ],
  );
  // Without the editor, only a table that is there already is of any use.
  const hasOwn =
    host.panels.isOffered("source") ||
    [chosen, choiceOf(host.author.initialWork)].includes("table");
  const own: Option[] = hasOwn ? [["table", t("yourTable")]] : [];
  // A text that is being edited has many versions of one name.
  const isListed = ({ name, sha256 }: Corpus, _: number, all: Corpus[]): boolean => {
    const namesakes = all.filter((other) => other.name === name);
    const inUse = namesakes.find((other) => chosen === `counts:${other.sha256}`);
    return sha256 === (inUse ?? namesakes.at(-1))?.sha256;
  };
  const counts = workspace.library.corpora.all
    .filter(isListed)
    .map(
      (corpus): Option => [
        `counts:${corpus.sha256}`,
        t("countsOf", { name: corpusName(corpus, t) }),
      ],
    );
  const toText: Option[] = host.panels.isOffered("corpus") ? [["corpus", t("yourCorpus")]] : [];
  const absent = Object.entries(host.addOns.canLoad ? ADD_ONS : {}).filter(
    ([id]) => !findRecording(id),
  );
  const listed = host.models.listed.map(optionOf);
  const lacking = t(isAwaitingSource(host) ? "awaitedSource" : "missingSource");
  return [
    { entries: chosen === "missing" ? [[chosen, lacking]] : [] },
    {
      entries: [
        ...modelOptions(workspace.library, t, workspace.run.origin.source),
        ...counts,
        ...own,
        ...earlier,
        ...toText,
      ],
    },
    ...(listed.length > 0 ? [{ label: t("listedGroup"), entries: listed }] : []),
    ...hubGroupOf(host),
    { label: t("exampleTables"), entries: presets },
    ...recordings().map(({ id, title, tables }) => ({
      label: t("recordedGroup", { model: title }),
      entries: tables.map(
        ({ prompt }): Option => [
          `${id}:${prompt}`,
          `${title}: ${tailOf(prompt, LONGEST_PROMPT)}…`,
          isRuledOut(prompt),
        ],
      ),
    })),
    {
      entries: absent.map(([id, model]) => [`load:${id}`, t("loadAddOn", { model }), isRuledOut()]),
    },
  ];
}

export const sourcePicker = feature(
  (host: PickerHost) => (): PickerProps => {
    const chosen = currentOption(host.workspace);
    return {
      name: host.t(host.author.hides("logits") ? "sourceGroup" : "sourcePicker"),
      groups: groupsOf(host, chosen),
      chosen,
      fitsName: host.workspace.run.origin.source.presentation.hasTokenRow,
      isLocked: host.author.isLocked("source"),
      onChoose: (option) => choose(host, option),
    };
  },
  pickerView,
);
