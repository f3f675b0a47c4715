"""The board in real JupyterLab: only a browser can see broken JavaScript."""

import re

from playwright.sync_api import expect

from gomoku_lesson import Game
from gomoku_lesson.records import load_games
from tests.browser.hosts import Board

THIRTY_POINTS = " ".join(f"{col}{row}" for row in (1, 8, 15) for col in "abcdefghij")


def moves(text):
    return repr(str(Game.from_moves(text).moves))


def test_a_game_is_clicked_to_a_win_undone_and_begun_again(notebook):
    board = notebook.show("board = play(); board")
    board.hover("h8")
    expect(board.part("ghost")).to_have_attribute("data-point", "7,7")
    board.click("h8 h8")
    expect(board.message).to_contain_text("already holds a stone")
    board.click("a1 i8 a15 j8 o1 k8 o15 l8")
    expect(board.status).to_have_text("Black wins.")
    expect(board.part("winning")).to_have_count(5)
    played = "h8 a1 i8 a15 j8 o1 k8 o15 l8"
    assert notebook.ask("str(board.game.moves)") == moves(played)
    board.button("Undo").click()
    expect(board.status).to_have_text("Black to move.")
    board.button("Redo").click()
    expect(board.status).to_have_text("Black wins.")
    board.button("New game").click()
    expect(board.stones).to_have_count(0)
    notebook.run("board.game.play('c3')")
    expect(board.stones).to_have_attribute("data-point", "12,2")


def test_thirty_fast_clicks_all_count_with_the_kernel_idle_or_busy(notebook):
    board = notebook.show("board = play(); board")
    for work in ("pass", "import time; time.sleep(1.5)"):
        notebook.run(work, wait=False)
        board.click(THIRTY_POINTS)
        expect(board.stones).to_have_count(30)
        assert notebook.ask("str(board.game.moves)") == moves(THIRTY_POINTS)
        board.button("New game").click()
        expect(board.stones).to_have_count(0)


def test_keys_and_touch_play_and_each_move_is_announced(notebook):
    board = notebook.show("play()")
    keys = notebook.page.keyboard
    board.frame.focus()
    for key in ("Enter", "ArrowUp", "ArrowRight"):
        keys.press(key)
    expect(board.part("cursor-voice")).to_have_text("i9 is empty.")
    keys.press("Space")
    expect(board.part("announcer")).to_have_text("White played i9. Black to move.")
    notebook.page.touchscreen.tap(*board.pixels("c3")[0])
    expect(board.part("announcer")).to_have_text("Black played c3. White to move.")
    keys.press("ArrowDown")  # the board, not the notebook, has the keys after a tap
    keys.press("Enter")
    expect(board.part("announcer")).to_have_text("White played c2. Black to move.")
    for key in ("Tab", "Tab", "Tab", "Enter"):  # past the two pickers, to Undo
        keys.press(key)
    expect(board.stones).to_have_count(3)
    board.button("Options").press("Enter")
    board.root.get_by_role("checkbox", name="Move numbers").press("Space")
    expect(board.part("number")).to_have_count(3)
    board.frame.press("Control+Enter")  # still the notebook's: it runs the cell again
    expect(board.part("number")).to_have_count(0)
    expect(board.stones).to_have_count(3)


def test_clicks_during_a_thought_are_dropped_and_undo_cancels_it(notebook):
    notebook.run(
        "import threading\n"
        "gate = threading.Semaphore(0)\n"
        "def gated(game):\n"
        "    gate.acquire()\n"
        "    return game.empty_points()[0]"
    )
    board = notebook.show("board = play(white=gated); board")
    board.click("h8 i8 j8")
    expect(board.status).to_have_text("White is thinking…")
    notebook.run("gate.release()")
    expect(board.status).to_have_text("Black to move.")
    board.click("a1")
    expect(board.status).to_have_text("White is thinking…")
    board.button("Undo").click()
    expect(board.status).to_have_text("Black to move.")
    notebook.run("gate.release()")
    assert notebook.ask("str(board.game.moves)") == moves("h8 a15")


def test_the_xray_forbidden_points_and_hints_are_drawn(notebook):
    board = notebook.show(
        "play(Game.from_moves('h8 a1 i8 a3 g9 a5 g10 j8', rule='renju'), numbers=True)"
    )
    board.button("X-ray").click()
    board.hover("o15")
    expect(board.part("xray-line")).to_have_count(3)
    board.hover("g8")  # j8 has killed two lines, and two more could only make six
    expect(board.part("xray-title")).to_have_text("Live lines through g8: 16")
    across = board.part("xray-row").first.locator(".gomoku-count")
    expect(across).to_have_text(["0", "2"])
    notebook.run_cell("play(Game.from_moves('h8 a1 i8 a3 g9 a5 g10 a7', rule='renju'))")
    expect(board.part("forbidden")).to_have_attribute("data-point", "7,6")
    board.hover("g8")
    expect(board.part("caption")).to_contain_text("double three")
    board = notebook.show("play(Game.from_moves('h8 a1 i8 a3 j8 g8 k8'))")
    board.button("Hint").click()
    expect(board.message).to_contain_text("blocks the four")
    expect(board.part("band")).to_have_count(1)


