// Homework on the device, by assignment and student.

import * as v from "valibot";
import { memo } from "../../../base/memo.ts";
import { type SheetStore, sheetSchema } from "../../../workspace/homework/sheets.ts";
import { readItem, removeItem, writeItem } from "./device.ts";

const stored = v.pipe(v.string(), v.parseJson(), sheetSchema);

export function storedSheets(): SheetStore {
  const sheetIn = memo((text: string | undefined) => {
    const read = v.safeParse(stored, text);
    return read.success ? read.output : undefined;
  });
  return {
    read: (id) => sheetIn(readItem(id)?.text),
    write(id, sheet) {
      if (sheet) writeItem({ id, at: sheet.at, text: JSON.stringify(sheet) });
      else removeItem(id);
    },
  };
}
