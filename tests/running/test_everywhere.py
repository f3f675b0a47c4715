"""One function gets one verdict, in a check, on the board and in a match."""

import numpy as np
import pytest

from gomoku_lesson import BLACK, Game, check, is_win, play, set_language
from gomoku_lesson.language import _
from gomoku_lesson.players import match
from gomoku_lesson.running.problems import WORDS
from tests.bare_python import run_bare
from tests.exercises.answer_bank import answers
from tests.running.unruly import written
from tests.widgets.helpers import BLACK_WINS, scene, wait_for_computer

QUICK = {"openings": 1, "size": 7, "workers": 1, "progress": False}


def said_by_a_referee(function):
    board = play(referee=function, folder=None)
    board.game.play("h8")
    return scene(board)["message"]


def said_by_a_player(function):
    board = play(black=function, folder=None)
    wait_for_computer(board)
    return scene(board)["message"]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return [][3]", "IndexError: list index out of range"),
        ("input()", WORDS["input"]),
        ("exit()", WORDS["SystemExit"]),
        ("return f()", WORDS["RecursionError"]),
        ("while True: pass", WORDS["endless"]),
    ],
)
def test_the_same_words_and_the_same_line(body, words, language, monkeypatch):
    monkeypatch.setattr("gomoku_lesson.widgets.board.live_game.PAUSE_SECONDS", 0)
    set_language(language)
    function, is_endless = written(body), words == WORDS["endless"]
    results = match(function, "classic", **QUICK, move_limit=0.2 if is_endless else 30)
    messages = [
        check("careful_player", function).message,
        said_by_a_referee(function),
        results.games[0].forfeit,
    ]
    if not is_endless:  # for that, the board has its Stop button
        messages.append(said_by_a_player(function))
    place = _("Line {number}, in {function}").format(number=2, function="f")
    for message in messages:
        assert _(words) in message
        assert f"{place}: {body}" in message


def none_for_no(board, row, col, color):
    return 5 if is_win(board, row, col, color) else None


def by_pair(board, row, col, color):
    return board[row, col] == color and is_win(board, row, col, color)


def blind_to_lists(board, row, col, color):
    return np.any(board == color) and is_win(board, row, col, color)


RIGHT = [a.function() for a in answers("right") if a.exercise == "is_win"]


@pytest.mark.parametrize("function", [none_for_no, by_pair, blind_to_lists])
def test_these_ways_of_answering_pass_the_check(function):
    assert check("is_win", function).passed


@pytest.mark.parametrize("function", [none_for_no, by_pair, blind_to_lists, *RIGHT])
def test_whatever_passes_the_check_can_referee(function):
    board = play(Game.from_moves(BLACK_WINS[:-6]), referee=function, folder=None)
    for move in BLACK_WINS.split()[-2:]:
        board.game.play(move)
        assert scene(board)["message"] == ""
    assert board.game.winner == BLACK


def test_a_wrong_referee_for_arrays_is_blamed_for_its_own_mistake():
    message = said_by_a_referee(written("return given[0][0, 99]"))
    assert "IndexError" in message
    assert "TypeError" not in message


def test_all_of_it_with_no_threads_processes_or_psutil(tmp_path):
    printed = run_bare(
        """
        import asyncio
        from gomoku_lesson import GomokuError, check, play
        from gomoku_lesson.players import Engine, round_robin, match
        from gomoku_lesson.widgets.board import live_game
        from tests.running.unruly import ENDLESS, written
        from tests.widgets.helpers import click, first_free, press, scene

        endless = written(ENDLESS[4])
        assert check("make_board", lambda r, c: [[0] * c for _ in range(r)]).passed
        assert check("make_board", endless).mistake == "endless_loop"

        players = ["classic", first_free, endless]
        sys.stderr = sys.stdout  # for the progress bar
        results = round_robin(players, openings=1, size=7, move_limit=0.5)
        sys.stderr = sys.__stderr__
        assert [each.wins for each in results.standings] == [4, 2, 0]
        assert {game.loser for game in results.games if game.forfeit} == {"f"}
        try:
            match(Engine([sys.executable]), "classic", progress=False)
        except GomokuError as error:
            print(error)

        board = play(white="classic", referee=endless)
        click(board, "h8")
        assert len(board.game.moves) == 2 and "never ends" in scene(board)["message"]
        press(board, "Hint")
        assert scene(board)["rings"]
        assert play(size=9, black="classic", white="classic").game.is_over
        live_game.UNSTOPPABLE_SECONDS = 0.2
        assert "never ends" in scene(play(black=endless))["message"]

        async def in_a_kernel():
            board = play(white="classic")
            click(board, "h8")
            assert scene(board)["thinking"] and len(board.game.moves) == 1
            while len(board.game.moves) < 2:
                await asyncio.sleep(0.01)

        asyncio.new_event_loop().run_until_complete(in_a_kernel())
        """,
        cwd=tmp_path,
    )
    assert "cannot start an outside engine" in printed
    assert "Warning" not in printed
