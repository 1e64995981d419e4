import type { StageName } from "../../engine/api.ts";
import { bias } from "./bias.ts";
import { greedy } from "./greedy.ts";
import { minP } from "./min-p.ts";
import { noise } from "./noise.ts";
import { penalties } from "./penalties.ts";
import type { StagePage } from "./stage-page.ts";
import { temperature } from "./temperature.ts";
import { topK } from "./top-k.ts";
import { topP } from "./top-p.ts";
import { typicalP } from "./typical-p.ts";
import { uniform } from "./uniform.ts";

const PAGES: { [Name in StageName]: StagePage<Name> } = {
  noise,
  bias,
  penalties,
  temperature,
  "top-k": topK,
  "top-p": topP,
  "min-p": minP,
  "typical-p": typicalP,
  greedy,
  uniform,
};

export const pageOf = <Name extends StageName>(name: Name): StagePage<Name> => PAGES[name];
