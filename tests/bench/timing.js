// Runs in the browser. Times are in milliseconds.

const WARM_UP_MILLISECONDS = 1500;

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

// Browsers go on compiling in the background for a while, and that slows the page's own thread.
export async function warmUp(action) {
  const start = performance.now();
  while (performance.now() - start < WARM_UP_MILLISECONDS) await action();
}

/** Alone in the page, and ready. */
export async function newWidget(attributes, folder = "/dist") {
  await import(`${folder}/tokenstep.js`);
  const widget = document.createElement("token-step");
  for (const [name, value] of Object.entries(attributes)) widget.setAttribute(name, value);
  document.body.replaceChildren(widget);
  await widget.ready;
  return widget;
}

export const nextFrame = () => new Promise(requestAnimationFrame);

/** Posted from a frame's callback, a message arrives once that frame is laid out and painted. */
function painted() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(0);
  return new Promise((resolve) => {
    port1.onmessage = resolve;
  });
}

/** Up to the first painted frame of which `isShown` holds. */
export async function timeToPaint(act, isShown = () => true) {
  // Inside a frame's callback, so that what is timed is the work and not the wait for a frame.
  await nextFrame();
  return time(async () => {
    act();
    await painted();
    while (!isShown()) await nextFrame().then(painted);
  });
}

/** The longest that a timer had to wait during `action`. Its own period, 4 ms, is included. */
export async function longestBlock(action) {
  let last = performance.now();
  let longest = 0;
  const beat = () => {
    const now = performance.now();
    longest = Math.max(longest, now - last);
    last = now;
  };
  // A chain of messages would be finer, but would take a core from the work that it watches.
  const timer = setInterval(beat, 4);
  try {
    await action();
  } finally {
    clearInterval(timer);
  }
  beat();
  return longest;
}
