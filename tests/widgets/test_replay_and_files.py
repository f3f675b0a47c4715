import warnings

import nbformat
import pytest
from PIL import Image

from gomoku_lesson import Game, GomokuError, draw_board
from gomoku_lesson.players import match
from gomoku_lesson.records import Record, load_games, read_games, save_game
from gomoku_lesson.widgets import play, replay
from tests.widgets.helpers import (
    BLACK_WINS,
    click,
    control,
    controls,
    first_free,
    press,
    scene,
    send,
    upload,
    wait_for_message,
    wait_until,
    with_files_open,
)

TWO_GAMES = "(;GM[4]SZ[15]PB[Ann]RE[W+R];B[hh];W[ii])(;GM[4]SZ[9];B[aa];W[bb];B[aa])"


def test_a_replay_steps_both_ways_and_leaves_its_source_alone():
    game = Game.from_moves(BLACK_WINS)
    view = replay(game)
    assert repr(view) == repr(game)
    shown = []
    for step in ["forward", "back", "first", "back", "forward", "last"]:
        send(view, kind="step", step=step)
        shown.append(len(scene(view)["stones"]))
    assert shown == [9, 8, 0, 0, 1, 9]
    control(view, "Move").value = 3
    click(view, "o15")
    assert view.game.moves == game.moves[:3]
    assert len(game.moves) == 9


def test_play_on_from_a_position_and_come_back():
    view = replay(Game.from_moves(BLACK_WINS, rule="standard"))
    control(view, "Move").value = 2
    press(view, "Play on from here")
    click(view, "o15")
    assert (view.game.moves, view.game.rule) == ([(7, 7), (14, 0), (0, 14)], "standard")
    press(view, "Back to the replay")
    press(view, "Last")
    assert view.game.moves == Game.from_moves(BLACK_WINS).moves


def test_a_review_moves_the_slider_to_its_remark():
    view = replay(Game.from_moves("h8 a1 i8 a3 j8 a5 k8 a7 o15 c1 l8"))
    press(view, "Review")
    wait_until(lambda: scene(view)["sequence"])
    view._remarks.label = "Move 9: missed a win"
    assert control(view, "Move").value == 8
    assert scene(view)["rings"] == [[0, 14]]
    press(view, "Next")
    assert scene(view)["sequence"] == []


def test_a_replay_offers_each_game_of_a_file_and_says_what_is_wrong(tmp_path):
    path = tmp_path / "two.sgf"
    path.write_text(TWO_GAMES, encoding="utf-8")
    view = replay(path)
    assert "Ann" in scene(view)["message"]
    assert "White wins: Black resigned." in scene(view)["message"]
    control(view, "Game").value = 2
    assert (view.game.size, view.game.moves) == ((9, 9), [(0, 0), (1, 1)])
    assert "move 3" in scene(view)["message"]
    assert replay(load_games(path)[0]).game.moves == [(7, 7), (8, 8)]


@pytest.mark.parametrize("source", [None, [], 15, "missing.sgf"])
def test_a_replay_of_no_game_is_refused(source):
    with pytest.raises(GomokuError):
        replay(source)


def test_saving_never_replaces_a_file_and_opening_gives_the_game_back(tmp_path):
    (tmp_path / "game.sgf").write_bytes(b"my work")
    game = Game.from_moves("a1 b2", size=(7, 9), connect=4, rule="standard")
    board = with_files_open(play(game, folder=tmp_path))
    press(board, "Save")
    wait_for_message(board, "saved as game-2.sgf")
    assert (tmp_path / "game.sgf").read_bytes() == b"my work"

    other = with_files_open(play(black=first_free, folder=tmp_path))
    control(other, "File").value = "game-2.sgf"
    press(other, "Open")
    assert repr(other) == repr(game)
    control(other, "Options").value = True
    assert control(other, "Rule").value == "standard"
    assert not scene(other)["thinking"]


@pytest.mark.parametrize("suffix", [".png", ".svg", ".gif", ".psq", ".txt"])
def test_each_format_is_written(tmp_path, suffix):
    game = Game.from_moves("a1 b2", size=5)
    view = with_files_open(replay(game, folder=tmp_path))
    control(view, "Name").value = "第一局"
    control(view, "Format").value = suffix
    press(view, "Save")
    wait_for_message(view, "Saved as")
    path = tmp_path / f"第一局{suffix}"
    if suffix == ".svg":
        assert b"<svg" in path.read_bytes()
    elif suffix in (".png", ".gif"):
        with Image.open(path) as image:
            assert image.n_frames == (3 if suffix == ".gif" else 1)
    else:
        assert load_games(path)[0].moves == game.moves


