// The prompt as the model reads it.

import styles from "text:./styles.css";
import { memo } from "../../base/memo.ts";
import { hasModel } from "../../sources/source.ts";
import { feature } from "../../ui/feature.ts";
import type { Host } from "../../ui/host.ts";
import type { Origin } from "../../workspace/run.ts";
import { type TokensProps, tokensView } from "./view.ts";

const MOST_SHOWN = 300;

function cut({ source, prompt }: Origin): Pick<TokensProps, "tokens" | "count"> | undefined {
  if (!hasModel(source)) return undefined;
  const { ids } = source.read(prompt);
  const tokens = Array.from(ids.subarray(-MOST_SHOWN), (id) => ({
    id,
    token: source.vocabulary[id] ?? "",
    isControl: source.controlIds.includes(id),
  }));
  return { tokens, count: ids.length };
}

function presenter(host: Host<"layout">): () => TokensProps | undefined {
  const tokensOf = memo(cut);
  const { layout } = host;
  const onOpen = (): void => {
    layout.areTokensOpen = !layout.areTokensOpen;
    host.update();
  };
  return () => {
    const row = tokensOf(host.workspace.run.origin);
    const { areTokensOpen: isOpen, isPromptFolded: isFolded, room } = layout;
    return row && { ...row, isOpen, isFolded, width: room.width, onOpen };
  };
}

export const promptTokens = feature(presenter, tokensView, styles);
