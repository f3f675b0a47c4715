"""One JupyterLab, one browser and one kernel serve all of the browser tests."""

import os
import re
import shutil
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.hosts import (
    BROWSER_SETTING,
    Notebook,
    find_browser,
    jupyter_server,
    write_notebook,
)

# To try another installation: its Python, and "jupyterlab" or "notebook".
HOST_PYTHON = os.environ.get("GOMOKU_LESSON_HOST_PYTHON", sys.executable)
HOST_APP = os.environ.get("GOMOKU_LESSON_HOST_APP", "jupyterlab")
PROJECTOR = {"width": 1280, "height": 720}

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        path = find_browser(playwright)
        if path is None:
            reason = f"Found no Chromium, Chrome or Edge. Set {BROWSER_SETTING} to one."
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="package")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("course")


@pytest.fixture(scope="package")
def address(folder):
    """A function from a notebook's name to its address."""
    with jupyter_server(folder, HOST_APP, HOST_PYTHON) as url:

        def of(name):
            # A workspace each, or Lab would reopen the notebooks of other tests.
            lab = f"lab/workspaces/{re.sub(r'[^a-zA-Z0-9]', '-', name)}/tree"
            return url(f"{lab if HOST_APP == 'jupyterlab' else 'notebooks'}/{name}")

        yield of


@pytest.fixture(scope="package")
def open_notebook(browser, folder, address):
    write_notebook(folder / "board.ipynb", [""])
    with browser.new_context(viewport=PROJECTOR, has_touch=True) as context:
        notebook = Notebook(context.new_page(), address("board.ipynb"))
        notebook.run("from gomoku_lesson import Game, play, replay, set_language")
        notebook.run("set_language('en')")
        yield notebook


@pytest.fixture
def notebook(open_notebook, folder):
    """The shared notebook, for tests that leave its kernel running."""
    shutil.rmtree(folder / "recent-games", ignore_errors=True)
    yield open_notebook
    open_notebook.page.set_viewport_size(PROJECTOR)


@pytest.fixture
def visit(browser, address):
    """Opens a notebook of the folder on a page of its own, with its own kernel."""
    opened = []

    def open_page(name, viewport=PROJECTOR, **device):
        page = browser.new_page(viewport=viewport, **device)
        opened.append(Notebook(page, address(name)))
        return opened[-1]

    yield open_page
    for notebook in opened:
        notebook.stop_kernel()
        notebook.page.close()
