// The prompt and the seed, which stand above every view.

import styles from "text:./styles.css";
import { isChat } from "../../sources/source.ts";
import { thinkingOf } from "../../sources/thinking.ts";
import { feature } from "../../ui/feature.ts";
import { formOf } from "../../ui/form/form.ts";
import type { Host } from "../../ui/host.ts";
import { setControls, typePrompt } from "../../workspace/actions/controls.ts";
import { setThinking } from "../../workspace/actions/sources.ts";
import { type PromptProps, promptView, type SeedProps, seedView } from "./view.ts";

const NEW_SEEDS = 1_000_000;

function thinkingSwitch({ workspace, author }: Host<"author">): PromptProps["thinking"] {
  const { source } = workspace.run.origin;
  const usual = source.model?.thinksUnasked;
  if (!isChat(source) || usual === undefined) return undefined;
  const isOn = thinkingOf(source) ?? usual;
  return {
    isOn,
    isLocked: author.isLocked("source"),
    flip: () => setThinking(workspace, isOn === usual ? !usual : undefined),
  };
}

export const promptField = feature(
  (host: Host<"author">) => (): PromptProps => {
    const { workspace } = host;
    const { prompt, source } = workspace.run.origin;
    return {
      prompt,
      isQuestion: isChat(source),
      isLocked: source.fixed !== undefined || host.author.isLocked("prompt"),
      thinking: thinkingSwitch(host),
      onPrompt: (text) => typePrompt(workspace, text),
    };
  },
  promptView,
  styles,
);

export const seedField = feature(
  (host: Host<"author">) => (): SeedProps => ({
    form: formOf(host, ""),
    onNewSeed() {
      const [random = 0] = crypto.getRandomValues(new Uint32Array(1));
      const seed = String(random % NEW_SEEDS);
      setControls(host.workspace, { seed });
      host.workspace.say(["newSeedChosen", { seed }]);
    },
  }),
  seedView,
);
