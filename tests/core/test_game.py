import copy
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gomoku_lesson import BLACK, WHITE, Game, GomokuError, set_language, wins_array
from gomoku_lesson.core import errors
from tests.core.brute_force import runs_through, sizes

WON = "h8 h9 i8 i9 j8 j9 k8 k9 l8"


def state(game):
    counts = game.counts(BLACK), game.counts(WHITE)
    return game.board.tolist(), game.moves, game.to_move, game.outcome, counts


@given(
    sizes(),
    st.sampled_from(["freestyle", "standard"]),
    st.randoms(use_true_random=True),
)
def test_random_games_against_brute_force_and_back_again(size, rule, chance):
    shape, connect = size
    game, wins = Game(shape, connect, rule), wins_array(shape, connect)
    points, history = list(product(*map(range, shape))), []
    for number, point in enumerate(chance.sample(points, len(points)), start=1):
        history.append(state(game))
        color = game.to_move
        game.play(point)
        runs = list(runs_through(game.board.tolist(), *point))
        won = connect in runs or (rule == "freestyle" and max(runs) > connect)
        assert game.winner == (color if won else None)
        assert game.is_over == (won or number == len(points))
        assert game.counts(color) == wins[game.board == color].sum(axis=0).tolist()
        if won:
            assert point in game.winning_line
            assert [game.board[p] for p in game.winning_line] == [color] * connect
            break
    assert str(Game.from_diagram(str(game))) == str(game)
    for earlier in reversed(history):
        game.undo()
        assert state(game) == earlier


@pytest.mark.parametrize(
    ("point", "error"),
    [
        ((7, 7), errors.OccupiedError),
        ("H8", errors.OccupiedError),
        ((-1, 0), errors.OffBoardError),
        ((0, 15), errors.OffBoardError),
        ("p1", errors.OffBoardError),
        ("a0", errors.OffBoardError),
        ("8h", errors.NotationError),
        ("", errors.NotationError),
        (None, errors.NotationError),
        (7, errors.NotationError),
        ((1.0, 2.0), errors.NotationError),
        ((True, False), errors.NotationError),
        ((1, 2, 3), errors.NotationError),
        ({1, 2}, errors.NotationError),
    ],
)
def test_a_refused_move_changes_nothing(point, error):
    game = Game.from_moves("h8")
    before = state(game)
    with pytest.raises(error):
        game.play(point)
    assert state(game) == before


def test_nothing_is_played_after_the_end_or_undone_before_the_start():
    game = Game.from_moves(WON)
    with pytest.raises(errors.GameOverError, match="Black wins"):
        game.play("a1")
    with pytest.raises(errors.NothingToUndoError):
        Game.from_stones("h8", "i9").undo()


@pytest.mark.parametrize(
    "moves",
    [
        "h8 i9 j10",
        "h8i9j10",
        "H8, I9;\r\nJ10\n",
        "1. h8 i9 2. j10",
        "Ｈ８，ｉ９、ｊ１０",
        [(7, 7), "i9", [5, 9]],
        np.array([(7, 7), (6, 8), (5, 9)]),
    ],
)
def test_moves_as_people_type_them(moves):
    assert repr(Game.from_moves(moves).moves) == "[(7, 7), (6, 8), (5, 9)]"


@pytest.mark.parametrize(
    ("moves", "cause"),
    [("h8 ?? i9", "move 2"), ("h8 i9 h8", "Move 3"), ("h8 9", "move 2")],
)
def test_a_bad_move_in_a_list_is_named(moves, cause):
    with pytest.raises(errors.GomokuError, match=cause):
        Game.from_moves(moves)


@pytest.mark.parametrize(
    ("rule", "color", "winner"),
    [
        ("freestyle", BLACK, BLACK),
        ("standard", BLACK, None),
        ("standard", WHITE, None),
        ("renju", BLACK, WHITE),
        ("renju", WHITE, WHITE),
    ],
)
def test_an_overline_under_each_rule(rule, color, winner):
    stones = ["b5 c5 d5 f5 g5", ""][:: 1 if color == BLACK else -1]
    game = Game.from_stones(*stones, to_move=color, rule=rule)
    game.play("e5")
    assert game.winner == winner
    assert Game.from_diagram(str(game)).winner == winner
    game.undo()
    assert not game.is_over


def test_two_passes_are_a_draw():
    game = Game.from_moves("h8 pass pass")
    assert (game.is_over, game.winner, game.moves) == (True, None, [(7, 7), None, None])
    game.undo()
    assert (game.is_over, game.to_move) == (False, BLACK)


def test_set_up_positions():
    assert Game.from_stones("a1 a2 a3 a4 a5", []).winner == BLACK
    with pytest.raises(errors.RuleError, match="both"):
        Game.from_stones("a1 a2 a3 a4 a5", "b1 b2 b3 b4 b5")
    with pytest.raises(errors.OccupiedError):
        Game.from_stones("a1", "a1")
    with pytest.raises(errors.RuleError, match="freestyle"):
        Game(rule="gomoku")


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("to_move", [BLACK, WHITE])
@pytest.mark.parametrize("black", ["x26", "x26 o3 a1"])
def test_a_diagram_keeps_everything_in_any_language(language, to_move, black):
    game = Game.from_stones(black, "b2", to_move, size=26, connect=6, rule="standard")
    set_language(language)
    text = str(game)
    set_language("en")
    assert str(Game.from_diagram(text.replace("\n", "\r\n"))) == str(game)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("...\n.Q.\n...", "holds 'q'"),
        ("...\n..\n...", "has 2 points"),
        ("...\n...\nBW.\n...", "holds 'b'"),
        ("hello", "no rows"),
    ],
)
def test_bad_diagrams(text, cause):
    with pytest.raises(errors.NotationError, match=cause):
        Game.from_diagram(text)


@pytest.mark.parametrize(
    "clone", [Game.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_copies_are_separate_and_unwatched(clone):
    game, calls = Game.from_stones("a1", "b2", WHITE), []
    game.watch(lambda: calls.append(game.moves))
    game.play("h8")
    twin = clone(game)
    assert state(twin) == state(game)
    twin.undo()
    assert calls == [game.moves] == [[(7, 7)]]


def test_the_board_cannot_be_changed_from_outside():
    game = Game()
    game.moves.append((0, 0))
    with pytest.raises(ValueError, match="read-only"):
        game.board[0][0] = BLACK
    assert state(game) == state(Game())


def test_moves_from_two_threads_leave_one_true_game():
    game = Game(26, 26)

    def fill():
        for point in product(range(26), repeat=2):
            with suppress(errors.GomokuError):
                game.play(point)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor() as pool:
            for job in [pool.submit(fill), pool.submit(fill)]:
                job.result()
    finally:
        sys.setswitchinterval(interval)
    assert state(game) == state(Game.from_moves(game.moves, 26, 26))


def test_the_rules_load_no_drawing_or_widgets():
    code = "import sys, gomoku_lesson as g; g.Game().play('h8'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"matplotlib", "ipywidgets", "anywidget", "IPython"} & set(loaded)


def test_a_number_too_long_to_print_is_still_bad_input():
    huge = 10**5000
    for mistake in (
        lambda: Game().play((huge, 0)),
        lambda: Game(huge),
        lambda: Game(9, huge),
    ):
        with pytest.raises(GomokuError):
            mistake()
