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

/** The network comes first, so that a teacher's edit shows at once. */
async function answer(request: Request, file: string): Promise<Response> {
  try {
    return await fetch(request);
  } catch {
    const stored = await caches.match(file, { cacheName });
    // A host may have redirected index.html to its folder, and a page refuses a redirected answer.
    return stored ? new Response(stored.body, stored) : Response.error();
  }
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { url } = event.request;
  const file = url.slice(scope.length).replace(/[?#].*/s, "") || "index.html";
  if (url.startsWith(scope) && LESSON_FILES.includes(file))
    event.respondWith(answer(event.request, file));
});
