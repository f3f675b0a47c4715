import copy
import pickle
from functools import partial

import pytest

from gomoku_lesson import BLACK, WHITE, Game, GomokuError, is_win

FIVE = "h8 a1 i8 a2 j8 a3 k8 a4 l8"


def blind(board, row, col, color):
    return False


def refereed(moves, referee, **options):
    game = Game(referee=referee, **options)
    for move in moves.split():
        game.play(move)
    return game


def pickled(game):
    return pickle.loads(pickle.dumps(game))


def test_a_right_referee_changes_nothing():
    game = refereed(FIVE, is_win)
    assert (game.outcome, game.overruled) == (Game.from_moves(FIVE).outcome, {})


def test_it_sees_the_new_stone_on_a_board_of_its_own():
    seen = []

    def vandal(board, row, col, color):
        seen.append((board[row][col], color))
        board[0][0] = WHITE

    game = refereed(FIVE, vandal)
    assert seen[:2] == [(BLACK, BLACK), (WHITE, WHITE)]
    assert (game.board[0][0], game.winner) == (0, BLACK)  # None left it to the rule


@pytest.mark.parametrize("twin", [Game.copy, copy.copy, copy.deepcopy, pickled])
def test_an_overlooked_five_survives(twin):
    game = twin(refereed(FIVE + " a9", blind))
    assert (len(game.moves), game.is_over, game.overruled) == (10, False, {9: False})
    assert game.referee is blind


def test_a_copy_does_not_ask_again():
    answers = [False, False, True]
    game = refereed("h8 a1 i8", lambda *move: answers.pop(0))
    assert (game.copy().winner, game.copy().winning_line) == (BLACK, None)
    assert (game.copy(2).is_over, game.copy(2).overruled) == (False, {})


def test_pickle_keeps_the_verdicts_of_a_referee_that_it_cannot_keep(monkeypatch):
    game = pickled(refereed(FIVE, lambda *move: False))
    assert (game.is_over, game.referee) == (False, None)
    game.referee = partial(is_win, game)  # an object that leads back to its game
    assert pickled(game).referee is None
    data = pickle.dumps(refereed(FIVE, blind))
    monkeypatch.delitem(globals(), "blind")  # as in tomorrow's kernel
    assert pickle.loads(data).overruled == {9: False}


def test_undo_forgets_the_verdict():
    game = refereed(FIVE, blind)
    game.undo()
    game.referee = None
    game.play("l8")
    assert (game.winner, game.overruled) == (BLACK, {})


def test_a_forbidden_move_still_loses():
    game = refereed("f8 a1 g8 a3 h6 a5 h7 a7 h8", blind, rule="renju")
    assert (game.winner, game.outcome.reason) == (WHITE, "double_three")


def test_an_error_in_the_referee_changes_nothing():
    game = Game(referee=lambda *move: 1 // 0)
    with pytest.raises(ZeroDivisionError):
        game.play("h8")
    assert (game.moves, game.board.any(), game.to_move) == ([], False, BLACK)


def test_only_a_function_can_referee():
    with pytest.raises(GomokuError, match="without brackets"):
        Game(referee=True)
