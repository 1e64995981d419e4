// All the script that each cell stores. The rest is held once for the whole notebook.

import { type Cell, fileOf, run } from "./link.ts";

export default {
  async render(cell: Cell): Promise<void> {
    const script = await run(await fileOf(cell.model.get("_script"), cell.host));
    await (script as typeof import("./cell.ts")).render(cell);
  },
};
