import json
import random
from pathlib import Path

import pytest

from gomoku_lesson import BLACK, WHITE, Game
from gomoku_lesson.core.points import point_name
from gomoku_lesson.core.renju import why_forbidden

# Labelled by programs: Rapfi, the renju package and a third checker agree on every
# point. In the first 14, a double-three test without recursion goes wrong.
LINES = Path(__file__).with_name("renju_positions.jsonl").read_text("utf-8")
POSITIONS = [json.loads(line) for line in LINES.splitlines()]


def forbidden(game):
    points = game.forbidden_points()
    return {point_name(point, game.size): game.why_forbidden(point) for point in points}


@pytest.mark.parametrize("position", POSITIONS, ids=range(len(POSITIONS)))
def test_labelled_positions(position):
    game = Game.from_stones(position["black"], position["white"], rule="renju")
    assert forbidden(game) == position["forbidden"]


@pytest.mark.parametrize(
    ("black", "white", "verdict"),
    [
        ("f8 g8 h6 h7", "", "double_three"),
        ("e8 g8 h5 h6", "", "double_three"),  # threes with gaps count
        ("f8 g8 h6 h7", "e8", None),  # a blocked three is no three
        ("f8 g8 h6 h7", "d8 j8", None),  # no room for a straight four
        ("f8 g8 h6 h7 c8 k8", "", None),  # either straight four would end in six
        ("e8 f8 g8 h6 h7", "", None),  # a four and a three is how Black wins
        ("e8 f8 g8 h5 h6 h7", "d8 h4", "double_four"),
        ("e8 g8 i8 k8", "", "double_four"),  # X.XXX.X
        ("e8 f8 i8 k8 l8", "", "double_four"),  # XX.XX.XX
        ("e8 f8 g8", "", None),  # a straight four is one four
        ("e8 f8 g8 i8 j8", "", "overline"),
        ("e8 f8 g8 i8 j8 h4 h5 h6 h7", "", None),  # five beats forbidden
    ],
)
def test_black_at_h8(black, white, verdict):
    game = Game.from_stones(black, white, rule="renju")
    assert game.why_forbidden("h8") == why_forbidden(game.board, (7, 7)) == verdict


def test_a_forbidden_move_loses_and_can_be_undone():
    game = Game.from_moves("f8 a1 g8 a3 h6 a5 h7 a7 h8", rule="renju")
    assert (game.winner, game.outcome.reason) == (WHITE, "double_three")
    game.undo()
    assert (game.is_over, forbidden(game)) == (False, {"h8": "double_three"})


@pytest.mark.parametrize(
    ("rule", "winners"),
    [
        ("freestyle", [BLACK, WHITE]),
        ("standard", [None, None]),
        ("renju", [WHITE, WHITE]),
    ],
)
def test_six_in_a_row_under_each_rule(rule, winners):
    five = "e8 f8 g8 i8 j8"
    games = [
        Game.from_stones(five, "", BLACK, rule=rule),
        Game.from_stones("", five, WHITE, rule=rule),
    ]
    assert games[1].forbidden_points() == []
    for game in games:
        game.play("h8")
    assert [game.winner for game in games] == winners


def test_the_shortcut_misses_no_point_and_a_turned_board_agrees():
    chance, found = random.Random(5), 0
    for _position in range(100):
        stones = chance.sample(Game((7, 10)).empty_points(), 26)
        game = Game.from_stones(stones[:22], stones[22:], size=(7, 10), rule="renju")
        if not game.is_over:
            turned = game.board[::-1].T.tolist()
            empty = game.empty_points()
            slowly = [(r, c) for r, c in empty if why_forbidden(turned, (c, 6 - r))]
            assert game.forbidden_points() == slowly
            found += len(slowly)
    assert found > 100
