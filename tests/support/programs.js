import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export const onPath = (program) =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);
