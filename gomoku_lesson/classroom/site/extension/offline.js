// The page's side of the service worker. cache.js is the other side.

import SETTINGS from "./settings.js";

const APP = new URL("../..", import.meta.url).href;
const SCRIPT = new URL("../service-worker.js", APP).href;
const PATIENCE_MS = 30_000;
const workers = navigator.serviceWorker; // Some private windows have none, and nor has plain http.

const next = (target, event) => new Promise((done) => target.addEventListener(event, done, { once: true }));
const wait = (ms) => new Promise((done) => setTimeout(done, ms));

/** Resolves once the site's service worker has this page, or it is clear that none will. */
export const useServiceWorker = () => Promise.race([register().catch(console.warn), wait(PATIENCE_MS)]);

async function register() {
  if (!workers) return;
  // Without this, JupyterLite would take the worker for an old one of its own, and remove it.
  localStorage.setItem(`${SCRIPT}-version`, SETTINGS.appVersion);
  if (workers.controller?.scriptURL === SCRIPT) return;
  // An earlier site left JupyterLite's own worker, which keeps a page until it is reloaded.
  const earlier = await workers.getRegistration(APP);
  if (earlier?.scope === APP && await earlier.unregister()) return new Promise(() => location.reload());
  const taken = next(workers, "controllerchange");
  // A new worker takes the page by itself. An active one has let a forced reload pass.
  (await workers.register(SCRIPT)).active?.postMessage("claim");
  if (workers.controller?.scriptURL !== SCRIPT) await taken;
}

/** Resolves once the browser has a copy of the whole site. */
export async function keepSite() {
  navigator.storage?.persist?.(); // or it may clear the learner's work to make room
  for (;;) {
    const { port1, port2 } = new MessageChannel();
    workers?.controller?.postMessage("keep", [port2]);
    const answer = new Promise((done) => { port1.onmessage = ({ data }) => done(data); });
    // The network may fail, and the browser may stop a service worker that takes long.
    const later = wait(2 * PATIENCE_MS);
    if (await Promise.race([answer, later])) return;
    await later;
  }
}

export function onNewerSite(listener) {
  if (workers?.controller?.scriptURL === SCRIPT) next(workers, "controllerchange").then(listener);
}
