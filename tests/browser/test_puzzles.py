from playwright.sync_api import expect

from gomoku_lesson.core.points import point_name
from gomoku_lesson.exercises.puzzles.collection import choose
from gomoku_lesson.exercises.puzzles.position import position_after, shortest_win
from tests.browser.hosts import Board


def test_a_puzzle_is_failed_then_solved_on_a_projector_and_fits_a_phone(notebook):
    notebook.run_cell("from gomoku_lesson import puzzles\npuzzles()")
    board = Board(notebook.page)
    board.root.get_by_role("combobox").select_option(index=2)
    expect(board.part("detail")).to_contain_text("Grade 3, puzzle 1")
    board.click("a1")
    expect(board.status).to_have_text("That move loses.")
    expect(board.part("planned").first).to_be_visible()
    refutation = board.part("planned").count()
    board.click("a1")
    expect(board.message).to_contain_text("already holds a stone")
    expect(board.message).to_contain_text("You made no four")
    expect(board.part("planned")).to_have_count(refutation)
    assert board.root.bounding_box()["height"] < 560
    board.button("Undo").click()
    expect(board.status).to_have_text("Black to play and win")

    notebook.page.set_viewport_size({"width": 390, "height": 844})
    notebook.page.evaluate("jupyterapp.shell.collapseLeft?.()")
    notebook.wait_until(lambda: 340 <= board.frame.bounding_box()["width"] < 390, 30)
    first, block, second, *_ = map(
        point_name, shortest_win(position_after(choose(3, 1).moves))
    )
    board.tap(first)
    expect(board.message).to_contain_text(block)
    board.tap(second)
    expect(board.status).to_have_text("Solved!")
    expect(board.button("1 ✓")).to_be_visible()
    assert board.root.evaluate("page => page.scrollWidth <= page.clientWidth")
    board.button("Next unsolved").click()
    expect(board.part("detail")).to_contain_text("Grade 3, puzzle 2")
    notebook.page.evaluate("jupyterapp.shell.expandLeft?.()")
