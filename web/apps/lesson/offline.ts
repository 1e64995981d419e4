// The lesson's service worker. It answers for the lesson's own files, and for nothing else.

/** Both are filled in by tools/bundle.ts. A new hash makes browsers install the worker anew. */
declare const LESSON_FILES: string[];
declare const LESSON_HASH: string;

// TypeScript cannot hold the DOM's and a worker's types at once; these are the few in use.
interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
const worker = self as unknown as {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

/** The page waits this long, and then its scripts do, side by side. */
const PATIENCE_MILLISECONDS = 1200;
/** Requests that hang would use up the few connections that a browser opens to one host. */
const GIVE_UP_MILLISECONDS = 15_000;
const BUSY = [408, 429];

const { scope } = worker.registration;
const prefix = `tokenstep ${scope} `;
const cacheName = prefix + LESSON_HASH;

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  await cache.addAll(LESSON_FILES.map((file) => new Request(file, { cache: "no-cache" })));
  await worker.skipWaiting();
}

async function activate(): Promise<void> {
  const outdated = (await caches.keys()).filter(
    (name) => name.startsWith(prefix) && name !== cacheName,
  );
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** Resolves to undefined if the host is down. A good answer replaces the stored copy. */
async function refresh(
  request: Request,
  file: string,
  signal: AbortSignal | null,
): Promise<Response | undefined> {
  try {
    // Past the browser's own cache, which may hold the page from before an edit.
    const response = await fetch(request, { cache: "no-cache", signal });
    if (response.status >= 500 || BUSY.includes(response.status)) return undefined;
    // Such as a login page, which the reader must see, and which must not be kept.
    if (response.status !== 200 || response.redirected) return response;
    // A host can also hang in the middle of a file.
    const whole = new Response(await response.blob(), response);
    const cache = await caches.open(cacheName);
    await cache.put(file, whole.clone()).catch(() => {}); // A full disk keeps the old copy.
    return whole;
  } catch {
    return undefined;
  }
}

/** The network comes first, so that a teacher's edit shows at once, but only for a moment. */
async function answer(event: WorkerEvent, file: string): Promise<Response> {
  const stored = await caches.match(file, { cacheName });
  const fresh = refresh(
    event.request,
    file,
    stored ? AbortSignal.timeout(GIVE_UP_MILLISECONDS) : null,
  );
  event.waitUntil(fresh);
  if (!stored) return (await fresh) ?? Response.error();
  const patience = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS));
  // A host may have redirected index.html to its folder, and a page refuses a redirected answer.
  return (await Promise.race([fresh, patience])) ?? new Response(stored.body, stored);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { url } = event.request;
  const file = url.slice(scope.length).replace(/[?#].*/s, "") || "index.html";
  if (url.startsWith(scope) && LESSON_FILES.includes(file)) event.respondWith(answer(event, file));
});
