import { feature } from "../../ui/feature.ts";

export const counts = feature(
  () => () => undefined,
  () => "",
);
