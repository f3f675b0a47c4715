"""The checks of the word search project."""

from typing import Any

from gomoku_lesson.core.points import Point
from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises import readers
from gomoku_lesson.exercises.dice import Dice
from gomoku_lesson.exercises.exercise import Exercise
from gomoku_lesson.language import N_


def _places(value: Any) -> list[list[Point]]:
    """In any order, but each from its first letter to its last."""
    return sorted(readers.path(place) for place in readers.items(value))


def _grid(text: str) -> list[list[str]]:
    return [list(row) for row in text.split()]


def _puzzle(dice: Dice, letters: str) -> tuple[list[list[str]], str]:
    rows, cols = dice.roll(1, 4), dice.roll(2, 5)
    grid = [[dice.pick(letters) for _col in range(cols)] for _row in range(rows)]
    return grid, "".join(dice.several("NOT", 2, 3))


WORD_PLACES = Exercise(
    "word_places",
    cases=lambda: [(1, 2, 2), (3, 1, 3), (2, 2, 2), (2, 2, 3), (3, 4, 3), (6, 5, 4)],
    read=_places,
    mistakes=[m.NO_DIRECTION.edit("places.append(list(reversed(place)))", "pass")],
    hints=[
        N_("A word can run in eight directions. Try each of them from every start."),
        N_("Keep a place only if all of its points are in the grid, as in lesson 3."),
    ],
)
PLACES_OF_WORD = Exercise(
    "places_of_word",
    cases=lambda: [
        (_grid("NO AT"), "TO"),
        (_grid("NOON"), "NOON"),
        (_grid("AT"), "NO"),
    ],
    random_case=lambda dice: _puzzle(dice, "NOT"),
    read=_places,
    mistakes=[],
    hints=[
        N_("You have listed every place already. Read the letters along each one."),
        N_('Start with `letters = ""`, and add each letter to it with `+=`.'),
    ],
)
HIDING_PLACES = Exercise(
    "hiding_places",
    cases=lambda: [
        (_grid("T.."), "TO"),
        (_grid(".. .."), "TO"),
        (_grid("TA."), "TOP"),
        (_grid("... T.. ..P"), "TOP"),
    ],
    random_case=lambda dice: _puzzle(dice, "....NOT"),
    read=_places,
    mistakes=[],
    hints=[
        N_("For each place, count its right letters and its empty points."),
        N_("Remember the highest count so far. A higher one starts a new list."),
    ],
)
