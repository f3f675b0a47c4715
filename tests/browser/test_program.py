"""The learner's program in JupyterLab, across a restart."""

import pytest
from playwright.sync_api import expect

from gomoku_lesson.classroom.course.handout import hand_out
from tests.browser.hosts import Notebook, write_notebook

SETUP = "from gomoku_lesson import check, my, progress, starter\n"
ANSWER = """
def make_board(rows, cols):
    return [[0] * cols for _ in range(rows)]
check("make_board", make_board)"""


@pytest.mark.slow
def test_a_function_is_kept_used_and_counted(browser, folder, address):
    hand_out(folder / "learner")
    write_notebook(folder / "learner" / "own.ipynb", [""])
    with browser.new_context() as context:
        notebook = Notebook(page := context.new_page(), address("learner/own.ipynb"))
        notebook.run_cell(SETUP + ANSWER)
        expect(page.get_by_text("Kept in my_gomoku.py")).to_be_visible()

        notebook.restart_kernel()
        notebook.run_cell(SETUP + "my.make_board(1, 1)")
        expect(page.get_by_text("Using your make_board.")).to_be_visible()

        notebook.run_cell('starter("make_board")')
        expect(page.locator(".jp-CodeCell .cm-content").nth(1)).to_contain_text("...")

        notebook.run_cell("progress()")
        expect(page.get_by_text("1/4")).to_be_visible()
        page.get_by_role("link", name="Next: 1.").click()
        expect(page.get_by_role("tab", name="01_board.ipynb")).to_be_visible()
