"""One JupyterLab, one browser and one kernel serve all of the browser tests."""

import os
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


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        path = find_browser(playwright)
        if path is None:
            reason = f"Found no Chromium, Chrome or Edge. Set {BROWSER_SETTING} to one."
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("course")


@pytest.fixture(scope="module")
def open_notebook(browser, folder):
    write_notebook(folder / "board.ipynb", [""])
    route = "lab/tree" if HOST_APP == "jupyterlab" else "notebooks"
    with jupyter_server(folder, HOST_APP, HOST_PYTHON) as url:
        context = browser.new_context(viewport=PROJECTOR, has_touch=True)
        notebook = Notebook(context.new_page(), url(f"{route}/board.ipynb"))
        notebook.run("from gomoku_lesson import Game, play, replay, set_language")
        notebook.run("set_language('en')")
        yield notebook
        context.close()


@pytest.fixture
def notebook(open_notebook):
    yield open_notebook
    open_notebook.page.set_viewport_size(PROJECTOR)
