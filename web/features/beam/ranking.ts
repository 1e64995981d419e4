// A search's final beams as a list, best first.

import type { BeamSearch } from "../../engine/api.ts";
import { visible } from "../../sources/spelling.ts";
import { LETTER } from "../../ui/chart/sizes.ts";
import { isNarrow, type Room } from "../../ui/layout/room.ts";
import { passageOf, tailOf, textBefore } from "../../ui/text/drawn-text.ts";
import { lettersIn } from "../../ui/text/tokens.ts";
import type { Run } from "../../workspace/run.ts";

/** In em, as in the style sheet: what a row takes beside its text, and the rest of the panel. */
const TAKEN = { width: 7.5, height: 22 };
const LINE_HEIGHT = 1.5;
/** Of a start that is left out, so many letters stay. */
const LEAD_IN = 10;

export interface Ranked {
  /** How it starts, as a better beam does too, and how it goes on from there. */
  shared: string;
  own: string;
  /** That beam's rank, from 1, where `shared` is only the end of what they share. */
  like: number | undefined;
}

function sharedLength(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** Texts are whole, unless their shared starts would push a score off the screen. */
export function ranked(beams: BeamSearch["beams"], root: Run, room: Room): Ranked[] {
  const before = textBefore(root);
  const rows = beams.map(({ ids }, rank) => {
    const lengths = beams.slice(0, rank).map((better) => sharedLength(ids, better.ids));
    const length = Math.max(0, ...lengths);
    const texts = passageOf(root.origin.source, ids, before);
    const [shared, own] = [texts.slice(0, length).join(""), texts.slice(length).join("")];
    // A beam may differ from another by a space alone.
    return { shared, own: own.trim() ? own : visible(own), like: lengths.indexOf(length) + 1 };
  });
  const perLine = Math.max(1, (room.width - TAKEN.width) / LETTER);
  const linesOf = ({ shared, own }: Ranked): number => Math.ceil(lettersIn(shared + own) / perLine);
  const lines = rows.reduce((sum, row) => sum + linesOf(row), 0);
  const free = room.height - TAKEN.height * (isNarrow(room) ? 1 : 0.7);
  const fits = lines === rows.length || lines * LINE_HEIGHT <= free;
  return rows.map((row) =>
    fits || row.shared.length <= 2 * LEAD_IN
      ? { ...row, like: undefined }
      : { ...row, shared: tailOf(row.shared, LEAD_IN) },
  );
}
