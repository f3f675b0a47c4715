// Pyodide under Deno. It runs in the runtime's folder, and can read nothing else.
//   snapshot     writes a snapshot of Python, just started, to the standard output
//   memory       reads an archive of files, and writes the memory after preload.py
//   script       reads an archive of files, runs its main.py, and writes what that gives
//   serve IMAGE SLOWDOWN   gives up its last permission, and answers calls
import fs from "node:fs";
import process from "node:process";
import { pathToFileURL } from "node:url";

const [task, imageFile, slowdown] = Deno.args;
process.argv[1] = "python"; // Python would be told this script's path.
const SIGALRM = 14;
const wallClock = performance.now.bind(performance);
const load = (name) => import(pathToFileURL(name).href);

async function startPython(options) {
  const { loadPyodide } = await load("pyodide.mjs");
  return loadPyodide({
    createPyodideModule: (await load("pyodide.asm.mjs")).default,
    indexURL: Deno.cwd(),
    jsglobals: Object.create(null), // `import js` finds nothing.
    env: { PYTHONDONTWRITEBYTECODE: "1" },
    ...options,
  });
}

/** An archive is a line of JSON with each file's size, and then their bytes. */
function unpack(archive) {
  let at = archive.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(archive.subarray(0, at)));
  return new Map(sizes.map(([name, size]) => [name, archive.subarray(at, (at += size))]));
}

function writeFile(python, name, bytes) {
  python.FS.mkdirTree(python.PATH.dirname(name));
  python.FS.writeFile(name, bytes, { canOwn: true });
}

/**
 * Python with these files. Pyodide's own snapshots cannot hold compiled modules, such
 * as numpy's. But this gives them the same addresses every time, so a copy of the
 * memory that was made after it in one process is good after it in another.
 */
async function pythonWith(files) {
  const aligned = new Uint8Array(files.get("snapshot"));
  const python = await startPython({ _loadSnapshot: aligned });
  const addresses = [];
  for (const [name, bytes] of files) {
    if (!name.startsWith("/")) continue;
    writeFile(python, name, bytes);
    if (name.endsWith(".so")) {
      python._module.loadDynamicLibrary(name, { nodelete: true }, {});
      addresses.push(python._module._malloc(1024));
    }
  }
  return [python, String(addresses)];
}

function write(bytes) {
  for (let at = 0; at < bytes.length; ) at += Deno.stdout.writeSync(bytes.subarray(at));
}

/**
 * Python looks at this buffer for signals as it runs, even in an endless loop. It gets
 * a SIGALRM every 10 ms. Once a second a heartbeat is sent, to see if the parent is there.
 */
function sendAlarms(python) {
  let [looks, alarms, last] = [0, 0, wallClock()];
  python.setInterruptBuffer({
    get 0() {
      if (++looks % 16 || wallClock() - last < 10) return 0;
      last = wallClock();
      try {
        if (++alarms % 100 === 0) write(new Uint8Array(1));
      } catch {
        Deno.exit(1);
      }
      return SIGALRM;
    },
    set 0(signal) {},
  });
}

/** Python's timers all read this clock. A busy machine does not make it run faster. */
function useProcessorTime() {
  let [now, used, askedAt] = [0, 0, -Infinity];
  performance.now = () => {
    const wall = wallClock();
    // Asking is slow, so the wall clock fills in for up to a millisecond.
    if (wall - askedAt > 1) {
      const { user, system } = process.cpuUsage();
      [used, askedAt] = [(user + system) / 1000, wall];
    }
    // On Windows it moves in steps, and code may divide by the time that has passed.
    return (now = Math.max(now + 1e-6, (used + wall - askedAt) / Number(slowdown)));
  };
}

async function serve() {
  const files = unpack(Deno.readFileSync(imageFile));
  const [python, addresses] = await pythonWith(files);
  const saved = files.get("memory");
  const start = saved.indexOf(10) + 1;
  if (new TextDecoder().decode(saved.subarray(0, start - 1)) !== addresses) {
    throw new Error("The image does not fit this Pyodide.");
  }
  const memory = saved.subarray(start);
  if (memory.length > python._module.HEAPU8.length) python._module.growMemory(memory.length);
  python._module.HEAPU8.set(memory);

  python.setStdin({ read: (buffer) => Deno.stdin.readSync(buffer) ?? 0 });
  python.setStdout({ write: (buffer) => Deno.stdout.writeSync(buffer) });
  python.setStderr({ write: (buffer) => buffer.length });
  sendAlarms(python);
  useProcessorTime();
  Deno.permissions.revokeSync({ name: "read" });
  python.runPython("from gomoku_lesson.running.sandbox.inside import serve; serve()");
}

if (task === "snapshot") {
  write((await startPython({ _makeSnapshot: true })).makeMemorySnapshot());
} else if (task === "memory") {
  const files = unpack(fs.readFileSync(0));
  const [python, addresses] = await pythonWith(files);
  python.setStdout({ write: (buffer) => buffer.length });
  python.runPython(new TextDecoder().decode(files.get("preload.py")));
  write(new TextEncoder().encode(`${addresses}\n`));
  write(python._module.HEAPU8);
} else if (task === "script") {
  const files = unpack(fs.readFileSync(0));
  const python = await startPython({ stdout() {} });
  for (const [name, bytes] of files) writeFile(python, name, bytes);
  write(python.runPython(new TextDecoder().decode(files.get("/main.py"))).toJs());
} else {
  await serve();
}
