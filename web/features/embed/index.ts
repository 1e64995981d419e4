import { feature } from "../../ui/feature.ts";
import { embedFrame, embedTag } from "./code.ts";
import { embedView } from "./view.ts";

export const embed = feature(
  (host) => () => {
    const { attributes, framePage } = host.embedding();
    return { tag: embedTag(attributes), frame: embedFrame(attributes, framePage) };
  },
  embedView,
);
