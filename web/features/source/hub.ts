// A hub model by its name, and the precision of real models.

import { readHubName, spellHubName } from "../../engine/hub-name.ts";
import { type Message, messageOf } from "../../strings/message.ts";
import type { Host } from "../../ui/host.ts";
import type { HubProps } from "./hub-view.ts";

export function hubPresenter(host: Host<"models" | "panels">): () => HubProps {
  const { models } = host;
  let name = "";
  let error: Message | undefined;
  function onName(text: string): void {
    [name, error] = [text, undefined];
    host.update();
  }
  function onChoose(): void {
    try {
      models.choose(spellHubName(readHubName(name)));
      // On a phone, the offer is far above this field.
      host.panels.reveal("source", ".middle .status");
    } catch (problem) {
      error = messageOf(problem);
      host.update();
    }
  }
  return () => ({
    form: models.hub && { host: models.hub.host, name, error, onName, onChoose },
    precision: models.canRound ? models.precision : undefined,
    onPrecision: (precision) => models.usePrecision(precision),
  });
}
