/** Lets the page paint and hear clicks. A hidden tab holds a timer back, but not a message. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(0);
  });
}

/** For work that is to be watched. In a hidden tab nobody does, and a timer would be held back. */
export const rest = (milliseconds: number): Promise<void> =>
  globalThis.document?.hidden
    ? nextTurn()
    : new Promise((resolve) => setTimeout(resolve, milliseconds));

const SLICE_MILLISECONDS = 20;

/** Gives what long work awaits between its pieces. That yields once a slice is spent, and throws once aborted. */
export function turnTaker(signal?: AbortSignal): () => Promise<void> {
  let sliceEnd = performance.now() + SLICE_MILLISECONDS;
  return async () => {
    if (performance.now() >= sliceEnd) {
      await nextTurn();
      sliceEnd = performance.now() + SLICE_MILLISECONDS;
    }
    signal?.throwIfAborted();
  };
}

/** Joins bytes, with a turn for the page after each piece. */
export async function blobOf(pieces: Iterable<Uint8Array<ArrayBuffer>>): Promise<Blob> {
  const blobs: Blob[] = [];
  for (const piece of pieces) {
    blobs.push(new Blob([piece]));
    await nextTurn();
  }
  return new Blob(blobs);
}

/** Takes sliced work to its end, with no turn between. */
export function resultOf<Result>(slices: Iterator<unknown, Result>): Result {
  let next = slices.next();
  while (!next.done) next = slices.next();
  return next.value;
}
