"""A game lives in the folder: whatever is pressed or run, there is a way back to it."""

import itertools
from pathlib import Path
from types import SimpleNamespace

import pytest

from gomoku_lesson import Game, load_games, play, replay, save_game
from gomoku_lesson.widgets.board import cell as cell_module
from gomoku_lesson.widgets.files import recent
from tests.widgets.helpers import (
    BLACK_WINS,
    choose,
    click,
    control,
    controls,
    first_free,
    press,
    scene,
    upload,
    wait_for_computer,
    with_files_open,
)

FOLDER = Path("recent-games")
RUNS = itertools.count()


def moves(text):
    return Game.from_moves(text).moves


def kept():
    """The moves of every file, read as any game file is."""
    return sorted(load_games(path)[0].moves for path in FOLDER.glob("*.sgf"))


def cards(view):
    return next((c for c in controls(view) if hasattr(c, "games")), None)


def pick(view, index=0):
    cards(view)._handle_custom_msg({"index": index}, [])


@pytest.fixture
def run_cell(monkeypatch):
    """Makes and shows boards as a cell does, in a kernel that remembers nothing."""

    def run(*makers, cell="a", notebook="00_play.ipynb"):
        request = {"metadata": {"cellId": cell}, "header": {"msg_id": next(RUNS)}}
        shell = SimpleNamespace(parent_header=request)
        monkeypatch.setattr(cell_module, "get_ipython", lambda: shell)
        monkeypatch.setenv("JPY_SESSION_NAME", notebook)
        recent.recent_games.cache_clear()
        boards = [make() for make in makers]
        for board in boards:
            board._repr_mimebundle_()
        return boards if len(boards) > 1 else boards[0]

    monkeypatch.setattr("gomoku_lesson.widgets.PictureBox._output", lambda box: None)
    return run


def test_a_game_is_kept_as_it_is_played_with_its_rule_and_seats():
    board = play(rule="standard", white="classic")
    click(board, "h8")
    wait_for_computer(board)
    with board.game.lock:
        [path] = FOLDER.iterdir()
    [record] = load_games(path)
    assert (record.moves, record.rule) == (board.game.moves, "standard")

    tomorrow = play()
    assert tomorrow.game.moves == []
    assert "A person – Classic" in cards(tomorrow).games[0]["lines"]
    pick(tomorrow)
    assert (tomorrow.game.moves, tomorrow.game.rule) == (record.moves, "standard")
    click(tomorrow, "a1")
    wait_for_computer(tomorrow)
    with tomorrow.game.lock:
        assert [len(game) for game in kept()] == [4]


def test_a_board_that_nobody_has_played_on_writes_nothing(tmp_path):
    play(Game.from_moves("h8 i9"))
    board = play(black=first_free)
    wait_for_computer(board)
    press(board, "New game")
    wait_for_computer(board)
    assert list(tmp_path.iterdir()) == []


REPLACEMENTS = {
    "New game": lambda board: press(board, "New game"),
    "Open": lambda board: press(with_files_open(board), "Open"),
    "Upload": lambda board: upload(with_files_open(board), "other.txt", b"c3"),
    "Game box": lambda board: setattr(control(board, "Game"), "value", 2),
    "Rule": lambda board: setattr(board._rule, "value", "renju"),
}


@pytest.mark.parametrize("folder", [".", None])
@pytest.mark.parametrize("how", REPLACEMENTS)
def test_nothing_replaces_a_game_for_good(how, folder, tmp_path):
    if (how, folder) == ("Open", None):
        how = "Upload"
    save_game(Game.from_moves("c3"), "other.sgf")
    board = with_files_open(play(folder=folder))
    upload(board, "two.sgf", b"(;GM[4]SZ[15];B[hh])(;GM[4]SZ[9];B[aa])")
    click(board, "a1 i8 a3 g9 a5 g10 a7 g8 a9")
    game = repr(board)
    REPLACEMENTS[how](board)
    assert repr(board) != game
    assert "Resume your last game" in cards(board).games[0]["lines"]
    pick(board)
    assert repr(board) == game
    REPLACEMENTS["New game"](board)
    click(board, "b2 b3")
    assert cards(board) is None
    control(board, "Recent games").value = True
    sizes = [len(card["stones"]) for card in cards(board).games]
    pick(board, sizes.index(10))
    assert repr(board) == game
    assert FOLDER.exists() == (folder is not None)


