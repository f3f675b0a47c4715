"""Reloads, restarts and the next day, in a plain JupyterLab."""

import html

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_code_cell, new_notebook, new_output
from playwright.sync_api import expect

from gomoku_lesson import Game, draw_board
from tests.browser.hosts import Board, write_notebook

WIDGET = "application/vnd.jupyter.widget-view+json"
SETUP = "from gomoku_lesson import play\nfrom ipywidgets import Button"
TWO_STONES = draw_board(Game.from_moves("h8 i9"), labels="letters").alt


def wait_for_saved_widgets(notebook, path, count):
    """Saved by nobody's hand, and before Jupyter's autosave at two minutes."""
    notebook.wait_until(lambda: path.read_bytes().count(b'"model_id"') == count, 60)


def test_saves_never_overlap_and_the_last_widget_is_saved_too(notebook, folder):
    def answer_late(route):
        answer = route.fetch()
        if route.request.method == "PUT":
            notebook.page.wait_for_timeout(700)
        route.fulfill(response=answer)

    notebook.run_cell("import time\nfrom gomoku_lesson.widgets import PictureBox")
    notebook.run("from gomoku_lesson import draw_board\npicture = draw_board(3)")
    notebook.page.route("**/api/contents/board.ipynb*", answer_late)
    notebook.run_cell(
        "for box in range(4):\n"
        "    display(PictureBox([], lambda: picture))\n"
        "    time.sleep(0.3)"
    )
    notebook.command("docmanager:save")
    wait_for_saved_widgets(notebook, folder / "board.ipynb", 4)
    notebook.page.unroute_all(behavior="wait")
    expect(notebook.page.get_by_role("dialog")).to_have_count(0)


def test_a_saved_notebook_holds_a_picture_of_the_position_now(notebook, folder):
    board = notebook.show("play()")
    board.click("h8 i9")
    expect(board.stones).to_have_count(2)
    notebook.command("docmanager:save")

    def saved_picture():
        [output] = nbformat.read(folder / "board.ipynb", 4).cells[0].outputs
        return html.unescape(output.data["text/html"])

    notebook.wait_until(lambda: TWO_STONES in saved_picture())
    board.click("j10")  # the new picture has left the board alone
    expect(board.stones).to_have_count(3)


@pytest.mark.slow
def test_a_board_outlasts_a_reload_a_restart_and_a_night(visit, folder):
    write_notebook(folder / "day.ipynb", ["play()", "Button()"], SETUP)
    notebook = visit("day.ipynb")
    page, board = notebook.page, Board(notebook.page)
    asleep = page.locator(".gomoku-asleep")
    notebook.command("notebook:run-all-cells")
    board.click("h8")
    expect(board.stones).to_have_count(1)
    wait_for_saved_widgets(notebook, folder / "day.ipynb", 2)
    notebook.reload()
    board.click("i9")
    expect(board.stones).to_have_count(2)
    expect(asleep).to_have_count(0)

    notebook.command("docmanager:save")
    notebook.restart_kernel()
    expect(asleep).to_have_count(2)
    expect(asleep.first).to_contain_text("asleep")
    expect(board.stones).to_have_count(2)

    notebook.stop_kernel()
    notebook.reload()
    expect(asleep).to_have_count(2)
    expect(page.get_by_alt_text(TWO_STONES)).to_be_visible()
    expect(page.get_by_text("model not found")).to_have_count(0)
    page.get_by_role("button", name="Wake it").first.click()
    board.click("j10")
    expect(board.stones).to_have_count(3)
    expect(asleep).to_have_count(1)


@pytest.mark.slow
@pytest.mark.parametrize("is_trusted", [True, False])
def test_a_notebook_saved_by_the_first_release_shows_its_picture(
    visit, folder, is_trusted
):
    picture = draw_board(Game.from_moves("h8 i9"), labels="letters")
    data = {
        **picture._repr_mimebundle_()[0],
        "text/plain": "Black to move.",
        WIDGET: {"version_major": 2, "version_minor": 0, "model_id": "0" * 32},
    }
    data["text/html"] += "<img src=x onerror='window.hasRun = true'>"
    cell = new_code_cell("play()", outputs=[new_output("display_data", data)])
    metadata = {
        "kernelspec": {"name": "python3", "display_name": "Python 3"},
        "gomoku_lesson": {"language": "zh"},
    }
    saved = new_notebook(cells=[cell], metadata=metadata)
    nbformat.write(saved, folder / f"old_{is_trusted}.ipynb")
    if is_trusted:
        NotebookNotary(data_dir=str(folder / ".jupyter")).sign(saved)
    page = visit(f"old_{is_trusted}.ipynb").page
    expect(page.locator(".gomoku-asleep")).to_contain_text("按 Shift+Enter")
    expect(page.get_by_alt_text(TWO_STONES)).to_be_visible()
    expect(page.get_by_text("model not found")).to_have_count(0)
    assert page.evaluate("Boolean(window.hasRun)") == is_trusted
