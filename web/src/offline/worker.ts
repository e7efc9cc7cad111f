/**
 * The service worker. It keeps one whole build of the page for use offline, the parts that load on demand
 * included. It imports nothing, since not every browser runs a service worker as a module.
 */

declare const self: ServiceWorkerGlobalScope;
/** Written before this script by web/offline.ts: a name for the build, and each file's path and digest. */
declare const BUILD: { name: string; files: Record<string, string> };

/** How long the host has to answer before the kept page is shown. */
const PATIENCE_MS = 2000;

const { scope } = self.registration;
const addressOf = (path: string) => new URL(path, scope).href;
const PAGE = addressOf("index.html");
/** Caches belong to the whole host, where other copies of the page may live. */
const PREFIX = `fliptile ${scope} `;
const CACHE = PREFIX + BUILD.name;

/** A missing or changed file, as from a host that is half updated, fails it and leaves the last build in use. */
async function install() {
  const download = async ([path, integrity]: [string, string]) => {
    const response = await fetch(addressOf(path), { integrity, cache: "no-cache" });
    // A copy, since a response that was redirected may not answer a navigation.
    return [addressOf(path), new Response(await response.blob(), response)] as const;
  };
  const files = await Promise.all(Object.entries(BUILD.files).map(download));
  // Caches are listed in the order of their making, and this one must be last even if the build is an old one.
  await caches.delete(CACHE);
  const cache = await caches.open(CACHE);
  await Promise.all(files.map((file) => cache.put(...file)));
  await self.skipWaiting();
}

/** Whoever is online gets the host's page, so that a reload is enough to update. */
async function page(request: Request) {
  const fresh = fetch(request, { cache: "no-cache" });
  const timeout = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh.catch(() => undefined), timeout]);
  if (response?.ok || response?.type === "opaqueredirect") return response;
  return (await caches.match(PAGE, { cacheName: CACHE, ignoreVary: true })) ?? fresh;
}

/** A tab that was opened before an update still asks for the parts of its own build, so all are searched. */
async function part(request: Request) {
  for (const cacheName of (await builds()).reverse()) {
    const kept = await caches.match(request.url, { cacheName, ignoreVary: true });
    if (kept) return kept;
  }
  return fetch(request);
}

const builds = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

/** Once the tab that has just opened is the only one, nothing needs an earlier build. */
async function dropEarlierBuilds(opened: string) {
  await self.clients.get(opened);
  if ((await self.clients.matchAll()).some(({ id }) => id !== opened)) return;
  const names = await builds();
  const earlier = names.slice(0, Math.max(names.indexOf(CACHE), 0));
  await Promise.all(earlier.map((name) => caches.delete(name)));
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  if (request.mode !== "navigate") return event.respondWith(part(request));
  if (![scope, PAGE].includes(request.url.split(/[?#]/)[0])) return;
  event.respondWith(page(request));
  event.waitUntil(dropEarlierBuilds(event.resultingClientId));
});
