import { nextTurn } from "../../base/turns.ts";

const MILLISECONDS_A_RENDER = 20;

/**
 * Like `memoFor`, for more items than one render has time for. Each render calls the result for a
 * reader of its own, which gives undefined once that time is up, and then asks for another render.
 */
export function gradually<Key extends object, Result>(
  compute: (key: Key) => Result,
  update: () => void,
): () => (key: Key) => Result | undefined {
  const results = new WeakMap<Key, Result>();
  return () => {
    let [spent, isLate] = [0, false];
    return (key) => {
      if (results.has(key) || isLate) return results.get(key);
      const began = performance.now();
      results.set(key, compute(key));
      spent += performance.now() - began;
      isLate = spent > MILLISECONDS_A_RENDER;
      if (isLate) void nextTurn().then(update);
      return results.get(key);
    };
  };
}
