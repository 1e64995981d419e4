// The prompt as the model reads it.

import styles from "text:./styles.css";
import { memo } from "../../base/memo.ts";
import { hasModel } from "../../sources/source.ts";
import { feature } from "../../ui/feature.ts";
import type { Host } from "../../ui/host.ts";
import type { Origin } from "../../workspace/run.ts";
import { charactersOf } from "./characters.ts";
import { mergeTreeOf } from "./merges.ts";
import { type TokensProps, tokensView } from "./view.ts";

const MOST_SHOWN = 300;

function cut({ source, prompt }: Origin): Pick<TokensProps, "tokens" | "count"> | undefined {
  if (!hasModel(source)) return undefined;
  const { ids } = source.read(prompt);
  const first = Math.max(0, ids.length - MOST_SHOWN);
  const tokens = Array.from(ids.subarray(first), (id, index) => ({
    place: first + index,
    id,
    token: source.vocabulary[id] ?? "",
    isControl: source.controlIds.includes(id),
  }));
  return { tokens, count: ids.length };
}

function presenter(host: Host<"layout">): () => TokensProps | undefined {
  const [tokensOf, treeOf] = [memo(cut), memo(mergeTreeOf)];
  const { layout } = host;
  /** A place in the prompt, so that the merges follow what is typed there. */
  let place: number | undefined;
  const onChoose = (next: number | undefined): void => {
    place = next;
    host.update();
  };
  const onOpen = (): void => {
    layout.areTokensOpen = !layout.areTokensOpen;
    host.update();
  };
  return () => {
    const { origin } = host.workspace.run;
    const row = tokensOf(origin);
    const hasMerges = !!origin.source.engine.subwords && !!origin.source.model;
    const chosen = hasMerges ? row?.tokens.find((each) => each.place === place) : undefined;
    const merges = chosen && treeOf(origin.source, chosen.id);
    const tokens = chosen && row ? row.tokens : [];
    const characters = chosen
      ? charactersOf(
          tokens.map(({ token }) => token),
          tokens.indexOf(chosen),
        )
      : [];
    const choice = hasMerges ? { place: chosen?.place, onChoose } : undefined;
    const { areTokensOpen: isOpen, isPromptFolded: isFolded, room } = layout;
    return (
      row && { ...row, choice, merges, characters, isOpen, isFolded, width: room.width, onOpen }
    );
  };
}

export const promptTokens = feature(presenter, tokensView, styles);
