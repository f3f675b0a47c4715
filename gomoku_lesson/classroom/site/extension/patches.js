// What kernel.py cannot do from inside Python.

export function patches(pyodide) {
  const LOOK_MS = 300;
  const ALARM_MS = 10;
  const [SIGINT, SIGALRM] = [2, 14];
  let permit = null;
  let nextLook = 0;
  let nextAlarm = 0;
  let asked = 0;

  function isValid(address) {
    try {
      const request = new XMLHttpRequest();
      request.open("GET", address, false);
      request.send();
      return request.status === 200;
    } catch {
      return false;
    }
  }

  // A busy worker hears no messages, and shared memory needs headers that few hosts send.
  // But Python keeps reading this "buffer", and a worker can tell that a URL was revoked.
  pyodide.setInterruptBuffer({
    get 0() {
      if (++asked % 16 || Date.now() < nextAlarm) return 0;
      nextAlarm = Date.now() + ALARM_MS; // running/polling.py looks at its limits then
      if (!permit || Date.now() < nextLook) return SIGALRM;
      nextLook = Date.now() + LOOK_MS;
      if (isValid(permit)) return SIGALRM;
      permit = null;
      return SIGINT;
    },
    set 0(_signal) {},
  });

  /** Each request is a slow trip to the page, so answers are kept until Python next rests. */
  function withFewerTrips(send) {
    let answers = [];
    const folderOf = (path) => path.slice(0, path.lastIndexOf("/"));

    function find({ method, path }) {
      // After a few missing files, one list of their folder settles the rest.
      const missed = (old) => old.answer?.ok === false && folderOf(old.path) === folderOf(path);
      if (method === "lookup" && answers.filter(missed).length > 3) {
        const names = ask({ method: "readdir", path: folderOf(path) });
        if (!names.includes(path.split("/").at(-1))) return { ok: false };
      }
      return send({ method, path });
    }

    function ask({ method, path, data }) {
      if (!["lookup", "getattr", "readdir", "get"].includes(method)) {
        const touches = (old, changed) => old.path.startsWith(changed) || (old.method === "readdir" && old.path === folderOf(changed));
        answers = answers.filter((old) => !touches(old, path) && !touches(old, data?.newPath ?? path));
        return send({ method, path, data });
      }
      let known = answers.find((old) => old.method === method && old.path === path);
      if (!known) {
        known = { method, path, answer: find({ method, path }) };
        if (answers.push(known) === 1) queueMicrotask(() => { answers = []; });
      }
      return structuredClone(known.answer);
    }
    return ask;
  }

  return {
    stopWhenRevoked(address) {
      permit = address && isValid(address) ? address : null;
    },

    patchDrive(folder) {
      const { FS } = pyodide;
      const { mount } = FS.lookupPath(folder).node;
      // Asking about a remembered file that the learner has since deleted would hang for ever.
      const remembered = FS.lookupNode;
      FS.lookupNode = (parent, name) => {
        if (parent.mount !== mount) return remembered(parent, name);
        const node = FS.lookup(parent, name);
        FS.hashRemoveNode(node);
        return node;
      };
      const { API } = mount.type;
      API.request = withFewerTrips(API.request.bind(API));
      // The drive reads %2F as a slash in some of its calls, and so loses the file.
      const [normalize, list] = [API.normalizePath.bind(API), API.readdir.bind(API)];
      API.normalizePath = (path) => normalize(path).replaceAll("%", "％");
      API.readdir = (path) => list(path).map((name) => name.replaceAll("％", "%"));
    },
  };
}