def test_it_fits_a_projector_and_a_narrow_window(notebook):
    board = notebook.show("play(xray=True)")
    for part in (board.frame, board.status, board.button("Hint"), board.part("xray")):
        expect(part).to_be_in_viewport(ratio=0.99)
    notebook.page.set_viewport_size({"width": 620, "height": 900})
    notebook.page.wait_for_function(
        """() => {
            const box = (name) => document.querySelector(name).getBoundingClientRect();
            const [board, controls] = [box(".gomoku-board"), box(".gomoku-controls")];
            return board.right < innerWidth && controls.top >= board.bottom;
        }"""
    )
    board.click("o1")
    expect(board.stones).to_have_attribute("data-point", "14,14")


def test_two_boards_are_independent(notebook):
    first = notebook.show("display(play(size=7), play(size=7))")
    first.size = 7
    second = Board(notebook.page, index=1, size=7)
    first.click("a1")
    second.click("b2 c3")
    expect(second.stones).to_have_count(2)
    expect(first.stones).to_have_count(1)


def test_a_game_is_saved_downloaded_and_uploaded(notebook, folder, tmp_path):
    board = notebook.show("play(Game.from_moves('h8 i9'))")
    board.button("Save and open").click()
    notebook.run("import time; time.sleep(1)", wait=False)  # Every letter must count.
    board.root.get_by_label("Name").press("End")
    notebook.page.keyboard.type("-12")
    board.button("Save").click()
    expect(board.message).to_have_text("Saved as game-12.sgf.")
    with notebook.page.expect_download() as download:
        board.button("Download").click()
    assert download.value.path().read_bytes() == (folder / "game-12.sgf").read_bytes()
    assert load_games(folder / "game-12.sgf")[0].moves == [(7, 7), (6, 8)]

    markup = "<img src=x><b>Ann</b> $x$"
    path = tmp_path / "mine.sgf"
    path.write_text(f"(;GM[4]SZ[9]PB[{markup}];B[aa];W[bb];B[cc])", encoding="utf-8")
    for _same_file_again in range(2):
        board.upload(path)
        expect(board.stones).to_have_count(3)
        expect(board.message).to_contain_text(markup)
        expect(board.message.locator("*")).to_have_count(0)
        board.button("New game").click()
        expect(board.stones).to_have_count(0)


def test_a_replay_follows_the_arrow_keys_and_can_be_played_on(notebook):
    board = notebook.show("replay(Game.from_moves('h8 i9 j10 a1'))")
    board.click("c3")
    for key in ("Home", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        notebook.page.keyboard.press(key)
    expect(board.part("announcer")).to_have_text("White played i9. Black to move.")
    expect(board.part("number")).to_have_text(["1", "2"])
    board.button("Play on from here").click()
    expect(board.button("Undo")).to_be_visible()
    board.click("c3")
    expect(board.part("announcer")).to_have_text("Black played c3. White to move.")
    notebook.page.get_by_role("button", name="Back to the replay").click()
    expect(board.stones).to_have_count(2)
    board.root.get_by_role("slider").press("ArrowRight")
    expect(board.stones).to_have_count(3)


def test_the_weights_board_follows_its_slider(notebook):
    call = "explore_weights(Game.from_moves('h8 i9 i8'))"
    notebook.run_cell(f"from gomoku_lesson import widgets\nwidgets.{call}")
    picture = notebook.page.locator(".gl-heat-map svg")
    expect(picture.locator(".gl-stone")).to_have_count(3)
    before = picture.inner_html()
    notebook.page.locator(".noUi-base").first.click(position={"x": 30, "y": 1})
    notebook.wait_until(lambda: picture.inner_html() != before)


def test_the_board_speaks_chinese_and_shows_the_referee_at_work(notebook):
    notebook.run("set_language('zh')\ndef never(board, row, col, color): return False")
    try:
        board = notebook.show("play(referee=never, labels='index')")
        board.click("h8")
        expect(board.part("referee")).to_contain_text("你的 never")
        expect(board.part("referee")).to_contain_text("(7, 7)")
        for handle in board.part("handles").get_by_role("button").all():
            handle.click()
            expect(board.part("drawers").locator("> *")).not_to_have_count(1)
            words = set(re.findall("[A-Za-z]{2,}", board.root.inner_text()))
            assert words <= {"never", "SGF", "PSQ", "PNG", "SVG", "GIF", "game", "sgf"}
    finally:
        notebook.run("set_language('en')")
