// The Python that several stages share.

export function literal(value: number): string {
  if (Number.isFinite(value)) return String(value);
  return value < 0 ? "-np.inf" : "np.inf";
}

/** The entries of an array by id that are not zero, as a dict. */
export function nonZero(byId: Float64Array): string {
  const entries = [...byId].flatMap((value, id) => (value ? `${id}: ${literal(value)}` : []));
  return `{${entries.join(", ")}}`;
}

/** The ids of the entries that pass a test, as a list. */
export const idsWhere = (byId: Float64Array, passes: (value: number) => boolean): string =>
  `[${[...byId].flatMap((value, id) => (passes(value) ? id : [])).join(", ")}]`;

export const RANK = 'order = np.argsort(-x, kind="stable")';

export const prefixLength = (p: number, goal: number): string =>
  `n = 1 + np.sum(np.cumsum(softmax(x)[order])[:-1] < ${literal(goal)})  # ${p}, allowing for rounding`;
