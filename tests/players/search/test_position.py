import pytest

from gomoku_lesson import Game
from gomoku_lesson.core.points import opponent, to_point
from gomoku_lesson.players.search import shapes, threats
from gomoku_lesson.players.search.position import Position, cells_with
from tests.players.brute_force import RULES, fives, random_position, white_to_move


def points(position, cells):
    return sorted(map(position.grid.point, cells))


@pytest.mark.parametrize(
    ("row", "exact", "shape"),
    [
        ("XX?XX", False, shapes.FIVE),
        ("XXX?XX", False, shapes.FIVE),
        ("XXX?XX", True, shapes.OVERLINE),
        (".XXX?.", False, shapes.OPEN_FOUR),
        ("X.XXX?.", True, shapes.FOUR),
        ("X.X?X.X", False, shapes.OPEN_FOUR),
        ("OXXX?.", False, shapes.FOUR),
        ("..XX?..", False, shapes.WIDE_THREE),
        (".X.X?.", False, shapes.OPEN_THREE),
        ("O.XX?.O", False, shapes.THREE),
        ("X..X?..X", False, shapes.THREE),
        (".X..?.", False, shapes.OPEN_TWO),
        ("OXXX?O", False, shapes.NOTHING),
    ],
)
def test_shapes(row, exact, shape):
    stones = bytes({"X": 1, "O": 2}.get(char, 0) for char in row)
    pattern = shapes.pattern_at(stones, row.index("?"), 1, 5, exact)
    assert pattern // shapes.ROOMS == shape


@pytest.mark.parametrize(
    ("size", "connect", "rule"),
    [
        *((8, 5, rule) for rule in RULES),
        ((3, 9), 4, "standard"),
        ((9, 3), 3, "freestyle"),
    ],
)
def test_threats_agree_with_trying_every_point(size, connect, rule):
    for seed in range(8):
        game = random_position(seed, size, 4 * connect + seed, connect, rule, calm=True)
        position = Position.of(Game(size, connect, rule))
        for move in game.moves:
            position = position.play(position.grid.cell(move))
        assert position.digits == Position.of(game).digits
        assert position.patterns == Position.of(game).patterns
        forbidden = cells_with(position.mine, [threats.FORBIDDEN])
        assert points(position, forbidden) == game.forbidden_points()
        for cell in position.allowed_cells():
            game.play(position.grid.point(cell))
            expected = fives(game, position.color, position.grid.point(cell))
            game.undo()
            assert (
                points(position, position.fives_after(cell, position.color)) == expected
            )
            assert (position.mine[cell] in threats.FOURS) == bool(expected)
            assert (position.mine[cell] == threats.OPEN_FOUR) == (len(expected) > 1)


@pytest.mark.parametrize("rule", ["freestyle", "standard"])
def test_blocks_are_exactly_the_moves_that_leave_no_open_four(rule):
    checked = 0
    for seed in range(60):
        position = Position.of(random_position(seed, 8, 24, rule=rule, calm=True))
        if threats.OPEN_FOUR in position.theirs:
            checked += 1
            assert position.blocks() == [
                cell
                for cell in position.allowed_cells()
                if threats.OPEN_FOUR not in position.play(cell).mine
            ]
    assert checked > 10


def test_a_split_three_has_three_blocks():
    position = Position.of(white_to_move("f8 h8 i8", "a1"))
    assert points(position, position.blocks()) == [
        to_point(p) for p in ("e8", "g8", "j8")
    ]
    assert position.after_pass().color == opponent(position.color)
