"""Games are kept, and files go in and out, however the board is pressed."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from gomoku_lesson import load_games

NULL_TOOLTIPS = '.jp-OutputArea [title="null"]'


def test_running_the_cell_again_keeps_the_game(notebook, folder):
    board = notebook.show("board = play(white='classic'); board")
    board.click("h8")
    expect(board.stones).to_have_count(2)
    notebook.run("first = board")
    board.frame.press("Shift+Enter")
    notebook.wait_until(lambda: notebook.ask("board is first") == "False")
    expect(board.stones).to_have_count(2)
    board.click("a1")
    expect(board.stones).to_have_count(4)
    notebook.ask("board.game.copy()")  # waits for the computer's move to be written
    [path] = (folder / "recent-games").glob("*.sgf")
    assert len(load_games(path)[0].moves) == 4


def test_a_won_game_and_redo_outlast_looking_back_and_a_new_run(notebook, folder):
    board = notebook.show("board = play(connect=3); board")
    for count, point in enumerate(["a1", "a2", "b1", "b2", "c1"], start=1):
        board.click(point)
        expect(board.stones).to_have_count(count)
    for count in (4, 3):
        board.button("Undo").click()
        expect(board.stones).to_have_count(count)
    notebook.run("first = board")
    board.frame.press("Shift+Enter")
    notebook.wait_until(lambda: notebook.ask("board is first") == "False")
    expect(board.stones).to_have_count(3)
    [path] = (folder / "recent-games").glob("*.sgf")
    assert load_games(path)[0].claimed_result == "B+"
    for count in (4, 5):
        board.button("Redo").click()
        expect(board.stones).to_have_count(count)


def test_a_replaced_game_is_offered_and_listed_with_its_picture(notebook):
    board = notebook.show("play(black='classic')")
    expect(board.stones).to_have_count(1)
    board.click("a1")
    expect(board.stones).to_have_count(3)
    board.button("New game").click()
    expect(board.stones).to_have_count(1)
    board.root.get_by_role("button", name="Resume your last game").click()
    expect(board.stones).to_have_count(3)

    board = notebook.show("play(size=9)")
    board.button("Recent games").click()
    card = board.root.get_by_role("button", name="Classic – A person")
    expect(card.locator("svg circle")).to_have_count(3)
    card.click()
    expect(board.stones).to_have_count(3)


def test_an_upload_that_is_too_large_is_refused_and_the_next_works(notebook, tmp_path):
    board = notebook.show("play()")
    board.button("Save and open").click()
    (tmp_path / "huge.sgf").write_bytes(b" " * 12_000_000)
    board.upload(tmp_path / "huge.sgf")
    expect(board.message).to_contain_text("huge.sgf is larger than 10 MB")
    (tmp_path / "small.txt").write_bytes(b"h8 i9")
    board.upload(tmp_path / "small.txt")
    expect(board.stones).to_have_count(2)


def test_no_tooltip_reads_null_and_each_rule_is_explained(notebook):
    for source in ("replay([Game(), Game()])", "play()"):
        board = notebook.show(source)
        for drawer in ("Recent games", "Save and open", "Options"):
            board.button(drawer).click()
            expect(board.part("drawers").locator("> *")).not_to_have_count(1)
            expect(notebook.page.locator(NULL_TOOLTIPS)).to_have_count(0)
    expect(board.part("drawers")).to_contain_text("Exactly five in a row wins")
    notebook.run_cell(
        "from gomoku_lesson.widgets import explore_weights\n"
        "explore_weights(Game.from_moves('h8'))"
    )
    expect(notebook.page.get_by_role("slider")).to_have_count(8)
    expect(notebook.page.locator(NULL_TOOLTIPS)).to_have_count(0)


@pytest.mark.slow
def test_a_double_click_saves_an_animation_and_reports_no_failure(notebook, folder):
    board = notebook.show("play(Game.from_moves('h8 i9 j10 a1 b2 c3'))")
    board.button("Save and open").click()
    board.root.get_by_label("Format").select_option(label="Animation (GIF)")
    board.button("Save").dblclick()
    expect(board.message).to_have_text("Saved as game.gif.")
    assert [path.name for path in folder.glob("*.gif")] == ["game.gif"]


@pytest.mark.slow
def test_a_picture_saved_during_a_review_is_of_the_position_on_screen(notebook):
    board = notebook.show("play(Game.from_moves('h8 a1 i8 a3 j8 a5 k8 a7 o15 o1 l8'))")
    board.button("Save and open").click()
    board.root.get_by_label("Format").select_option(label="Picture (PNG)")

    def has_last_white_stone():
        with notebook.page.expect_download() as download:
            board.button("Download").click()
        picture = Image.open(download.value.path()).convert("RGB")
        width, height = picture.size
        corner = picture.crop((0.8 * width, 0.8 * height, width, height))
        return corner.getchannel("B").getextrema()[1] > 240

    assert has_last_white_stone()
    board.button("Review").click()
    expect(board.part("planned").first).to_be_visible()
    assert not has_last_white_stone()
