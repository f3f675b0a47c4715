"""Phones and tablets, as Chromium imitates them."""

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import Board, write_notebook

DOUBLE_THREE_AT_G8 = "h8 a1 i8 a3 g9 a5 g10 a7"


def test_a_tap_on_a_forbidden_cross_explains_before_it_loses(notebook):
    board = notebook.show("play(rule='renju')")
    board.tap(DOUBLE_THREE_AT_G8)
    expect(board.part("forbidden")).to_have_count(1)
    board.tap("g8")
    expect(board.part("warning")).to_contain_text("double three")
    board.tap("o15 o1")
    expect(board.stones).to_have_count(10)
    expect(board.status).to_have_text("Black to move.")
    board.tap("g8 g8")
    expect(board.status).to_contain_text("White wins")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("width", "height", "board_width"), [(390, 664, 340), (820, 1100, 600)]
)
def test_a_whole_game_is_played_without_scrolling(
    visit, folder, width, height, board_width
):
    name, screen = f"touch{width}.ipynb", {"width": width, "height": height}
    write_notebook(folder / name, ["play()"], "from gomoku_lesson import play")
    notebook = visit(name, screen, has_touch=True, is_mobile=True)
    notebook.command("notebook:run-all-cells")
    board = Board(notebook.page)
    notebook.wait_until(lambda: board.frame.bounding_box()["width"] >= board_width)
    board.part("header").evaluate("header => header.scrollIntoView()")
    board.tap("a1 o15 b1 n15 c1 m15 d1 l15 e1")
    expect(board.status).to_have_text("Black wins.")
    for part in (board.status, board.frame, board.button("Undo")):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert board.button("Undo").bounding_box()["height"] >= 44
