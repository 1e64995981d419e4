import { feature } from "../../ui/feature.ts";

export const training = feature(
  () => () => undefined,
  () => "",
);
