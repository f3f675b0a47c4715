"""Each test here runs in Firefox and WebKit, on the shared server."""

import os
from unittest.mock import patch

import pytest

from tests.browser.engines import chromium, firefox, webkit
from tests.browser.hosts import Notebook, write_notebook

ENGINES = {"chromium": chromium, "firefox": firefox, "webkit": webkit}


@pytest.fixture(scope="package", params=["firefox", "webkit"])
def engine(request):
    if missing := [p for p, path in ENGINES[request.param].NEEDS.items() if not path]:
        reason = f"Found no {' or '.join(missing)}."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with patch.dict(os.environ, no_proxy="localhost,127.0.0.1"):
        yield request.param


@pytest.fixture(scope="package")
def own_folder(engine, folder):
    (folder / engine).mkdir()
    return folder / engine


@pytest.fixture(scope="package")
def notebook(engine, own_folder, address, tmp_path_factory):
    write_notebook(own_folder / f"{engine}.ipynb", [""])
    with ENGINES[engine].open_page(tmp_path_factory.mktemp(engine)) as page:
        notebook = Notebook(page, address(f"{engine}/{engine}.ipynb"))
        yield notebook
        notebook.stop_kernel()


@pytest.fixture
def page(notebook):
    notebook.run("from gomoku_lesson import *\nfrom gomoku_lesson.widgets import *")
    return notebook.page
