// The service worker: it serves the site from a copy in the browser. offline.py writes
// self.FILES, and loads JupyterLite's script after this one, for the learner's files.
//
// A file is kept under its checksum. So a newer site downloads only what has changed,
// and it replaces the older one only when all of that has arrived.

const SITE = registration.scope;
const COPY = `gomoku-lesson 1 ${SITE}`;
const API = `${SITE}jupyter/api/`;
// These do not always begin with SITE, since JupyterLite encodes a folder's name twice.
const FOR_JUPYTERLITE = /\/jupyter\/api\/(drive|stdin\/\w+)$|\/api\/service-worker-heartbeat$/;
const KEYS = new Map(Object.entries(self.FILES).map(([name, checksum]) => {
  const address = new URL(encodeURI(name), SITE).href;
  return [address, `${address}?${checksum}`];
}));

const find = (address) => caches.match(KEYS.get(address), { cacheName: COPY }).catch(() => null);

/** The host's answer, and a promise of whether it was kept. */
async function download(address) {
  let response = await fetch(address, { cache: "no-cache" });
  // Some hosts redirect index.html to its folder, and a browser opens no such answer.
  if (response.redirected) response = new Response(response.body, response);
  if (!response.ok) return [response, false];
  const copy = response.clone();
  return [response, caches.open(COPY).then((cache) => cache.put(KEYS.get(address), copy)).then(() => true)];
}

async function answer(event, address) {
  const found = await find(address);
  if (found) return found;
  const [response, isKept] = await download(address);
  event.waitUntil(isKept);
  return response;
}

/** One at a time, to leave the network to the rest of the class. */
async function keep(addresses) {
  let isWhole = true;
  for (const address of addresses) {
    if (await find(address)) continue;
    const [response, isKept] = await download(address);
    if (response.status >= 500 || response.status === 429) throw new Error("The host is busy.");
    if (!(await isKept)) isWhole = false;
  }
  return isWhole;
}

const own = [...KEYS.keys()].filter((address) => address.startsWith(SITE));
let keeping = null;

async function keepAll() {
  const isWhole = await keep(own);
  // A school may block matplotlib's host. The course works without pictures.
  await keep(KEYS.keys()).catch(() => {});
  return isWhole;
}

addEventListener("install", (event) => {
  event.waitUntil(caches.has(COPY).then((hasOlder) => hasOlder && keep(own)));
});

addEventListener("activate", (event) => event.waitUntil((async () => {
  const [cache, wanted] = [await caches.open(COPY), new Set(KEYS.values())];
  for (const request of await cache.keys()) if (!wanted.has(request.url)) await cache.delete(request);
})()));

addEventListener("message", (event) => {
  if (event.data === "claim") event.waitUntil(clients.claim());
  if (event.data !== "keep") return;
  keeping ??= keepAll().catch(() => false).finally(() => { keeping = null; });
  event.waitUntil(keeping.then((isWhole) => event.ports[0].postMessage(isWhole)));
});

addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  const path = url.split(/[?#]/)[0];
  if (FOR_JUPYTERLITE.test(path)) return;
  event.stopImmediatePropagation(); // JupyterLite's script would take every other request too
  if (method !== "GET") return;
  const address = path.endsWith("/") ? `${path}index.html` : path;
  if (KEYS.has(address)) event.respondWith(answer(event, address));
  else if (path.startsWith(API)) event.respondWith(new Response(null, { status: 404 }));
});
