import sys
import threading
from contextlib import suppress

import numpy as np
import pytest

from gomoku_lesson import BLACK, Game, is_win, my
from gomoku_lesson.running import Limits
from gomoku_lesson.widgets import play, replay
from gomoku_lesson.widgets.board import learner_referee, live_game
from tests.widgets.helpers import (
    BLACK_WINS,
    click,
    first_free,
    press,
    scene,
    wait_for_computer,
    wait_for_message,
)


def divides_by_zero(*arguments):
    return 1 / 0


def endless(started, ended):
    def loop(*arguments):
        try:
            started.set()
            while True:
                with suppress(Exception):
                    sum(range(100))
        finally:
            ended.set()

    return loop


@pytest.mark.parametrize(
    ("player", "said"),
    [
        (divides_by_zero, "ZeroDivisionError: division by zero"),
        (divides_by_zero, "return 1 / 0"),
        (lambda game: sys.exit(), "SystemExit"),
        (lambda: (0, 0), "TypeError"),
        (lambda game: None, "None is not a point"),
        (lambda game: (1.5, 2), "is not a point"),
        (lambda game: (-1, 0), "off the board"),
        (lambda game: (7, 7), "holds a stone"),
        (lambda game: game.board.fill(0), "read-only"),
    ],
)
def test_a_broken_player_is_reported_and_the_game_goes_on(player, said):
    board = play(white=player)
    click(board, "h8")
    wait_for_computer(board)
    assert said in scene(board)["message"]
    assert board.game.moves == [(7, 7)]
    click(board, "i9")
    assert board.game.moves == [(7, 7), (6, 8)]


def test_a_player_that_changes_its_game_changes_only_a_copy():
    def meddler(game):
        game.undo()
        return np.array([0, 0])

    board = play(white=meddler)
    click(board, "h8")
    wait_for_computer(board)
    assert board.game.moves == [(7, 7), (0, 0)]
    assert "changed its copy" in scene(board)["message"]


def test_an_endless_player_can_be_stopped_for_good(monkeypatch):
    monkeypatch.setattr(live_game, "SLOW_SECONDS", 0.02)
    started, ended = threading.Event(), threading.Event()
    board = play(white=endless(started, ended))
    click(board, "h8")
    wait_for_message(board, "has not answered yet")
    assert started.wait(30)
    press(board, "Stop the computer")
    assert ended.wait(30)
    click(board, "i9")
    assert len(board.game.moves) == 2


def test_a_right_referee_gets_lists_and_draws_no_remark():
    seen = []

    def check(board, row, col, color):
        seen.append((type(board), type(board[0]), board[row][col] == color))
        return np.bool_(is_win(board, row, col, color))

    board = play(referee=check)
    click(board, BLACK_WINS)
    assert seen == [(list, list, True)] * 9
    assert board.game.winner == BLACK
    assert len(board.game.winning_line) == 5
    assert scene(board)["message"] == ""


def test_an_eager_referee_ends_the_game_even_from_a_cell():
    game = Game()
    board = play(game, referee=lambda board, row, col, color: row == 0)
    game.play("a15")
    assert game.winner == BLACK
    assert "see no win there" in scene(board)["message"]
    assert replay(game).game.winner == BLACK
    press(board, "Undo")
    assert not game.is_over


def test_a_blind_referee_lets_the_game_run_past_five():
    board = play(Game.from_moves(BLACK_WINS[:-3]), referee=lambda *move: False)
    click(board, "l8")
    assert "rules say that it is a win" in scene(board)["message"]
    click(board, "a9")
    assert (len(board.game.moves), board.game.is_over) == (10, False)
    assert len(replay(board).game.moves) == 10
    press(board, "Hint")
    wait_for_message(board, "by them the game is already over")


def test_a_blind_referee_gets_a_draw_on_a_full_board():
    players = {"black": first_free, "white": first_free}
    board = play(size=3, connect=3, referee=lambda *move: False, **players)
    wait_for_computer(board)
    assert board.game.outcome.reason == "full"


def test_a_remark_on_a_persons_move_outlasts_the_computers_reply():
    board = play(white=first_free, referee=lambda board, row, *rest: row and 1 / 0)
    click(board, "h8")
    wait_for_computer(board)
    assert len(board.game.moves) == 2
    assert "ZeroDivisionError" in scene(board)["message"]


@pytest.mark.parametrize(
    ("check", "said"),
    [
        (divides_by_zero, "return 1 / 0"),
        (lambda board: True, "TypeError"),
        (lambda *move: "yes", "returned 'yes'"),
        (lambda *move: np.ones(2, bool), "returned array"),
    ],
)
def test_the_rules_stand_in_for_a_broken_referee(check, said):
    board = play(Game.from_moves(BLACK_WINS[:-3]), referee=check)
    click(board, "l8")
    assert said in scene(board)["message"]
    assert "built-in rules judged" in scene(board)["message"]
    assert board.game.winner == BLACK


def test_a_referee_that_changes_its_board_changes_only_a_copy():
    board = play(referee=lambda board, *move: bool(board.clear()))
    click(board, "h8")
    assert board.game.board[7][7] == BLACK
    assert "changed its copy" in scene(board)["message"]


def test_an_endless_referee_is_stopped(monkeypatch):
    monkeypatch.setattr(learner_referee, "LIMITS", Limits(turns=100))
    ended = threading.Event()
    board = play(referee=endless(threading.Event(), ended))
    click(board, "h8")
    assert "did not answer" in scene(board)["message"]
    assert board.game.moves == [(7, 7)]
    assert ended.wait(30)


def test_the_board_says_whose_referee_judged_each_move():
    def corner_wins(board, row, col, color):
        return (row, col) == (0, 0) or 1 // col == 2

    board, said = play(referee=corner_wins, labels="index"), []
    for move in ("", "h8", "a1", "a15"):
        click(board, move)
        said.append(scene(board)["referee"].splitlines())
    assert {lines[0] for lines in said} == {"Referee: your corner_wins."}
    assert [lines[1:] for lines in said] == [
        [],
        ["It judged (7, 7): no win."],
        ["It could not judge (14, 0)."],
        ["It judged (0, 0): Black wins."],
    ]
    assert scene(play())["referee"] == ""


def test_the_board_says_when_the_courses_referee_stands_in():
    board = play(referee=my.is_win)
    assert "the course's is_win, standing in" in scene(board)["referee"]


def test_a_games_own_referee_judges_on_a_board_too():
    def always(board, row, col, color):
        return True

    game = Game(referee=always)
    play(game, referee=lambda *move: False)
    board = play(game)
    click(board, "h8")
    assert game.is_over
    assert "your always" in scene(board)["referee"]
    board.close()
    assert game.referee is always
