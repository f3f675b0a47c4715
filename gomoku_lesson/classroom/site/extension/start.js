// What the page does before it loads JupyterLite.

import { releaseStorageOnLeaving } from "./leaving.js";
import { useServiceWorker } from "./offline.js";
import { startSpare, supplyWorkers } from "./workers.js";

export default async function start() {
  // A worker that began before this would not reach the learner's files.
  await useServiceWorker();
  releaseStorageOnLeaving();
  supplyWorkers();
  startSpare({ isAwaited: true });
}
