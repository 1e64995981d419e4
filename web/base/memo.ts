/** Computes again only when an argument is not the very one that it was last time. */
export function memo<Arguments extends unknown[], Result>(
  compute: (...all: Arguments) => Result,
): (...all: Arguments) => Result {
  let last: { all: Arguments; result: Result } | undefined;
  return (...all) => {
    if (!last?.all.every((each, i) => Object.is(each, all[i]))) {
      last = { all, result: compute(...all) };
    }
    return (last as { result: Result }).result;
  };
}

/** Computes once for each object, and keeps the result as long as the object lives. */
export function memoFor<Key extends object, Result>(
  compute: (key: Key) => Result,
): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as Result;
  };
}
