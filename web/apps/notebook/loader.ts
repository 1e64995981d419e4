// All the script that each cell stores. The rest is held once for the whole notebook.

import { type Cell, run } from "./link.ts";

export default {
  async render(cell: Cell): Promise<void> {
    const script = await run(await cell.host.getModel(cell.model.get("_script")));
    await (script as typeof import("./cell.ts")).render(cell);
  },
};