def test_new_game_keeps_the_old_one_when_the_computer_opens():
    board = play(black=first_free)
    for act in (lambda: click(board, "h8"), lambda: press(board, "New game")):
        wait_for_computer(board)
        act()
    wait_for_computer(board)
    pick(board)
    assert board.game.moves[:2] == [(0, 0), (7, 7)]


def test_a_game_played_on_from_a_replay_is_offered_again():
    view = replay(Game.from_moves(BLACK_WINS))
    control(view, "Move").value = 2
    press(view, "Play on from here")
    click(view, "o15 o14")
    press(view, "Back to the replay")
    assert "Recent games" in scene(view)["message"]
    press(view, "Play on from here")
    pick(view)
    assert view.game.moves == moves("h8 a1 o15 o14")


@pytest.mark.parametrize(
    ("undone", "games"),
    [
        (2, ["a1 b1 c1 d1 o15"]),
        (3, ["a1 b1 c1 d1 e1 f1", "a1 b1 c1 o15"]),
        (6, ["a1 b1 c1 d1 e1 f1", "o15"]),
    ],
)
def test_going_far_back_to_play_differently_keeps_both_games(undone, games):
    board = play()
    click(board, "a1 b1 c1 d1 e1 f1")
    for _move in range(undone):
        press(board, "Undo")
    click(board, "o15")
    assert kept() == sorted(map(moves, games))


def test_code_that_tries_many_moves_does_not_fill_the_folder():
    game = play().game
    for first, second in itertools.permutations(["a1", "b1", "c1", "d1"], 2):
        for point in (first, "h8", "h9", second):
            game.play(point)
        while game.moves:
            game.undo()
    assert len(kept()) == 1


def test_the_oldest_game_makes_way_but_never_a_file_of_the_learners(monkeypatch):
    monkeypatch.setattr(recent, "LIMIT", 3)
    FOLDER.mkdir()
    theirs = [FOLDER / "mine.sgf", FOLDER / "2020-01-01_000000.sgf"]
    for path in theirs:
        save_game(Game.from_moves("o15"), path)
    damaged = FOLDER / "2020-01-01_000001.sgf"
    damaged.write_bytes(b"\x00\x01")
    board = play()
    for point in ("a1", "b1", "c1", "d1", "e1"):
        click(board, point)
        press(board, "New game")
    damaged.unlink()
    assert kept() == sorted(map(moves, ["c1", "d1", "e1", "o15", "o15"]))


def test_a_kept_game_with_a_damaged_move_is_left_as_it_is():
    board = play()
    click(board, "h8")
    click(board, "i9")
    [path] = FOLDER.iterdir()
    assert recent.RecentGames(Path()).newest_first()
    path.write_bytes(path.read_bytes().replace(b"B[hh]", b"B[?]"))
    assert not recent.RecentGames(Path()).newest_first()


def test_a_file_that_someone_else_has_changed_is_not_written_over():
    board = play()
    click(board, "h8")
    [path] = FOLDER.iterdir()
    save_game(Game.from_moves("a1"), path, overwrite=True)
    click(board, "i9")
    assert kept() == [moves("h8 i9"), moves("a1")]


def test_a_folder_that_cannot_be_written_costs_only_a_notice():
    FOLDER.write_text("in the way", encoding="utf-8")
    board = play()
    click(board, "h8")
    assert "cannot be kept" in scene(board)["message"]
    click(board, "i9")
    press(board, "New game")
    pick(board)
    FOLDER.unlink()
    click(board, "j10")
    assert scene(board)["message"] == ""
    assert kept() == [moves("h8 i9 j10")]


