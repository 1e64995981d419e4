// Writes the tests' chat templates into a folder, as seeds for their fuzzer.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { CHAT_TEMPLATES } from "../support/models.js";

for (const [name, { jinja }] of Object.entries(CHAT_TEMPLATES.templates))
  writeFileSync(join(process.argv[2], name), jinja);
