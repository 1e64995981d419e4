import pages from "#stage-pages";
import type { StageName } from "../../engine/api.ts";
import type { StagePage } from "./stage-page.ts";

/** Each is the default export of the file of its stage's name. The build lists them. */
export const pageOf = <Name extends StageName>(name: Name): StagePage<Name> =>
  pages[name] as StagePage<Name>;
