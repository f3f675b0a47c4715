"""Find a browser, start a Jupyter server, and work a board as a person would."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import nbformat
import psutil
from playwright.sync_api import expect

from gomoku_lesson.core.points import to_point

BROWSER_SETTING = "GOMOKU_LESSON_BROWSER"
BROWSER_COMMANDS = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "msedge",
]
MAC_APPS = ["Google Chrome", "Chromium", "Microsoft Edge"]
WINDOWS_FOLDERS = ["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"]
WINDOWS_PROGRAMS = [
    "Google/Chrome/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
]
EXTENSIONS = Path(__file__).parents[2] / "gomoku_lesson/widgets/labextensions"
PATIENCE = 120  # seconds: a busy machine is slow to start a server or a kernel


def find_browser(playwright):
    """The path of Chromium, Chrome or Edge, or None."""
    if chosen := os.environ.get(BROWSER_SETTING):
        return chosen
    places = [
        *map(shutil.which, BROWSER_COMMANDS),
        *(f"/Applications/{app}.app/Contents/MacOS/{app}" for app in MAC_APPS),
        *(
            Path(os.environ[folder], program)
            for folder in WINDOWS_FOLDERS
            for program in WINDOWS_PROGRAMS
            if folder in os.environ
        ),
        playwright.chromium.executable_path,
    ]
    return next(
        (str(place) for place in places if place and Path(place).is_file()), None
    )


def write_notebook(path, cells, setup=None, is_lesson=False):
    """With `setup`, it begins as a lesson does, with a cell tagged "setup"."""
    notebook = nbformat.v4.new_notebook()
    notebook.cells = [nbformat.v4.new_code_cell(source) for source in cells]
    if setup is not None:
        first = nbformat.v4.new_code_cell(setup, metadata={"tags": ["setup"]})
        notebook.cells.insert(0, first)
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    if is_lesson:
        notebook.metadata.gomoku_lesson = {"language": "en"}
    nbformat.write(notebook, path)


@contextmanager
def jupyter_server(folder, app="jupyterlab", python=sys.executable):
    """Serve a folder on loopback, with a token. Yields a function: path -> URL."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token = secrets.token_hex(16)
    private = Path(folder, ".jupyter")  # leave the user's own settings alone
    settings = private / "lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True, exist_ok=True)
    no_news = '{"fetchNews": "false"}'  # the question about news covers the controls
    (settings / "notification.jupyterlab-settings").write_text(
        no_news, encoding="utf-8"
    )
    environment = os.environ | {
        "JUPYTER_TOKEN": token,
        "JUPYTER_CONFIG_DIR": str(private),
        "JUPYTER_DATA_DIR": str(private),
        "IPYTHONDIR": str(private),
        "PATH": f"{Path(python).parent}{os.pathsep}{os.environ['PATH']}",
    }
    command = [
        *(python, "-m", app, "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        *(f"--port={port}", "--ServerApp.port_retries=0", "--expose-app-in-browser"),
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        # Today's extension, not the copy that was made when the package was installed.
        f"--LabApp.extra_labextensions_path={EXTENSIONS}",
        f"--JupyterNotebookApp.extra_labextensions_path={EXTENSIONS}",
    ]

    def url(path):
        return f"http://127.0.0.1:{port}/{path}?token={token}"

    log = private / "server.log"
    with (
        log.open("wb") as output,
        running(
            command, cwd=folder, env=environment, stdout=output, stderr=output
        ) as server,
    ):
        _wait_for(url("api/status"), server, log)
        yield url


@contextmanager
def running(command, **options):
    """Start a program, and afterwards end it with all that it has started."""
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            children = []
            with suppress(psutil.NoSuchProcess):
                children = psutil.Process(process.pid).children(recursive=True)
            process.kill()
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    child.kill()


def _wait_for(url, server, log):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), opener.open(url, timeout=5):
            return
        time.sleep(0.1)
    raise RuntimeError(f"Jupyter did not start:\n{log.read_text(encoding='utf-8')}")


