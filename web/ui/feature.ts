// A feature has two halves. Its presenter holds its state, asks the workspace, and makes plain data
// and callbacks. Its view turns those into a template, and can reach neither model nor workspace.

import type { Translate } from "../strings/translate.ts";
import { hint } from "./controls/basics.ts";
import { type ForWay, wayToModel, wayView } from "./controls/way-to-model.ts";
import type { Host, Service } from "./host.ts";

/** A view with its data. */
export type Render = () => unknown;

export interface Feature<Used extends Service = Service> {
  readonly styles: string;
  /** Gives the function that is called before each render. */
  start(host: Host<Used>): () => Render;
}

/** A presenter that returns undefined has nothing to show. */
export function feature<Props, Used extends Service = never>(
  presenter: (host: Host<Used>) => () => Props | undefined,
  view: (props: Props, t: Translate) => unknown,
  styles = "",
): Feature<Used> {
  return {
    styles,
    start(host) {
      const present = presenter(host);
      return () => {
        const props = present();
        return () => props && view(props, host.t);
      };
    },
  };
}

/** What the reader has chosen in one feature, and the function that changes it and renders again. */
export function stateOf<State extends object>(host: Host, state: State) {
  const change = (changes: Partial<State>): void => {
    Object.assign(state, changes);
    host.update();
  };
  return [state as Readonly<State>, change] as const;
}

/** While the source is a fixed table it only says so, above anything that is `leftOver`. */
export function needingLiveModel<Used extends Service>(
  live: Feature<Used>,
  leftOver?: Feature<Used>,
): Feature<Used | ForWay> {
  return {
    styles: live.styles,
    start(host) {
      const [prepare, prepareLeftOver] = [live.start(host), leftOver?.start(host)];
      return () => {
        if (host.workspace.run.origin.source.readsText) return prepare();
        const [way, rest] = [wayToModel(host), prepareLeftOver?.()];
        return () => [hint(host.t("needsLiveModel")), wayView(way), rest?.()];
      };
    },
  };
}

/** A count model has no layers to look into. */
export function needingTransformer<Used extends Service>(
  inside: Feature<Used>,
): Feature<Used | ForWay> {
  return needingLiveModel<Used | ForWay>({
    styles: inside.styles,
    start(host) {
      const prepare = inside.start(host);
      return () => {
        if (host.workspace.run.origin.source.choice !== "counts") return prepare();
        const way = wayToModel(host);
        return () => [hint(host.t("needsTransformer")), wayView(way)];
      };
    },
  });
}
