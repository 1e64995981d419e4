// The attributes that would set up a widget like this one, and what they cannot say.

import { addOnFile } from "../../../sources/add-ons.ts";
import { type Corpus, isSample, SAMPLES_FILE } from "../../../sources/corpus.ts";
import { countsSpecOf } from "../../../sources/source.ts";
import { CHOICES, writeTable } from "../../../sources/tables/table.ts";
import type { Translate } from "../../../strings/translate.ts";
import { escapeMarkup } from "../../../ui/export/markup.ts";
import type { Embedding } from "../../../ui/host.ts";
import { sourceName } from "../../../ui/text/source-names.ts";
import { ownModelOf } from "../../../workspace/actions/sources.ts";
import { choiceOf } from "../../../workspace/actions/tables.ts";
import { attributeOf } from "../../../workspace/controls.ts";
import { laneChoiceOf } from "../../../workspace/model-choice.ts";
import { carriagesOf, ROOM } from "../../../workspace/records/corpora.ts";
import { laneName } from "../../../workspace/records/replay.ts";
import { hasDraws, tracksOf } from "../../../workspace/work.ts";
import { dedented, inlineAddress } from "../corpora/inline.ts";
import type { Language } from "../languages.ts";
import { sourcesOnScreen } from "../models/in-use.ts";
import type { ModelLoader } from "../models/loader.ts";
import type { AuthorHost } from "../services/author.ts";
import { attributesIn, entryOf, readAttribute } from "./table.ts";

export type EmbeddingHost = AuthorHost<"records"> & {
  readonly labels: Language;
  readonly models: Pick<ModelLoader, "addressOf">;
};

type Embedded = Corpus & { isCarried: boolean };

/** The text that the sources on screen come from, or else the page's own. */
function embeddedCorpus(host: EmbeddingHost): Embedded | undefined {
  const { corpora } = host.workspace.library;
  const ref = sourcesOnScreen(host).find(({ corpus }) => corpus)?.corpus ?? corpora.own;
  // An iframe's address is as long as a link's.
  const [carriage] = carriagesOf([ref], corpora, "link", host.records.withholdsCorpora);
  if (!carriage?.corpus) return undefined;
  const { corpus, isCarried } = carriage;
  return { ...corpus, name: carriage.ref.name, isCarried: isCarried && !corpus.address };
}

function attributesOfCorpus(host: EmbeddingHost): Record<string, string> {
  const corpus = embeddedCorpus(host);
  if (!corpus) return {};
  const { name, text, isCarried } = corpus;
  const address = corpus.address ?? (isCarried ? inlineAddress(name, text) : fileFor(corpus));
  return {
    corpus: address,
    source: choiceOf(host.workspace.work),
    ...(isSample(address) && { "add-ons": "./" }),
  };
}

const fileFor = ({ name }: Corpus): string => (/\.\w+$/.test(name) ? name : "text.txt");

/** Undefined too where a child would not give the very same text. */
function childFor(corpus: Embedded | undefined): string | undefined {
  if (!corpus?.isCarried || dedented(`${corpus.text}\n`) !== corpus.text) return undefined;
  const text = escapeMarkup(corpus.text).replaceAll("&#10;", "\n");
  return `\n<pre data-corpus="${escapeMarkup(corpus.name)}">\n${text}\n</pre>\n`;
}

function omissionOfCorpus(corpus: Embedded | undefined, t: Translate): string | undefined {
  if (!corpus || corpus.isCarried) return undefined;
  const { address, text } = corpus;
  const reason = text.length > ROOM.link ? "omitsCorpus" : "omitsWithheld";
  if (!address) return t(reason, { file: fileFor(corpus) });
  return isSample(address)
    ? t("needsAddOn", { file: SAMPLES_FILE })
    : t("needsModel", { file: address });
}

function attributesOf(host: EmbeddingHost): Record<string, string> {
  const { work, run } = host.workspace;
  const entries = ["prompt" as const, ...attributesIn("embed")]
    .filter((name) => entryOf(name).matters?.(work) ?? true)
    .map((name) => [
      attributeOf(name),
      readAttribute(name, host.author.attributes, host.workspace),
    ]);
  // No attribute picks a column, a row or a position, so the tag gets the table that they gave.
  const { table } = run.origin.source;
  const tableInput = work.isEditing ? work.tableInput : run.origin.source.tableInput;
  const hasPicks = CHOICES.some(
    (choice) => choice !== "reading" && tableInput?.[choice] !== undefined,
  );
  const model = host.models.addressOf(run.origin.source);
  return {
    ...Object.fromEntries(entries.filter(([, value]) => value !== undefined)),
    ...(model && { model }),
    ...attributesOfCorpus(host),
    ...(table && hasPicks && { table: writeTable(table), reading: table.reading }),
    ...(run.origin.source.addOn && { "add-ons": "./" }),
  };
}

function omissionsOf(host: EmbeddingHost): string[] {
  const { workspace, author, t } = host;
  const { work, run, library } = workspace;
  const { source } = run.origin;
  const hosted = host.models.addressOf(source);
  const file = hosted ?? author.attributes.model;
  const isFromDisk =
    source.readsText &&
    !countsSpecOf(source) &&
    !hosted &&
    ownModelOf(library, source.choice) !== source;
  const ofLanes = work.lanes.map(({ run: { origin } }, index) => {
    const values = { lane: laneName(index), name: sourceName(origin.source, t) };
    const hasChoice = !origin.source.readsText || laneChoiceOf(library, work.main, origin.source);
    return !hasChoice && t("omitsLaneModel", values);
  });
  return [
    isFromDisk &&
      t(source.trained ? "omitsTrained" : "omitsModel", { name: sourceName(source, t) }),
    ...ofLanes,
    omissionOfCorpus(embeddedCorpus(host), t),
    file !== undefined && t("needsModel", { file }),
    source.addOn && t("needsAddOn", { file: addOnFile(source.addOn) }),
    hasDraws(tracksOf(work)) && t("omitsText"),
  ].filter((text) => typeof text === "string");
}

export function embeddingOf(host: EmbeddingHost): Embedding {
  const { tag: lang = "en" } = host.labels;
  const page = host.author.attributes.shareUrl?.replace(/#.*/s, "") ?? "";
  const framePage = /^https?:/.test(page) ? page : "tokenstep.html";
  const attributes = { ...attributesOf(host), ...(lang !== "en" && { lang }) };
  return {
    attributes,
    child: childFor(embeddedCorpus(host)),
    framePage,
    omissions: omissionsOf(host),
  };
}
