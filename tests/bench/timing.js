// Runs in the browser. Times are in milliseconds.

export async function time(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

export async function repeat(count, measure) {
  const values = [];
  for (let i = 0; i < count; i++) values.push(await measure(i));
  return values;
}