class Notebook:
    """A notebook that is open in JupyterLab or Notebook 7."""

    def __init__(self, page, url):
        self.page = page
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(url)
        self.wait_for_kernel()

    def wait_for_kernel(self):
        self.page.wait_for_function(
            """() => window.jupyterapp?.shell.currentWidget?.sessionContext
                ?.session?.kernel?.connectionStatus === "connected" """,
        )

    def reload(self):
        self.page.reload()
        self.wait_for_kernel()

    def restart_kernel(self):
        self._session("restartKernel")

    def stop_kernel(self):
        self._session("shutdown")

    def _session(self, method):
        script = "(name) => jupyterapp.shell.currentWidget.sessionContext[name]()"
        self.page.evaluate(script, method)

    def wait_until(self, condition, seconds=PATIENCE):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, "gave up waiting"
            self.page.wait_for_timeout(50)

    def command(self, name, **arguments):
        script = "async ([name, a]) => { await jupyterapp.commands.execute(name, a) }"
        self.page.evaluate(script, [name, arguments])

    def edit(self, index, source):
        """Go to a cell, and put the source in it."""
        self.page.evaluate(
            """([index, source]) => {
                const notebook = jupyterapp.shell.currentWidget.content;
                notebook.activeCellIndex = index;
                notebook.activeCell.model.sharedModel.setSource(source);
                notebook.activate();
            }""",
            [index, source],
        )

    def sources(self):
        return self.page.evaluate(
            """() => jupyterapp.shell.currentWidget.model.sharedModel.cells
                .map((cell) => cell.source)"""
        )

    def run_cell(self, source):
        """Make the source the notebook's only cell, a new one, and run it."""
        self.page.evaluate(
            """async (source) => {
                const notebook = jupyterapp.shell.currentWidget.content;
                for (const cell of notebook.model.cells) cell.outputs.clear();
                const cells = notebook.model.sharedModel;
                cells.insertCell(0, { cell_type: "code", source });
                cells.deleteCellRange(1, cells.cells.length);
                notebook.activeCellIndex = 0;
                await jupyterapp.commands.execute("notebook:run-cell");
            }""",
            source,
        )

    def show(self, source):
        """Run a cell that shows a board, and return the board."""
        self.run_cell(source)
        board = Board(self.page)
        expect(board.frame).to_be_visible(timeout=PATIENCE * 1000)
        expect(board.part("drawers")).to_be_visible()  # the last part to be laid out
        return board

    def run(self, code, wait=True):
        """Run code in the kernel without a cell."""
        self._request(code, "None", wait)

    def ask(self, expression):
        """The repr of an expression in the kernel."""
        return self._request("", expression, True)

    def _request(self, code, expression, wait):
        return self.page.evaluate(
            """async ([code, answer, wait]) => {
                const { session } = jupyterapp.shell.currentWidget.sessionContext;
                const question = { code, user_expressions: { answer } };
                const request = session.kernel.requestExecute(question);
                if (!wait) return null;
                const { content } = await request.done;
                const result = content.user_expressions?.answer ?? content;
                if (result.status !== "ok") throw new Error(result.evalue);
                return result.data["text/plain"];
            }""",
            [code, expression, wait],
        )


class Board:
    """One board on a page."""

    def __init__(self, page, index=0, size=15):
        self.page, self.size = page, size
        self.root = page.locator(".gomoku-layout").nth(index)
        self.frame = self.part("board")
        self.status, self.message = self.part("status"), self.part("message")
        self.stones = self.part("stone")

    def part(self, name):
        return self.root.locator(f".gomoku-{name}")

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def pixels(self, names):
        """Where these points are on the screen, measured from the drawn grid."""
        self.frame.scroll_into_view_if_needed()
        left, top, width, height = self.part("edge").evaluate(
            "edge => { const b = edge.getBoundingClientRect();"
            " return [b.x, b.y, b.width, b.height] }"
        )
        points = [to_point(name, self.size) for name in names.split()]
        steps = self.size - 1
        return [(left + width * c / steps, top + height * r / steps) for r, c in points]

    def click(self, names):
        for x, y in self.pixels(names):
            self.page.mouse.click(x, y)

    def tap(self, names):
        for x, y in self.pixels(names):
            self.page.touchscreen.tap(x, y)

    def upload(self, path):
        with self.page.expect_file_chooser() as chooser:
            self.button("Upload").click()
        chooser.value.set_files(path)

    def hover(self, name):
        self.page.mouse.move(*self.pixels(name)[0])
