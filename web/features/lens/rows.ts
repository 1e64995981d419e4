// A lens as the rows of a table.

import type { Lens } from "../../engine/api.ts";

const GUESSES = 3;
/** Of each sign. */
export const SHADES = 5;

export interface Guess {
  id: number;
  share: number;
}

/** One shade of a strip, from −SHADES to SHADES, as a path with one unit for each number. */
export interface Shade {
  level: number;
  path: string;
}

export interface Row {
  guesses: Guess[];
  shades: Shade[];
}

/** Likeliest first, and of equals the lowest id, as greedy takes it. One pass, for 50,000 tokens. */
export function likeliest(probabilities: Float64Array, count: number): Guess[] {
  const best: Guess[] = [];
  let least = -1;
  for (let id = 0; id < probabilities.length; id++) {
    const share = probabilities[id] as number;
    if (share <= least) continue;
    best.splice(best.findLastIndex((each) => each.share >= share) + 1, 0, { id, share });
    best.splice(count);
    least = best[count - 1]?.share ?? -1;
  }
  return best;
}

/** Against the mean size, since a state grows from layer to layer, and a few numbers dwarf the rest. */
function shadesOf(state: Float32Array): Shade[] {
  const mean = state.reduce((sum, value) => sum + Math.abs(value), 0) / state.length || 1;
  const paths = new Map<number, string>();
  state.forEach((value, index) => {
    const level = Math.sign(value) * Math.min(SHADES, Math.round((2 * Math.abs(value)) / mean));
    if (level) paths.set(level, `${paths.get(level) ?? ""}M${index} 0h1v1h-1z`);
  });
  return Array.from(paths, ([level, path]) => ({ level, path }));
}

export const rowOf = ({ probabilities, states }: Lens, index: number): Row => ({
  guesses: likeliest(probabilities[index] as Float64Array, GUESSES),
  shades: shadesOf(states[index] as Float32Array),
});

export interface Lead {
  label: "leadsAtOnce" | "takesLead" | "takesLeadForGood" | "losesLead" | "neverLeads";
  /** The row from which it leads to the end, or else the last one in which it leads, or the last. */
  row: number;
}

/** `leaders` is the favourite of each row. */
export function leadOf(leaders: (number | undefined)[], id: number): Lead {
  const [first, last] = [leaders.indexOf(id), leaders.lastIndexOf(id)];
  if (first < 0) return { label: "neverLeads", row: leaders.length - 1 };
  if (last < leaders.length - 1) return { label: "losesLead", row: last };
  const row = leaders.findLastIndex((each) => each !== id) + 1;
  if (row === 0) return { label: "leadsAtOnce", row };
  return { label: first < row ? "takesLeadForGood" : "takesLead", row };
}
