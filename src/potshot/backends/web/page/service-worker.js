// Lets the site be installed and played offline. The build fills in SITE, so each build has a worker of its own.

/** @type {{ version: string, files: string[] }} */
const SITE = JSON.parse("{}");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const home = worker.registration.scope;
const prefix = `potshot ${home} `;
const cacheName = prefix + SITE.version;
const PAGE_WAIT_MILLISECONDS = 4000;

worker.addEventListener("install", (event) => {
  const requests = [new Request(home, { cache: "no-cache" }), ...SITE.files];
  event.waitUntil(caches.open(cacheName).then((cache) => cache.addAll(requests).then(() => worker.skipWaiting())));
});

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
  else if (SITE.files.includes(address.slice(home.length))) {
    event.respondWith(caches.match(address, { cacheName }).then((kept) => kept ?? fetch(request)));
  }
});
