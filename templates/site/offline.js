// This service worker keeps a copy of the site, so that it opens with no connection.

const TOP = new URL("./", location.href).href;
const PREFIX = `sg40k ${TOP} `;
const CACHE = PREFIX + {{ version | tojson }};
const FILES = {{ files | tojson }};
const PATIENCE_MS = 1500;

addEventListener("install", (event) => {
  const fresh = ["./", ...FILES].map((name) => new Request(name, { cache: "no-cache" }));
  const kept = caches.open(CACHE).then((cache) => cache.addAll(fresh));
  event.waitUntil(kept.then(() => skipWaiting()));
});

addEventListener("activate", (event) => event.waitUntil(takeOver()));

async function takeOver() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  // The version before stays, since an open tab may yet start a job with it.
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await clients.claim();
}

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(TOP)) return;
  const [path] = request.url.slice(TOP.length).split(/[?#]/);
  if (path === "" || path === "index.html") {
    event.respondWith(firstPage());
  } else if (path.startsWith("app-")) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  }
});

/** Gives the host's page, which may be of a new version, unless the host is slow or away. */
async function firstPage() {
  const kept = await caches.match(TOP, { cacheName: CACHE, ignoreVary: true });
  const signal = kept && AbortSignal.timeout(PATIENCE_MS);
  const fetched = await fetch(TOP, { cache: "no-cache", redirect: "manual", signal }).catch(() => null);
  return fetched?.ok ? fetched : (kept ?? fetched ?? Response.error());
}
