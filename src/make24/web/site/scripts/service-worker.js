// Keeps one version of the site for use offline. Each version has a cache of its own, and each
// file that a page loads has the version in its address, so a tab only ever gets its own files.

/**
 * @typedef {object} Site
 * @property {string} folder that of this version's page
 * @property {Record<string, string>} checksums of every file
 * @property {string[]} late the files that a game does without
 */
const SITE = /** @type {Site} */ (/* filled in by make24 site */ {});
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { registration } = worker;
const FAMILY = `make24 ${registration.scope} `; // another site on this host has other caches
const CACHE = FAMILY + SITE.folder;
const EVERY_FILE = Object.keys(SITE.checksums);

/** Whether its address holds its version. @param {string} path */
const isStamped = (path) => path.startsWith("files/");

/** Fetch what the cache lacks. A host that is half updated fails this. @param {string[]} paths */
async function keep(paths) {
  const cache = await caches.open(CACHE);
  /** @param {string} path */
  async function keepOne(path) {
    if (await cache.match(path)) return;
    const integrity = SITE.checksums[path];
    const reply =
      (isStamped(path) ? await caches.match(path) : null) ??
      (await fetch(path, { integrity }).catch(() => fetch(path, { integrity, cache: "reload" })));
    await cache.put(path, reply);
  }
  await Promise.all(paths.map(keepOne));
  if (await cache.match("./")) return;
  const index = await (await fetch("index.html", { cache: "no-cache" })).text();
  if (!index.includes(SITE.folder)) throw new Error("index.html is of another version");
  await cache.put("./", new Response(index, { headers: { "content-type": "text/html" } }));
}

/** Once the only tab is on this version, no other is needed. @param {string} script the tab's */
async function dropOtherVersions(script) {
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  const isAlone = tabs.filter(({ url }) => url.startsWith(registration.scope)).length === 1;
  const isNewest = !registration.installing && !registration.waiting;
  if (!isAlone || !isNewest || !script.includes(SITE.folder)) return;
  const others = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

// A first visit can go offline as soon as it can play. An update takes over only when it is whole.
worker.addEventListener("install", (event) => {
  const paths = EVERY_FILE.filter((path) => registration.active || !SITE.late.includes(path));
  event.waitUntil(keep(paths).then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

// Each visit says so, and what an earlier one left unfinished is finished.
worker.addEventListener("message", (event) => {
  event.waitUntil(Promise.allSettled([keep(EVERY_FILE), dropOtherVersions(event.data)]));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(registration.scope)) return;
  const [path] = request.url.slice(registration.scope.length).split(/[?#]/);
  let kept;
  if (path === "" || path === "index.html") kept = caches.match("./", { cacheName: CACHE });
  else if (isStamped(path)) kept = caches.match(path);
  else if (EVERY_FILE.includes(path)) kept = caches.match(path, { cacheName: CACHE });
  else return; // it is some other page of this host
  event.respondWith(kept.catch(() => null).then((reply) => reply ?? fetch(request)));
});
