// Keeps the site working offline. The build puts RELEASE above this line:
// { id, files: { path: integrity } }. Every file but the page itself has a hash in its path,
// so a page can only ever ask for the files that it was built with.

const scope = self.registration.scope;
const family = `noughts ${scope} `; // Copies under other sub-paths have other caches.
const current = family + RELEASE.id;
const page = new URL("index.html", scope).href;
const PATIENCE_MS = 3000;

async function ownCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(family));
}

async function cached(url) {
  for (const cacheName of [current, ...(await ownCaches())]) {
    const response = await caches.match(url, { cacheName, ignoreSearch: true, ignoreVary: true });
    // A copy has no URL of its own, so a module keeps the fragment that it was imported with.
    if (response) return new Response(response.body, response);
  }
}

async function fetchVerified(url, integrity) {
  const response = await fetch(url, { integrity }).catch(() =>
    fetch(url, { integrity, cache: "reload" }),
  );
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response;
}

// One file at a time: all at once, they take both cores of a small machine from the page.
async function install() {
  const responses = new Map();
  for (const [path, integrity] of Object.entries(RELEASE.files)) {
    const url = new URL(path, scope).href;
    responses.set(url, (url !== page && (await cached(url))) || (await fetchVerified(url, integrity)));
  }
  const cache = await caches.open(current);
  for (const [url, response] of responses) await cache.put(url, response);
  await self.skipWaiting();
}

async function activate() {
  // The release before this one stays, for the tabs that are still running it.
  const older = (await ownCaches()).filter((name) => name !== current);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

// The network comes first, so that a new deploy is picked up at the next visit.
async function newestPage(url) {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(url, { cache: "no-cache", redirect: "error", signal });
    if (response.ok) return new Response(await response.blob(), response);
  } catch {
    // Offline, or too slow to wait for.
  }
  return (await cached(page)) ?? fetch(url);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = request.url.split(/[?#]/)[0];
  if (request.method !== "GET" || !url.startsWith(scope)) return;
  if (url === scope || url === page) event.respondWith(newestPage(url));
  else event.respondWith(cached(url).then((response) => response ?? fetch(request)));
});
