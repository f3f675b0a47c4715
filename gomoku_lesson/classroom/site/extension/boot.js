// Starts Python in a worker, at once, from the archive. JupyterLite's kernel takes this
// module for Pyodide, and so gets a Python in which IPython and the course are loaded.

import { wasmFailure } from "./wasm.js"; // first
import createPyodideModule from "../../pyodide/pyodide.asm.js";
import { loadPyodide as loadBare } from "../../pyodide/pyodide.js";
import { patches } from "./patches.js";
import SETTINGS from "./settings.js";

const FOLDER = new URL("../../pyodide/", import.meta.url).href;
const DISTRIBUTION = new URL(SETTINGS.distribution, FOLDER).href;
const EMPTY_ZIP = `data:application/zip;base64,UEsFBg${"A".repeat(24)}==`; // the archive has the library
const WHEEL_MS = 120_000;

let hasFailed = false; // The other downloads go on after one has failed.

function report(step, done) {
  if (!hasFailed) postMessage({ gomokuProgress: { step, done } });
  hasFailed ||= step === "failed";
}

/** The archive is a line of JSON with each file's size, and then their bytes. */
async function downloadFiles() {
  const response = await fetch(`${FOLDER}archive.bin`);
  if (!response.ok) throw new Error(`The archive did not arrive: ${response.status}`);
  let [received, shown] = [0, 0];
  const counter = new TransformStream({
    transform(chunk, stream) {
      received += chunk.length / SETTINGS.archiveSize;
      if (received - shown > 0.02) report("downloading", 0.5 * (shown = received));
      stream.enqueue(chunk);
    },
  });
  const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  const archive = new Uint8Array(await new Response(unpacked).arrayBuffer());
  let at = archive.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(archive.subarray(0, at)));
  return sizes.map(([name, size]) => [name, archive.subarray(at, (at += size))]);
}

/** An import cannot wait for a promise, so this blocks. What fails is empty. */
function download(wheel) {
  report("pictures");
  setTimeout(report, 0, "ready"); // when Python next rests
  const request = new XMLHttpRequest();
  request.open("GET", DISTRIBUTION + wheel, false);
  Object.assign(request, { responseType: "arraybuffer", timeout: WHEEL_MS });
  try {
    request.send();
    return new Uint8Array(request.response);
  } catch {
    return new Uint8Array();
  }
}

async function boot() {
  const files = downloadFiles();
  const pyodide = await Promise.race([wasmFailure, files.then(() => new Promise(() => {})), loadBare({
    createPyodideModule,
    indexURL: FOLDER,
    packageBaseUrl: DISTRIBUTION,
    stdLibURL: EMPTY_ZIP,
    env: { PYTHONPATH: SETTINGS.standardLibrary, GOMOKU_LESSON_LANG: SETTINGS.language },
    async fsInit(FS) {
      let made;
      for (const [name, bytes] of await files) {
        const folder = name.slice(0, name.lastIndexOf("/"));
        if (folder !== made) FS.mkdirTree((made = folder));
        FS.writeFile(name, bytes, { canOwn: true });
      }
      report("starting", 0.55);
    },
  })]);
  report("notebook", 0.65);
  // Imports make little garbage, and looking for it would take a tenth of their time.
  pyodide.runPython("import gc; gc.disable(); import pyodide_kernel");
  report("course", 0.8);
  pyodide.pyimport("gomoku_lesson.classroom.site.kernel").start({ ...patches(pyodide), download, wheels: SETTINGS.wheels });
  if (self.name === "spare") pyodide.pyimport("gomoku_lesson.figures.painting.library").can_draw();
  pyodide.runPython("gc.freeze(); gc.enable()");
  return pyodide;
}

const booted = boot();
booted.then(() => report("ready"), (error) => (console.error(error), report("failed")));

export const loadPyodide = () => booted;
