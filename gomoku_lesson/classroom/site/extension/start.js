// What the page does before it loads JupyterLite.

import { useServiceWorker } from "./offline.js";
import { startSpare, supplyWorkers } from "./workers.js";

export default async function start() {
  // A worker that began before this would not reach the learner's files.
  await useServiceWorker();
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload()); // its Python has ended
  supplyWorkers();
  startSpare({ isAwaited: true });
}
