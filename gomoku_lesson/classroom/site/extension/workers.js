// Python starts in a spare worker before a notebook asks for it. See boot.js.

const BrowsersWorker = Worker;
const KERNELS_WORKER = /\/(comlink|coincident)\.worker\.[^/]*$/;
const listeners = [];
let spare = null;
let newest = null; // the last worker that a notebook was given

/** With `isAwaited`, it loads no more than a first cell needs. */
export function startSpare({ isAwaited = false } = {}) {
  if (spare) return;
  const script = new URL(crossOriginIsolated ? "coincident.js" : "comlink.js", import.meta.url);
  const worker = new BrowsersWorker(script, { type: "module", name: isAwaited ? "awaited" : "spare" });
  worker.progress = { step: "downloading", done: 0 };
  worker.isInUse = false;
  worker.addEventListener("message", ({ data }) => data?.gomokuProgress && report(worker, data.gomokuProgress));
  worker.addEventListener("error", () => worker.progress.step === "downloading" && report(worker, { step: "failed" }));
  const terminate = worker.terminate.bind(worker);
  worker.terminate = () => (report(worker, { step: "ready" }), terminate());
  // A browser may keep a page that was left, for its Back button. Python is too large for that.
  addEventListener("pagehide", terminate);
  spare = worker;
}

function report(worker, progress) {
  worker.progress = progress;
  if (worker.isInUse) listeners.forEach((listener) => listener(progress));
}

/** The listener hears each step of every Python that a notebook has. */
export function onProgress(listener) {
  listeners.push(listener);
  if (newest) listener(newest.progress);
}

/** JupyterLite's kernel has no setting for its worker, so it is given the spare as it makes one. */
export function supplyWorkers() {
  window.Worker = new Proxy(BrowsersWorker, {
    construct(_, [script, options]) {
      if (!KERNELS_WORKER.test(script)) return new BrowsersWorker(script, options);
      if (spare?.progress.step === "failed") spare = (spare.terminate(), null);
      startSpare({ isAwaited: true });
      [newest, spare] = [spare, null];
      newest.isInUse = true;
      report(newest, newest.progress);
      return newest;
    },
  });
}