def test_running_a_cell_again_gives_each_board_its_own_game_back(run_cell):
    first, second = run_cell(play, play)
    click(first, "h8 i9")
    click(second, "a1")
    choose(second, "Black", "Classic")
    assert run_cell(play, cell="b").game.moves == []
    assert run_cell(play, notebook="06.ipynb").game.moves == []
    for _again in range(2):
        first, second = run_cell(play, play)
        assert (first.game.moves, second.game.moves) == (moves("h8 i9"), moves("a1"))
        assert control(second, "Black").label == "Classic"
    assert len(kept()) == 2
    press(first, "New game")
    assert run_cell(play).game.moves == []


def test_a_cell_with_other_settings_starts_afresh_and_offers_the_game(run_cell):
    click(run_cell(play), "h8")
    board = run_cell(lambda: play(size=9))
    assert board.game.moves == []
    pick(board)
    assert (board.game.size, board.game.moves) == ((15, 15), moves("h8"))


def test_a_cell_that_gives_a_position_goes_on_or_starts_again(run_cell):
    def lesson():
        lesson.game = Game.from_moves("h8 a1 i8 a3 j8 a5 k8 a7")
        return play(lesson.game, referee=lambda *move: False)

    click(run_cell(lesson), "l8 b1")  # the referee overlooks the five
    for _again in range(2):
        board = run_cell(lesson)
        assert board.game is lesson.game
        assert (len(board.game.moves), board.game.is_over) == (10, False)
    assert len(kept()) == 1
    pick(board)
    assert len(board.game.moves) == len(run_cell(lesson).game.moves) == 8


def test_a_position_that_was_cleared_once_is_still_taken_up_later(run_cell):
    def lesson():
        return play(Game.from_moves("h8"))

    press(run_cell(lesson), "New game")
    click(run_cell(lesson), "i9")
    assert run_cell(lesson).game.moves == moves("h8 i9")


def test_browsing_a_file_pushes_no_game_out_and_outlasts_the_cell(run_cell):
    board = with_files_open(run_cell(play))
    click(board, "o15")
    upload(board, "many.sgf", b"".join(b"(;GM[4];B[%co])" % col for col in b"abcd"))
    for number in (2, 3, 4):
        control(board, "Game").value = number
    assert kept() == [moves("o15"), moves("d1")]
    assert cards(board).games[0]["stones"] == [[0, 14, 1, 1]]
    assert run_cell(play).game.moves == moves("d1")


def test_a_game_in_a_variable_stays_one_game_through_a_restart(run_cell):
    game = Game()
    for point in ("h8", "i9"):
        click(run_cell(lambda: play(game)), point)
    assert kept() == [moves("h8 i9")]
    assert run_cell(lambda: play(Game())).game.moves == moves("h8 i9")


def test_code_that_plays_on_a_board_always_finds_it_empty(run_cell):
    for _again in range(2):
        board = run_cell(play)
        assert board.game.moves == []
        board.game.play("h8")
        click(board, "i9")


def test_a_script_gets_an_empty_board_from_every_call():
    for _again in range(2):
        board = play()
        board._repr_mimebundle_()
        assert board.game.moves == []
        click(board, "h8")


def test_two_kernels_on_one_game_each_keep_their_own_moves(run_cell):
    here = run_cell(play)
    click(here, "h8")
    there = run_cell(play)
    click(there, "a1")
    click(here, "o15")
    click(there, "a2")
    assert kept() == [moves("h8 o15"), moves("h8 a1 a2")]


def test_a_player_function_that_is_not_here_gives_its_seat_to_a_person():
    click(board := play(white=first_free), "h8")
    wait_for_computer(board)
    with board.game.lock:
        other = play()
    pick(other)
    assert "no player “first_free”" in scene(other)["message"]
    assert control(other, "White").label == "A person"
