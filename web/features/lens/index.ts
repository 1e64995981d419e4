import { feature } from "../../ui/feature.ts";

export const lens = feature(
  () => () => undefined,
  () => "",
);
