"""The Hand in button, in JupyterLab."""

from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from gomoku_lesson.classroom.course.handout import hand_out
from gomoku_lesson.program.manifest import MANIFEST, read_manifest
from tests.browser.hosts import write_notebook

NAME = 'Ada "李" O\'Neil'


@pytest.mark.slow
def test_the_button_and_the_function_make_the_same_zip(visit, folder):
    hand_out(home := folder / "ada")
    cells = ["from gomoku_lesson import hand_in\nhand_in()", "", ""]
    write_notebook(home / "own.ipynb", cells, is_lesson=True)
    notebook = visit("ada/own.ipynb")
    page = notebook.page
    notebook.command("docmanager:toggle-autosave")
    button = page.get_by_role("button", name="Hand in", exact=True)

    def downloaded():
        with page.expect_download() as started:
            page.get_by_role("button", name="Download it").click()
        return started.value.path().read_bytes()

    def zipped():
        [path] = home.glob("*.zip")
        with ZipFile(path) as archive:
            assert read_manifest(archive.read(MANIFEST)).name == NAME
            return path.read_bytes(), archive.namelist(), archive.read("own.ipynb")

    try:
        button.click()
        page.get_by_role("button", name="Cancel").click()
        assert not list(home.glob("*.zip"))

        notebook.edit(1, "# unsaved")
        button.click()
        page.get_by_label("Your name").fill(NAME)
        page.keyboard.press("Enter")
        assert downloaded() == zipped()[0] and b"# unsaved" in zipped()[2]

        notebook.edit(2, "while True: pass")
        page.keyboard.press("Control+Enter")
        expect(page.get_by_text("| Busy")).to_be_visible()
        button.click()  # it does not ask again, and does not wait for the loop
        assert downloaded() == zipped()[0] and b"while True" in zipped()[2]
        by_button = zipped()[1]
        notebook.command("notebook:interrupt-kernel")
        expect(page.get_by_text("| Idle")).to_be_visible()

        notebook.edit(1, "# the last edit")
        notebook.edit(0, cells[0])
        notebook.command("notebook:run-cell")
        assert zipped()[1] == by_button and b"# the last edit" in zipped()[2]
    finally:
        notebook.command("docmanager:toggle-autosave")
