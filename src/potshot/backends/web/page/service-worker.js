// Lets the site be installed and played offline. The build fills in SITE, so each build has a worker of its own.

/** @type {{ version: string, files: string[] }} */
const SITE = JSON.parse("{}");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const home = worker.registration.scope;
const prefix = `potshot ${home} `;
const cacheName = prefix + SITE.version;
const PAGE_WAIT_MILLISECONDS = 4000;

/** If any of it fails, the worker before this one stays, with its own files, and the next visit tries again. */
async function keepSite() {
  const cache = await caches.open(cacheName);
  const [page] = await Promise.all([fetch(home, { cache: "no-cache" }), cache.addAll(SITE.files)]);
  const text = await page.clone().text();
  const folders = SITE.files.map((file) => file.slice(0, file.indexOf("/") + 1));
  if (!folders.every((folder) => text.includes(folder))) throw new Error("The host's page is of another build.");
  await cache.put(home, page);
  await worker.skipWaiting();
}

worker.addEventListener("install", (event) => event.waitUntil(keepSite()));

worker.addEventListener("activate", (event) => {
  const forgetOld = async () => {
    const old = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
    await Promise.all(old.map((name) => caches.delete(name)));
    await worker.clients.claim();
  };
  event.waitUntil(forgetOld());
});

/** The page comes from the network if it can, so that an update shows at once. @param {Request} request */
async function page(request) {
  const kept = await caches.match(home, { cacheName });
  if (!kept) return fetch(request);
  const fresh = fetch(request).then((response) => (response.status < 500 ? response : kept));
  const late = new Promise((resolve) => setTimeout(resolve, PAGE_WAIT_MILLISECONDS, kept));
  return Promise.race([fresh.catch(() => kept), late]);
}

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.split(/[?#]/)[0];
  if (address === home || address === `${home}index.html`) event.respondWith(page(request));
  else if (request.cache !== "reload" && SITE.files.some((file) => home + file === address)) {
    event.respondWith(caches.match(address, { cacheName }).then((kept) => kept ?? fetch(request)));
  }
});
