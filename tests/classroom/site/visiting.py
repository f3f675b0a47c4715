"""Serve a site as the plainest host would, and visit it in Chromium."""

import json
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from hashlib import sha256
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from gomoku_lesson.classroom.site.distribution import LOCK
from gomoku_lesson.cli import main
from gomoku_lesson.running.sandbox import runtime
from tests.browser.hosts import PATIENCE, Notebook

CHROMEBOOK = {"width": 1366, "height": 650}
# Fewer than stock nginx has: none for .mjs, and not even one for .wasm.
USUAL_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "application/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
BUSY = "busy.js"  # The host answers this with "try again later".
OFFLINE = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]


def build(folder, *options, wheels=()):
    """With a Pyodide that has only these (import name, path) pairs: no other host."""
    runtime.install()
    lock = json.loads((runtime.runtime_folder() / LOCK).read_bytes())
    with TemporaryDirectory() as pyodide:
        lock["packages"] = {
            name: {
                "file_name": Path(shutil.copy(path, pyodide)).name,
                "sha256": sha256(path.read_bytes()).hexdigest(),
                "imports": [name],
                "depends": [other for other, _ in wheels[number + 1 :]],
            }
            for number, (name, path) in enumerate(wheels)
        }
        Path(pyodide, LOCK).write_text(json.dumps(lock), encoding="utf-8")
        assert main(["site", str(folder), "--pyodide", pyodide, *options]) == 0


class _Host(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        return self.server.types.get(Path(path).suffix, "application/octet-stream")

    def send_head(self):
        self.server.asked.add(Path(self.translate_path(self.path)))
        # Dates have whole seconds, and a test can change a file twice in one.
        del self.headers["If-Modified-Since"]
        if self.path.endswith(BUSY):
            return self.send_error(503)
        return super().send_head()

    def log_message(self, *words):
        pass


@contextmanager
def served(root, types=USUAL_TYPES):
    """Yields the address of the folder, and the set of the files asked for so far."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Host, directory=root)) as host:
        host.asked, host.types = set(), types
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}/", host.asked
        finally:
            host.shutdown()


@contextmanager
def device(chromium, program, profile, viewport=CHROMEBOOK, **options):
    """A browser that remembers things in `profile`, and must need no other host."""
    hosts = set()
    with chromium.launch_persistent_context(
        profile, executable_path=program, args=OFFLINE, viewport=viewport, **options
    ) as context:
        context.on("request", lambda asked: hosts.add(urlsplit(asked.url).hostname))
        yield context
    assert hosts <= {"127.0.0.1", None}


class Lesson(Notebook):
    """The lesson that a page of the site is opening."""

    def __init__(self, page):
        self.page = page
        page.set_default_timeout(PATIENCE * 1000)
        self.wait_for_kernel()

    def type(self, cell_id, source=None):
        """Go to a cell, or else make it at the end, and put the source in it."""
        self.page.evaluate(
            """async ([id, source]) => {
                const notebook = jupyterapp.shell.currentWidget.content;
                const all = notebook.model.sharedModel;
                const find = () => all.cells.findIndex((cell) => cell.id === id);
                if (find() < 0) all.addCell({ id, cell_type: "code" });
                notebook.activeCellIndex = find();
                if (source !== null) all.cells[find()].setSource(source);
                await notebook.scrollToItem(find(), "start");
            }""",
            [cell_id, source],
        )

    def start(self, cell_id, source=None):
        self.type(cell_id, source)
        # While it scrolled, a late focus on the cell before may have made that active.
        self.page.evaluate(
            """(id) => {
                const notebook = jupyterapp.shell.currentWidget.content;
                const { cells } = notebook.model.sharedModel;
                notebook.activeCellIndex = cells.findIndex((cell) => cell.id === id);
                window.running = notebook.activeCell.model;
                window.ran = jupyterapp.commands.execute("notebook:run-cell");
            }""",
            cell_id,
        )

    def outputs(self):
        """Those of the cell that was started last, once it has ended."""
        return self.page.evaluate(
            """async () => {
                await window.ran;
                return window.running.outputs.toJSON();
            }"""
        )

    def unseen(self, code):
        """Run code in no cell, which spares drawing its outputs, and give those."""
        return self.page.evaluate(
            """async (code) => {
                const { session } = jupyterapp.shell.currentWidget.sessionContext;
                const request = session.kernel.requestExecute({ code });
                const outputs = [];
                request.onIOPub = ({ header: { msg_type }, content }) => {
                    if (/stream|error|display_data|execute_result/.test(msg_type)) {
                        outputs.push({ output_type: msg_type, ...content });
                    }
                };
                await request.done;
                return outputs;
            }""",
            code,
        )

    def says(self, cell_id, source=None):
        """Run a cell, and give the text of its outputs."""
        self.start(cell_id, source)
        return "\n".join(map(text_of, self.outputs()))


def text_of(output):
    if output["output_type"] == "error":
        return f"{output['ename']}: {output['evalue']}"
    if output["output_type"] == "stream":
        return "".join(output["text"])
    return "".join(output["data"].get("text/plain", ""))
