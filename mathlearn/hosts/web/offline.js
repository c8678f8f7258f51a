// The service worker. The export puts two constants above this line: VERSION, and FILES.
const FAMILY = `mathlearn ${registration.scope} `;
const CACHE = FAMILY + VERSION;
const PATIENCE_MS = 4000;
// A file in a folder never changes, since the folder is named after its contents.
const neverChanges = (address) => address.slice(registration.scope.length).includes("/");

async function keep(cache, address) {
  const known = neverChanges(address) && (await caches.match(address));
  const response = known || (await fetch(address, { cache: neverChanges(address) ? "default" : "no-cache" }));
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  // A new response: one that came by a redirect, as from a.html to a, may not be used for a page.
  await cache.put(address, new Response(response.body, { headers: response.headers }));
}

async function keepAll() {
  const cache = await caches.open(CACHE);
  for (const file of FILES) await keep(cache, new URL(file, registration.scope).href);
}

// This comes only when the last page of the older version has closed.
async function forgetOlder() {
  for (const name of await caches.keys())
    if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
  await clients.claim();
}

// A page comes from the network if it can, so that a new version shows at once.
async function respond(request, address) {
  const kept = await caches.match(address, { cacheName: CACHE });
  if (!kept) return (neverChanges(address) && (await caches.match(address))) || fetch(request);
  if (neverChanges(address)) return kept;
  const fresh = fetch(request, { cache: "no-cache" }).then((page) => (page.status < 500 ? page : kept), () => kept);
  return Promise.race([fresh, new Promise((done) => setTimeout(done, PATIENCE_MS, kept))]);
}

addEventListener("install", (event) => event.waitUntil(keepAll()));
addEventListener("activate", (event) => event.waitUntil(forgetOlder()));
addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const isOurs = event.request.method === "GET" && address.startsWith(registration.scope);
  if (isOurs) event.respondWith(respond(event.request, address));
});
