import { feature } from "../../ui/feature.ts";

export const corpus = feature(
  () => () => undefined,
  () => "",
);
