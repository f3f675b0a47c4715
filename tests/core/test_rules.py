import pickle
import random

import pytest

from gomoku_lesson import BLACK, WHITE, Game, GomokuError, set_language, win_lines
from gomoku_lesson.core.rules import RULES


def wins_once_filled(game, line, color):
    """Fill the line, then measure the run that it lies in."""
    board = {(r, c): v for r, row in enumerate(game.board) for c, v in enumerate(row)}
    if any(board[point] not in (0, color) for point in line):
        return False
    (row, col), (next_row, next_col) = line[:2]
    run = "".join(
        "x" if point in line or board.get(point) == color else "."
        for i in range(-1, len(line) + 1)
        for point in [(row + i * (next_row - row), col + i * (next_col - col))]
    )
    six_wins = game.rule == "freestyle" or (game.rule, color) == ("renju", WHITE)
    return six_wins or run.count("x") == len(line)


@pytest.mark.parametrize(
    ("rule", "connect"), [*((rule, 5) for rule in RULES), ("standard", 3)]
)
def test_live_lines_against_brute_force(rule, connect):
    lines = [[*map(tuple, line)] for line in win_lines((7, 9), connect).tolist()]
    for seed in range(12):
        game = Game((7, 9), connect, rule)
        for point in random.Random(seed).sample(game.empty_points(), 2 * seed):
            if not game.is_over:
                game.play(point)
        for color in (BLACK, WHITE):
            assert game.live_lines(color) == [
                k for k, line in enumerate(lines) if wins_once_filled(game, line, color)
            ]


@pytest.mark.parametrize(("rule", "count"), [("freestyle", 20), ("standard", 15)])
def test_a_line_that_can_only_make_six_is_dead(rule, count):
    game = Game.from_moves("d8 a1 e8 a3 f8 a5 h8 a7 i8 a9", rule=rule)
    live = {*game.live_lines(BLACK), *game.live_lines(WHITE)}
    assert sum([7, 6] in win_lines()[k].tolist() for k in live) == count


@pytest.mark.parametrize("rule", RULES.values())
def test_a_rule_is_one_object_in_both_languages(rule):
    assert Game(rule=rule.name).rule is rule is pickle.loads(pickle.dumps(rule))
    assert rule.label.lower() == rule
    set_language("zh")
    assert not any(c.isascii() for c in rule.label + rule.explanation)


@pytest.mark.parametrize("name", ["caro", None, ["renju"]])
def test_an_unknown_rule_lists_the_known_ones(name):
    with pytest.raises(GomokuError, match=r'"freestyle".*"standard".*"renju"'):
        Game(rule=name)