@pytest.mark.parametrize("name", ["../out", "a/b", "a\\b", "..", "c:x", "x" * 300])
def test_a_name_that_is_not_a_plain_file_name_is_refused(tmp_path, name):
    folder = tmp_path / "games"
    folder.mkdir()
    board = with_files_open(play(folder=folder))
    control(board, "Name").value = name
    press(board, "Save")
    assert "Choose a file name" in scene(board)["message"]
    assert list(tmp_path.rglob("*")) == [folder]


def test_a_format_that_cannot_hold_the_game_says_so(tmp_path):
    board = with_files_open(play(Game.from_stones("a1", "b2"), folder=tmp_path))
    control(board, "Format").value = ".psq"
    press(board, "Save")
    wait_for_message(board, "cannot hold")
    assert list(tmp_path.iterdir()) == []


def test_a_bad_upload_keeps_the_game_and_a_good_one_opens():
    board = with_files_open(play(Game.from_moves("a1")))
    upload(board, "photo.sgf", bytes(range(256)))
    assert "photo.sgf" in scene(board)["message"]
    assert board.game.moves == [(14, 0)]
    upload(board, "two.sgf", TWO_GAMES.encode())
    click(board, "a1")
    assert board.game.moves == [(7, 7), (8, 8), (14, 0)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.sgf", "(;B[hh]\n;W[ig];B[dxyz])"),
        ("a.c5", "{[C5][甲][乙];B(H,8)\n;W(I,9);B(?)}"),
        ("a.pgn", '[GameType "61,15"]\n1. h8 i9'),
    ],
)
def test_a_damaged_file_opens_everywhere_with_its_warning(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode("gbk"))
    listed = with_files_open(play(folder=tmp_path))
    press(listed, "Open")
    uploaded = with_files_open(play(folder=None))
    upload(uploaded, "download", text.encode("gbk"))
    for view in (listed, uploaded, replay(tmp_path / name)):
        assert view.game.moves == [(7, 7), (6, 8)]
        assert "line 2: " in scene(view)["message"]


def test_with_no_folder_nothing_reaches_the_disk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_game(Game.from_moves("h8"), "private.sgf")
    board = with_files_open(play(folder=None))
    offered = {getattr(c, "description", "") for c in controls(board)}
    assert offered & {"Save", "Open", "File", "Upload"} == {"Upload"}
    press(board, "Download")
    wait_for_message(board, "downloads")
    assert [path.name for path in tmp_path.iterdir()] == ["private.sgf"]


def test_a_game_opened_on_the_computers_turn_waits_and_says_so():
    board = with_files_open(play(black=first_free))
    upload(board, "game.sgf", b"(;GM[4]PB[Ada];B[hh];W[ig])")
    assert (len(board.game.moves), scene(board)["thinking"]) == (2, False)
    assert "Ada" in scene(board)["message"]
    assert "The computer has stopped" in scene(board)["message"]
    press(board, "Let the computer play")
    wait_until(lambda: len(board.game.moves) == 3)


@pytest.mark.parametrize(
    ("typed", "suffix", "name"),
    [
        ("final.sgf", ".png", "final.png"),
        ("final.PNG", ".sgf", "final.sgf"),
        ("round 1.2", ".sgf", "round 1.2.sgf"),
    ],
)
def test_the_chosen_format_decides_what_is_saved(tmp_path, typed, suffix, name):
    board = with_files_open(play())
    control(board, "Name").value, control(board, "Format").value = typed, suffix
    press(board, "Save")
    wait_for_message(board, f"Saved as {name}.")
    assert (tmp_path / name).read_bytes().startswith(b"\x89PNG") == (suffix == ".png")


