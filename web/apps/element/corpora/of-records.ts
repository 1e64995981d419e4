// Gets the texts of a record that is being opened, and says where those of one that is saved lie.

import { type Corpus, type CorpusRef, isSample } from "../../../sources/corpus.ts";
import type { Host } from "../../../ui/host.ts";
import { corporaIn, takeCorpora } from "../../../workspace/records/corpora.ts";
import { type RunRecord, specsIn } from "../../../workspace/records/format.ts";
import { fetchCorpus } from "./finding.ts";

function webAddress(address: string): URL | undefined {
  const url = new URL(address, document.baseURI);
  return /^https?:$/.test(url.protocol) ? url : undefined;
}

/** A sample is found by its name. */
export const addressOf = ({ address }: Corpus): string | undefined =>
  address && !isSample(address) ? webAddress(address)?.href : undefined;

/** A stranger's record must not tell another site that it has been opened. */
async function fetchFromThisSite({ workspace }: Host, record: RunRecord, ref: CorpusRef) {
  const address = record.corpora?.[ref.sha256]?.address;
  const url = address === undefined ? undefined : webAddress(address);
  if (url?.origin !== location.origin) return;
  const corpus = await fetchCorpus(url.href);
  if (corpus.sha256 === ref.sha256) workspace.library.corpora.add(corpus);
}

/** Throws if it carries a false text. One that is not to be had leaves its sources with a `problem`. */
export async function prepareCorpora(host: Host<"corpora">, record: RunRecord): Promise<void> {
  const { library } = host.workspace;
  await takeCorpora(record, library);
  for (const ref of corporaIn(record)) {
    const found = await host.corpora.find(ref).catch(() => undefined);
    if (!found) await fetchFromThisSite(host, record, ref).catch(() => {});
  }
  for (const spec of specsIn(record)) await library.prepare(spec);
}
