"""The puzzles in their grades, and which of them the learner has solved."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.points import Point, is_whole, to_point
from gomoku_lesson.language import N_, _, brief_repr
from gomoku_lesson.learner_folder import memory

FORMAT = 1


@dataclass(frozen=True)
class Grade:
    win_in: range  # Black's moves in the shortest win, the five included
    title: str
    advice: str


_RUN = N_("Keep making fours. Each new stone can be part of the next one.")
GRADES = {
    1: Grade(
        range(1, 2),
        N_("Make five"),
        N_("White is about to win, but it is your turn. Make five in a row."),
    ),
    2: Grade(
        range(2, 3),
        N_("Two ways to five"),
        N_(
            "Find the move that threatens five at two points. White can block only one."
        ),
    ),
    3: Grade(
        range(3, 4),
        N_("A four first"),
        N_(
            "A four is a move that threatens five, so White must block it. Find the "
            "four that prepares your next move. Without a four, White wins first."
        ),
    ),
    4: Grade(range(4, 5), N_("Short runs of fours"), _RUN),
    5: Grade(range(5, 7), N_("Longer runs"), _RUN),
    6: Grade(range(7, 99), N_("The longest runs"), _RUN),
}


def grade_of(win_in: int) -> int:
    return next(number for number, grade in GRADES.items() if win_in in grade.win_in)


@dataclass(frozen=True)
class Puzzle:
    id: str
    grade: int
    number: int  # within its grade, from 1
    win_in: int
    moves: tuple[Point, ...]  # the game so far

    @property
    def is_solved(self) -> bool:
        return bool(memory().get("puzzles", self.id) == "solved")

    def mark_solved(self) -> None:
        memory().set("puzzles", self.id, "solved")

    def mark_opened(self) -> None:
        memory().set("folder", "last_puzzle", self.id)


@cache
def all_puzzles() -> list[Puzzle]:
    """The easiest first."""
    text = (files(__package__) / "puzzles.toml").read_text(encoding="utf-8")
    found: list[Puzzle] = []
    for entry in tomllib.loads(text)["puzzle"]:
        grade = grade_of(entry["win_in"])
        number = 1 + sum(each.grade == grade for each in found)
        moves = tuple(map(to_point, entry["moves"].split()))
        found.append(Puzzle(entry["id"], grade, number, entry["win_in"], moves))
    return found


def in_grade(grade: int) -> list[Puzzle]:
    return [puzzle for puzzle in all_puzzles() if puzzle.grade == grade]


def next_unsolved(after: Puzzle) -> Puzzle | None:
    """Another puzzle that is still to do. After the last comes the first."""
    puzzles = all_puzzles()
    place = puzzles.index(after)
    others = puzzles[place + 1 :] + puzzles[:place]
    return next((puzzle for puzzle in others if not puzzle.is_solved), None)


def choose(grade: int | None = None, number: int | None = None) -> Puzzle:
    """The puzzle asked for, a grade's first unsolved one, or where the learner was."""
    if grade is None and number is None:
        last = memory().get("folder", "last_puzzle")
        puzzle = next((p for p in all_puzzles() if p.id == last), all_puzzles()[0])
        return (next_unsolved(puzzle) or puzzle) if puzzle.is_solved else puzzle
    grade = 1 if grade is None else grade
    _check("grade", grade, len(GRADES))
    puzzles = in_grade(grade)
    if number is None:
        return next((each for each in puzzles if not each.is_solved), puzzles[0])
    _check("number", number, len(puzzles))
    return puzzles[number - 1]


def _check(name: str, value: int, last: int) -> None:
    if not is_whole(value) or not 1 <= value <= last:
        message = _(
            "A puzzle's {name} is a whole number from 1 to {last}, not {value}."
        )
        raise GomokuError(message.format(name=name, last=last, value=brief_repr(value)))