def test_an_uploaded_notebook_or_picture_is_told_that_it_is_no_game(tmp_path):
    draw_board(Game.from_moves("h8 i9")).save("board.svg")
    cell = nbformat.v4.new_code_cell("read_games('(;GM[4];B[hh];W[ii])')")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), "lesson.ipynb")
    board = with_files_open(play())
    for name, kind in [("board.svg", "an SVG picture"), ("lesson.ipynb", "a notebook")]:
        upload(board, "renamed.txt", (tmp_path / name).read_bytes())
        assert f"is {kind}, not a game file" in scene(board)["message"]
        assert board.game.moves == []


@pytest.mark.parametrize(
    ("tail", "has_variations"), [("(;W[ii])(;W[jj])", True), ("(;W[ii])", False)]
)
def test_saving_says_when_variations_are_left_out(tail, has_variations):
    data = f"(;GM[4];B[hh]{tail})".encode()
    board = with_files_open(play())
    upload(board, "study.sgf", data)
    click(board, "a1")
    press(board, "Save")
    wait_for_message(board, "Saved as")
    assert ("variations" in scene(board)["message"]) == has_variations
    with warnings.catch_warnings(record=True, action="always") as caught:
        save_game(iter(read_games(data)), "copy.sgf")
    assert any("variations" in str(each.message) for each in caught) == has_variations


@pytest.mark.parametrize(
    ("moves", "is_said"),
    [
        ("G8 A1 H8 A2 J8 A3 K8 A4 L8", True),
        ("A1 G4 A3 H5 A5 K7 A7 L8 A9 J6", True),
        ("G8 A1 H8 A2 J8 A3 K8 I1 L8", False),
        ("J8 A1 K8 A2 L8 A3 M8 A4 N8", False),
        ("G8 A1 H8 A2 J8 A3 K8", False),
    ],
)
def test_a_five_that_skips_the_letter_i_is_explained(moves, is_said):
    board = with_files_open(play())
    upload(board, "moves.txt", moves.encode())
    assert board.game.moves == Game.from_moves(moves).moves
    assert ("letter I is skipped" in scene(board)["message"]) == is_said


@pytest.mark.parametrize(
    ("result", "moves", "words"),
    [
        ("B+", "h8", "The file says that Black won. The board does not show that."),
        ("B+", BLACK_WINS, "Black wins."),
        ("W+R", BLACK_WINS, "The file says that White won."),
        ("W+T", "h8", "White wins: Black ran out of time."),
        ("0", "h8", "A draw."),
    ],
)
def test_a_result_is_told_in_words(result, moves, words):
    played = Game.from_moves(moves).moves
    record = Record((15, 15), played, black="Ada", claimed_result=result)
    message = scene(replay(record))["message"]
    assert words in message
    assert result not in message


def test_a_replay_of_a_match_names_the_players_and_the_forfeit():
    def broken(game):
        raise KeyError("oops")

    results = match(first_free, broken, openings=1, workers=1, progress=False)
    view = replay(results.games)
    assert "Black: first_free. White: broken." in scene(view)["message"]
    assert "oops" in scene(view)["message"]
    assert scene(view)["status"] == "Black wins: White forfeited."
    press(view, "First")
    assert scene(view)["status"] == "Black to move."


def test_saving_an_opened_game_keeps_its_names_comment_and_true_result(tmp_path):
    board = with_files_open(play())
    club = b"(;FF[4]GM[4]SZ[15]PB[Ada]PW[Bo]RE[W+R]C[Club final];B[hh];W[ig])"
    upload(board, "club.sgf", club)
    saved = []
    for name, move in [("same", ""), ("longer", "a1"), ("new", "")]:
        click(board, move)
        if name == "new":
            press(board, "New game")
        control(board, "Name").value = name
        press(board, "Save")
        wait_for_message(board, f"Saved as {name}")
        [game] = load_games(tmp_path / f"{name}.sgf")
        saved.append((game.black, game.white, game.comment, game.claimed_result))
    assert saved == [
        ("Ada", "Bo", "Club final", "W+R"),
        ("Ada", "Bo", "Club final", None),
        ("", "", "", None),
    ]


@pytest.mark.parametrize(
    "data", [b"(;GM[1]SZ[19]KM[6.5]RU[Japanese];B[pd];W[dp])", b"z99 y77"]
)
def test_a_file_with_no_gomoku_in_it_leaves_the_game_alone(data):
    board = with_files_open(play(Game.from_moves("a1")))
    upload(board, "odd.sgf", data)
    assert scene(board)["tone"] == "problem"
    assert board.game.moves == [(14, 0)]
