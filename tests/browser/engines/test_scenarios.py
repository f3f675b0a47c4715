"""What a learner does, in the browsers that are not Chromium."""

import html
import sys

import pytest

from gomoku_lesson import Game, draw_board
from gomoku_lesson.core.points import to_point
from tests.browser.engines.page import eventually
from tests.browser.test_explorers import CLICKS
from tests.browser.test_second_day import SETUP

pytestmark = [
    pytest.mark.slow,
    pytest.mark.filterwarnings("ignore::DeprecationWarning:selenium"),  # about itself
    pytest.mark.skipif(sys.platform != "linux", reason="drives the Linux builds"),
]

STATUS, ANNOUNCER = ".gomoku-status", ".gomoku-announcer"


def show_board(notebook, source):
    notebook.run_cell(source)
    notebook.page.expect_words(".gomoku-drawers", "Options")  # the last part to come


def place(name):
    row, col = to_point(name, 15)
    return col / 14, row / 14


def click_points(page, names):
    for name in names.split():
        page.click(".gomoku-edge", at=place(name))


def expect_stones(page, names):
    points = ["{},{}".format(*to_point(name, 15)) for name in names.split()]
    page.expect(".gomoku-stone", *points, attribute="data-point")


def test_a_game_is_clicked_to_a_win_and_undone(notebook, page):
    show_board(notebook, "play(xray=True, folder=None)")
    page.hover(".gomoku-edge", at=place("o15"))
    page.expect(".gomoku-xray-title", "Live lines through o15: 3")
    game = "h8 a1 i8 a15 j8 o1 k8 o15 l8"
    click_points(page, game)
    page.expect(STATUS, "Black wins.")
    expect_stones(page, game)
    page.click("button", "Undo")
    page.expect(STATUS, "Black to move.")


def test_the_keys_beat_the_computer(notebook, page):
    game = "Game.from_moves('h8 a1 i8 a15 j8 o1')"
    show_board(notebook, f"play({game}, white='classic', folder=None)")
    click_points(page, "h8")  # it is taken, so this only gives the board the keys
    page.press("LEFT", "ENTER")
    eventually(lambda: len(page.read(".gomoku-stone")), 8)
    page.expect(STATUS, "Black to move.")
    # The computer can close only one end of an open four.
    [blocked] = page.read(ANNOUNCER)
    assert blocked in [f"White played {end}. Black to move." for end in ("f8", "k8")]
    page.press(*["RIGHT"] * 4 if "f8" in blocked else ["LEFT"], "SPACE")
    page.expect(STATUS, "Black wins.")


def test_the_lines_explorer_steps_and_changes_direction(notebook, page):
    notebook.run_cell("explore_lines(6, 4)")
    page.click("button", "Next ›")
    page.expect_words(".gl-caption", "(0,\xa01)")
    page.click("button", "down-left")
    page.expect(".gl-current .gl-k", "k=45")
    page.click(".gl-play")
    page.expect(".gl-current .gl-k", "k=53")  # it plays to the last line


def test_watch_steps_by_button_and_by_key(notebook, page):
    notebook.run_cell("explore_loops()")
    page.expect_words(".gl-caption", "fill_across")
    page.click(".gl-main")
    page.press("RIGHT", "RIGHT", "RIGHT", "RIGHT")
    page.expect_words(".gl-caption", "wins[0][0][0] is now True")


def test_the_click_explorer_takes_the_mouse_and_the_keys(notebook, page):
    notebook.run_cell(CLICKS)
    page.click(".explorer-wood", at=(105 / 450, 45 / 450))
    page.expect_words(".explorer-call", "→ (1, 3)")
    page.press("DOWN", "DOWN", "LEFT", "ENTER")
    page.expect_words(".explorer-call", "→ (3, 2)")
    page.expect(".explorer-stone", "105", "75", attribute="cx")


def test_predictions_are_typed_and_clicked(notebook, page):
    notebook.run_cell("predict('shared_rows')")
    page.click(".gomoku-predict input")
    page.press("1", "2", "ENTER")
    page.expect_words(".gomoku-predict", "You said: 12")
    page.expect_words(".gomoku-predict", "The answer: 4")
    notebook.run_cell("predict('answer_to_a_corner')")
    page.click(".gomoku-edge")  # in its middle
    page.expect_words(".gomoku-predict", "You were right: (1, 1)")


def test_a_game_is_uploaded_and_downloaded(notebook, page, own_folder, tmp_path):
    path = tmp_path / "棋谱.sgf"
    path.write_bytes("(;GM[4]CA[GBK]SZ[15]PB[李明];B[aa];W[oo];B[hh])".encode("gbk"))
    show_board(notebook, "play()")
    page.click("button", "Save and open")
    page.upload("Upload", path)
    expect_stones(page, "a15 o1 h8")
    page.expect_words(".gomoku-message", "李明")
    page.click("button", "Save")
    page.expect_words(".gomoku-message", "Saved as")
    [saved] = own_folder.glob("*.sgf")
    assert "PB[李明]".encode() in saved.read_bytes()
    page.click("button", "Download")
    download = page.downloads / saved.name
    eventually(lambda: download.exists() and download.read_bytes(), saved.read_bytes())


def test_a_board_outlasts_a_restart_and_a_night(notebook, page, own_folder):
    two_stones = draw_board(Game.from_moves("c3 d4"), labels="letters").alt
    [path] = own_folder.glob("*.ipynb")
    show_board(notebook, "play()")
    click_points(page, "c3 d4")
    expect_stones(page, "c3 d4")
    page.evaluate(
        "(c) => void jupyterapp.shell.currentWidget.model.sharedModel.addCell(c)",
        {"cell_type": "code", "source": SETUP, "metadata": {"tags": ["setup"]}},
    )
    notebook.command("docmanager:save")
    eventually(lambda: two_stones in html.unescape(path.read_text("utf-8")), True)
    notebook.restart_kernel()
    page.expect_words(".gomoku-asleep", "This is asleep")
    notebook.reload()
    page.expect_words(".gomoku-asleep", "This is asleep")
    page.expect(".jp-OutputArea img", two_stones, attribute="alt")
    page.click("button", "Wake it")
    expect_stones(page, "c3 d4")
    page.expect(".gomoku-asleep")
