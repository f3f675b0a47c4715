"""The checks of the cube project."""

from typing import Any

from gomoku_lesson.core.points import BLACK, EMPTY, WHITE
from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises import readers
from gomoku_lesson.exercises.dice import Dice
from gomoku_lesson.exercises.exercise import Exercise, Mistake, Trial
from gomoku_lesson.language import N_

_REPEATED = Mistake(
    "direction_repeated",
    "You have a direction twice. A step and its opposite are the same direction.",
)
_CORNER = (0, 0, 0)
_SMALL = [[[1, 1], [0, 0]], [[2, 0], [0, 0]]]
_LINES = [  # Four of the lines through that corner, and one other.
    *(
        [(step * floor, step * row, step * col) for step in range(4)]
        for floor, row, col in [(0, 0, 1), (0, 1, 0), (1, 1, 0), (1, 1, 1)]
    ),
    [(3, 1, col) for col in range(4)],
]


def _triples(value: Any) -> list[tuple[int, ...]]:
    return sorted(
        tuple(map(readers.number, readers.items(x))) for x in readers.items(value)
    )


def _directions(value: Any) -> list[tuple[int, ...]]:
    """A step and its opposite count as the same."""
    return sorted(max(step, tuple(-d for d in step)) for step in _triples(value))


def _repeats(trials: list[Trial]) -> list[Mistake]:
    steps = trials[0].got.value or []
    return [_REPEATED] if len(set(steps)) < len(steps) else []


def _position(dice: Dice) -> tuple[Any, ...]:
    side, stones = range(4), [EMPTY, BLACK, WHITE]
    cube = [[[dice.pick(stones) for _col in side] for _row in side] for _floor in side]
    return cube, dice.several(_LINES, 1, 3), dice.pick([BLACK, WHITE])


def _counters(dice: Dice) -> tuple[Any, ...]:
    lines = dice.shuffled(_LINES)[: dice.roll(1, 5)]
    mine = [dice.pick([0, 0, 1, 2, 3]) for _line in lines]
    return _CORNER, lines, mine, [dice.roll(0, 3 - count) for count in mine]


CUBE_DIRECTIONS = Exercise(
    "cube_directions",
    cases=lambda: [()],
    read=_directions,
    mistakes=[_REPEATED.edit(" and opposite not in directions", "")],
    detect=_repeats,
    hints=[
        N_("Three loops over -1, 0 and 1 give 27 steps. One of them does not move."),
        N_("Add a step only if its opposite is not in your list yet."),
    ],
)
CUBE_LINES = Exercise(
    "cube_lines",
    cases=lambda: [(2,), (3,), (4,)],
    read=lambda value: sorted(map(_triples, readers.items(value))),
    mistakes=[],
    hints=[
        N_("A line is a start and a direction. Try every direction from every start."),
        N_("Keep a line only if all three numbers of every point are inside the cube."),
    ],
)
CUBE_COUNTS = Exercise(
    "cube_counts",
    cases=lambda: [
        (_SMALL, [[_CORNER, (0, 0, 1)], [_CORNER, (1, 0, 0)]], BLACK),
        (_SMALL, [[(0, 1, 0), (1, 0, 0)], [(0, 0, 1), (1, 0, 1)]], WHITE),
    ],
    random_case=_position,
    read=readers.fractions,
    mistakes=[m.ANY_COLOR.edit("== color", "!= 0")],
    hints=[
        N_("You need one loop over the lines, and one over the points of a line."),
        N_("Start a new count for each line, and add it to your list afterwards."),
    ],
)
CUBE_SCORE = Exercise(
    "cube_score",
    cases=lambda: [
        (_CORNER, _LINES[:2], [2, 0], [0, 0]),
        (_CORNER, _LINES[3:], [0, 2], [3, 0]),
        ((3, 1, 2), _LINES[3:], [1, 3], [0, 0]),
    ],
    random_case=_counters,
    read=readers.number,
    mistakes=[],
    hints=[
        N_("Loop over k. `point in lines[k]` tells if line k goes through the point."),
        N_("Test each row of the table by itself. An empty line scores in both."),
    ],
)
