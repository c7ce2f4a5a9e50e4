// The service worker. It keeps one whole release, and a new release replaces it.
import release from "generated:release";

interface WorkerEvent extends Event {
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
/** One origin may host several copies of the course, and other sites too. */
const PREFIX = `neuroslate ${scope} `;
const CACHE = PREFIX + release.build;

worker.addEventListener("install", (event) => {
  const requests = release.files.map((file) => new Request(scope + file, { cache: "no-cache" }));
  event.waitUntil(
    caches
      .open(CACHE)
      .then((cache) => cache.addAll(requests))
      .then(() => worker.skipWaiting()),
  );
});

worker.addEventListener("activate", (event) => {
  const dropOld = (names: string[]) =>
    Promise.all(names.filter((name) => name.startsWith(PREFIX) && name !== CACHE).map((name) => caches.delete(name)));
  event.waitUntil(
    caches
      .keys()
      .then(dropOld)
      .then(() => worker.clients.claim()),
  );
});

worker.addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  const file = address.slice(scope.length) || "index.html";
  if (event.request.method !== "GET" || !address.startsWith(scope) || !release.files.includes(file)) return;
  const answer = async () => {
    const kept = await caches.match(scope + file, { cacheName: CACHE });
    // Some hosts redirect index.html to its folder, and a browser will not open a redirected response.
    return kept ? new Response(kept.body, kept) : fetch(event.request);
  };
  event.respondWith(answer());
});
